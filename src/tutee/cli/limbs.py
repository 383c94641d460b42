"""`tutee limbs`."""

from typing import Annotated

import typer

from tutee.cli import options, output


def limbs(
    named: Annotated[list[str] | None, typer.Argument(help='Limbs that matter, such as "right arm" head.')] = None,
    important: Annotated[bool | None, typer.Option("--yes/--no", help="Answer about just these limbs.")] = None,
    rank: Annotated[int | None, typer.Option(help="From 1 (not at all) to 5 (very).")] = None,
    pose: Annotated[str | None, typer.Option(help="For one pose.", autocompletion=options.complete_label)] = None,
    teacher: options.Teacher = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Show which limbs tell the poses apart, or say which ones matter."""
    answering = bool(named) or important is not None or rank is not None
    with options.robot_at(memory, create=answering) as robot:
        if answering:
            done = robot.poses.tell_limbs(named or [], important=important, rank=rank, pose=pose, teacher=teacher)
            output.report(done, as_json)
        elif (shares := robot.poses.decisive_limbs(pose)) and not as_json:
            output.table(["limb", ">share"], [(limb, f"{share:.0%}") for limb, share in shares.items()])
        else:
            output.report("no poses are taught yet", as_json, decisive=shares)
