"""`tutee review`."""

from dataclasses import asdict
from typing import Annotated

import typer

from tutee.cli import options, output
from tutee.errors import BadInputError


def review(
    subject: options.Subject,
    example: Annotated[
        list[int] | None, typer.Option(metavar="ID", help="An example; its whole take goes with it.")
    ] = None,
    move_to: Annotated[str | None, typer.Option(metavar="NAME", help="Give those examples this label.")] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Those examples are right as they are.")] = False,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """List the examples that the others contradict, and move or keep them."""
    if bool(example) + (move_to is not None) + keep not in (0, 2) or (keep and move_to is not None):
        raise BadInputError("give --example ID with either --move-to NAME or --keep")
    with options.robot_at(memory, subject, method, settings=settings) as robot:
        pupil = robot.subject(subject)
        if example:
            entries = pupil.examples()
            takes = {(entry.take, entry.label) for entry in entries if entry.id in example}
            ids = [*example, *(entry.id for entry in entries if (entry.take, entry.label) in takes)]
            output.report(pupil.vouch(ids) if move_to is None else pupil.move(ids, move_to), as_json)
            return
        suspects = pupil.suspects()
    if as_json:
        output.line([asdict(suspect) for suspect in suspects])
    elif suspects:
        output.table(
            [">example", ">in its take", "taught as", "looks like", "teacher", ">errors caused", "now"],
            [
                (
                    s.ids[0],
                    len(s.ids),
                    s.label,
                    s.looks_like,
                    s.teacher,
                    s.corrections or None,
                    "left out" if s.discounted else "used",
                )
                for s in suspects
            ],
        )
    else:
        print("No example looks wrong.")
