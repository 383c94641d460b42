"""`tutee touch next` and `tutee touch accuracy`."""

from functools import reduce
from operator import or_
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from tutee.cli import options, output
from tutee.errors import BadInputError

if TYPE_CHECKING:
    from tutee.touch.subject import Touch

app = typer.Typer(help="Choose what to try on an object, and measure touch's accuracy.", rich_markup_mode=None)


@app.command("next")
def next_behaviour(
    felt: Annotated[list[Path] | None, typer.Argument(help="What was recorded of this one object so far.")] = None,
    seen: Annotated[Path | None, typer.Option(metavar="PICTURE", help="A picture of the same object.")] = None,
    among: Annotated[list[str] | None, typer.Option(metavar="BEHAVIOUR", help="One that can be done; repeat.")] = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Say which behaviour would tell most about an object or, once it is sure, what the object is."""
    from tutee.touch.files import read_exploration

    so_far = reduce(or_, map(read_exploration, felt)) if felt else None
    with options.robot_at(memory, "touch", method, settings=settings) as robot:
        advice = robot.touch.next_behaviour(so_far, among or None, seen=robot.objects.recognize(seen) if seen else None)
    if as_json:
        output.line(advice.as_dict())
    else:
        print(output.plain(advice.message))
    options.mention_if_missing(memory)


@app.command()
def accuracy(
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the curves as PNG, SVG or PDF.")] = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Cross-validate what touch was taught, by the number of objects, behaviours and modalities."""
    check_folder(plot)
    with options.robot_at(options.existing(memory), "touch", method, settings=settings) as robot:
        report_curves(robot.touch, plot, as_json)


def check_folder(plot: Path | None) -> None:
    """Before the work, and not after it."""
    if plot and not plot.parent.is_dir():
        raise BadInputError(f"there is no folder {plot.parent}")


def report_curves(touch: "Touch", plot: Path | None, as_json: bool, title: str = "") -> None:
    from tutee.touch import curves

    found = curves.curves(touch.knowledge.taught(), touch.knowledge.method, touch.curiosity.seed)
    rows = [
        {"of": axis, "count": count, "accuracy": fmean(own), "worst": min(own), "best": max(own), "sets": len(own)}
        for axis, curve in found.items()
        for count, own in sorted(curve.items())
    ]
    if as_json:
        for row in rows:
            output.line(row)
    else:
        cells = [[f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row.values()] for row in rows]
        output.table(["of", ">count", f">{title} accuracy".replace("> ", ">"), ">worst", ">best", ">sets"], cells)
    if plot:
        curves.plot({touch.method: found}, plot, title)
