"""`tutee sim arm`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutee.cli import feeling, options, output, spreading
from tutee.errors import BadInputError
from tutee.robot import Tutee

if TYPE_CHECKING:
    from tutee.sim.arm.encounters import Encounter

SHOWN, PUBLISHED = 5, 50
"""Objects, in the loop and in the experiment."""


def arm(
    objects: Annotated[int | None, typer.Option(min=1, help=f"{SHOWN}, or {PUBLISHED} with --experiment.")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="How often each box is handed over.")] = 3,
    experiment: Annotated[bool, typer.Option("--experiment", help="Try everything, and measure accuracy.")] = False,
    trials: Annotated[int, typer.Option(min=2, max=100, help="Of each object in the experiment.")] = 10,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Plot the accuracy on what it learned.")] = None,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the five behaviours.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    method: options.Method = None,
    scheduler: spreading.Scheduler = None,
    workers: spreading.Workers = None,
    memory: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep what it learns. By default not.")] = None,
    as_json: options.Json = False,
) -> None:
    """A simulated arm explores boxes, asks about new ones, learns them and recognises them."""
    import tutee.workers
    from tutee.sim.arm.encounters import encounters
    from tutee.sim.arm.experiment import lessons, save_picture
    from tutee.sim.arm.things import things
    from tutee.sim.rendering import import_mujoco

    boxes = things(objects or (PUBLISHED if experiment else SHOWN), seed)
    if (experiment or plot) and len(boxes) < 2:
        raise BadInputError("measuring accuracy needs two objects or more")
    feeling.check_folder(plot)
    import_mujoco()
    if picture:
        save_picture(boxes[0], picture, seed)
    with Tutee(memory, methods={"touch": method} if method else None, seed=seed) as robot:
        if experiment:
            with tutee.workers.workers(scheduler, workers) as mapper, output.progress("Exploring", len(boxes)) as step:
                recorded = []
                for lesson in lessons(boxes, trials, seed, mapper):
                    recorded.append(lesson)
                    step()
            robot.touch.teach_many(recorded)
        else:
            for encounter in encounters(robot.touch, boxes, rounds, seed):
                _tell(encounter, as_json)
        if experiment or plot:
            feeling.report_curves(robot.touch, plot, as_json, "simulated")


def _tell(encounter: "Encounter", as_json: bool) -> None:
    if as_json:
        output.line(asdict(encounter))
        return
    lines = [f"Round {encounter.round}: {encounter.object}"]
    lines += [f"  tries    {', '.join(encounter.behaviours)}"] * bool(encounter.behaviours)
    lines += [f"  robot    {encounter.said}"]
    if encounter.learned:
        lines += [f"  teacher  {'No, it' if encounter.named else 'It'} is {encounter.object}."]
        lines += [f"  learns   from {encounter.learned} x all five behaviours"]
    print(*map(output.plain, lines), sep="\n", flush=True)
