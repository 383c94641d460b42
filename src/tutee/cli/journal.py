"""`tutee journal`."""

import csv
import io
from typing import Annotated

import typer

from tutee.cli import options, output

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


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    text = " ".join(value) if isinstance(value, list) else value
    if not isinstance(text, str):
        return text
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + output.plain(text)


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
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerows([COLUMNS, *([_cell(line.get(column)) for column in COLUMNS] for line in lines)])
    print(text.getvalue(), end="")
