"""`tutee segment`, `tutee explain` and `tutee rules`."""

from pathlib import Path
from typing import Annotated

import typer

from tutee.cli import options, output


def segment(
    path: Annotated[Path, typer.Argument(help="A video of markers, or a table of tracks.")],
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """List the elementary actions in a recording, and when each was done."""
    with options.robot_at(memory, "actions", method, settings=settings) as robot:
        steps = robot.actions.segment(path)
    if as_json:
        for step in steps:
            output.line(step.as_dict())
    elif steps:
        rows = [(f"{step.start:.1f}", f"{step.end:.1f}", step.action, " > ".join(step.objects)) for step in steps]
        output.table([">start", ">end", "action", "objects"], rows)
    else:
        output.report("nothing was done", as_json)


def explain(
    name: options.Label,
    path: Annotated[Path | None, typer.Argument(help="A performance: see what is next, and what was skipped.")] = None,
    finished: Annotated[bool, typer.Option("--finished", help="It is over: whatever it lacks was skipped.")] = False,
    teacher: Annotated[str | None, typer.Option(help="Use this teacher's demonstrations alone.")] = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say which steps an activity needs, and which of them may change places."""
    with options.robot_at(options.existing(memory), "activities", method, settings=settings) as robot:
        explanation = robot.activities.explain(name, path, finished=finished, teacher=teacher)
    if as_json:
        output.line(explanation.as_dict())
    else:
        print(*map(output.plain, explanation.sentences), sep="\n")


def rules(
    about: Annotated[str | None, typer.Argument(help="An object or its kind.")] = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say what each action causes, by its clips or else by the demonstrations of activities."""
    with options.robot_at(memory, settings=settings) as robot:
        found = robot.activities.rules(about)
    for rule in found:
        output.report(str(rule), as_json, **rule.as_dict())
    if not found:
        output.complain("no action is known to change a state yet")
