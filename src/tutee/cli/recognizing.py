"""`tutee recognize` and `tutee find`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tutee.cli import options, output
from tutee.errors import BadInputError, UnusableError

if TYPE_CHECKING:
    from tutee.learning.verdict import Verdict

_COLUMNS = ["answer", "best guess", ">confidence", ">strangeness"]


def _cells(verdict: "Verdict") -> list[Any]:
    if verdict.best is None:
        return [verdict.message, None, None, None]
    answer = verdict.label or f"I don't know ({verdict.reason})"
    return [answer, None if verdict.label else verdict.best, f"{verdict.confidence:.2f}", f"{verdict.strangeness:.2f}"]


def recognize(
    subject: options.Subject,
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.")],
    teacher: Annotated[str | None, typer.Option(help="Use this teacher's examples alone.")] = None,
    topics: options.Topics = None,
    depth: options.Depth = None,
    mask: options.Mask = None,
    intrinsics: options.Intrinsics = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Name what each picture, video or bag shows, or say that it is unknown."""
    from tutee.recordings.lessons import inputs_in

    rows, failed = [], []
    with options.robot_at(memory, subject, method, settings=settings) as robot:
        pupil = robot.subject(subject)
        inputs = options.with_layers(inputs_in(pupil.sense, paths, options.bag_opener(topics)), depth, mask, intrinsics)
        with output.progress("Looking", len(inputs)) as advance:
            for given, result in zip(inputs, pupil.recognizer(teacher).each(inputs), strict=True):
                if isinstance(result, UnusableError):
                    output.complain(str(result))
                    failed.append(str(given))
                elif as_json:
                    output.line({"input": str(given), **result.as_dict()})
                else:
                    rows.append([given, *_cells(result)])
                advance()
    if rows:
        output.table(["input", *_COLUMNS], rows)
    if len(failed) == len(inputs) or set(failed) & set(map(str, paths)):
        raise typer.Exit(output.MISTAKE)
    options.mention_if_missing(memory)


def find(
    paths: Annotated[list[Path], typer.Argument(help="Pictures or folders.")],
    annotated: Annotated[
        Path | None, typer.Option("--annotated", "--output", "-o", metavar="FILE", help="Save the picture, marked.")
    ] = None,
    depth: options.Depth = None,
    mask: options.Mask = None,
    intrinsics: options.Intrinsics = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Name every object in a picture and say where it is."""
    from tutee.recordings.lessons import inputs_in

    if len(paths) > 1 and str(paths[0]) == "objects" and not paths[0].exists():
        paths = paths[1:]  # The other commands take a subject first, so people type one here too.
    rows, failed = [], 0
    with options.robot_at(memory, "objects", method, settings=settings) as robot:
        inputs = options.with_layers(inputs_in(robot.objects.sense, paths), depth, mask, intrinsics)
        if annotated and len(inputs) > 1:
            raise BadInputError("--annotated goes with one picture")
        for given in inputs:
            try:
                verdicts = robot.objects.find(given)
            except UnusableError as error:
                output.complain(str(error))
                failed += 1
                continue
            if annotated:
                from tutee.objects.drawing import save_annotated

                save_annotated(given, verdicts, annotated)
            if as_json:
                output.line({"input": str(given), "objects": [verdict.as_dict() for verdict in verdicts]})
            else:
                shown = given if len(inputs) > 1 else None
                rows += [[shown, n, *_cells(verdict), *_place(verdict)] for n, verdict in enumerate(verdicts, 1)]
                rows += [] if verdicts else [[shown, None, "I can't see an object.", *[None] * 5]]
    if rows:
        output.table(["input", ">#", *_COLUMNS, "box", "position (m)"], rows)
    if failed:
        raise typer.Exit(output.MISTAKE)
    options.mention_if_missing(memory)


def _place(verdict: "Verdict") -> list[str | None]:
    assert verdict.region
    position = verdict.region.position
    return [" ".join(map(str, verdict.region.box)), " ".join(f"{x:.2f}" for x in position) if position else None]
