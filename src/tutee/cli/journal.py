"""`tutee journal`."""

from typing import Annotated

import typer

from tutee.cli import options, output
from tutee.sheets import sheet

COLUMNS = (
    "at",
    "time",
    "teacher",
    "kind",
    "subject",
    "text",
    "intent",
    "label",
    "was",
    "examples",
    "question",
    "reason",
    "outcome",
    "actions",
)


def journal(
    teacher: Annotated[str | None, typer.Option(help="Only this teacher's lines.")] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Print the journal of a study as CSV, or as JSON Lines."""
    with options.robot_at(options.existing(memory)) as robot:
        lines = robot.journal(teacher)
    if not lines:
        output.complain("the journal is empty; `journal = true` in a settings file switches it on")
    if as_json:
        for line in lines:
            output.line(line)
        return
    print(sheet(COLUMNS, lines), end="")
