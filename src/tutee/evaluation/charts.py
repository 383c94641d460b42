"""The plots of a report."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tutee.evaluation.findings import MethodFigures
from tutee.evaluation.participants import Moment
from tutee.plots import figure, literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AXES = {"takes": "takes of each name", "teachers": "teachers"}
IN_A_LEGEND = 10
"""Participants. There are no more colours than that."""


def curve(methods: Sequence[MethodFigures], kind: str) -> "Figure":
    drawing, (panel,) = figure()
    for method in methods:
        sizes, shares = zip(*method.curves[kind], strict=True)
        (line,) = panel.plot(sizes, [share.value for share in shares], "o-", label=literal(method.method))
        lows, highs = [share.low for share in shares], [share.high for share in shares]
        panel.fill_between(sizes, lows, highs, color=line.get_color(), alpha=0.12, linewidth=0)
    panel.set_xscale("log")
    ticks = [size for size in sizes if size == sizes[-1] or size < 0.8 * sizes[-1]]
    panel.set_xticks(ticks, [f"{size:g}" for size in ticks])
    panel.minorticks_off()
    _shares(panel, AXES[kind], "right", legend=len(methods) > 1)
    return drawing


def calibration(methods: Sequence[MethodFigures]) -> "Figure":
    drawing, (panel,) = figure()
    panel.plot([0, 1], [0, 1], ":", color="grey")
    for method in methods:
        claimed, right, counts = zip(*method.calibration, strict=True)
        (line,) = panel.plot(claimed, right, linewidth=1, label=literal(method.method))
        panel.scatter(
            claimed, right, [8 + 150 * count / sum(counts) for count in counts], color=line.get_color(), clip_on=False
        )
    panel.xaxis.set_major_formatter("{x:.0%}")
    _shares(panel, "confidence", "right", legend=len(methods) > 1)
    return drawing


def progress(moments: Sequence[Moment], against: str) -> "Figure":
    """Accuracy, or the count of examples where nothing could test it."""
    drawing, (panel,) = figure()
    tested, people = any(moment.accuracy is not None for moment in moments), defaultdict(list)
    for moment in moments:
        people[moment.teacher].append((getattr(moment, against), moment.accuracy if tested else moment.examples))
    lines = [panel.plot(*zip(*own, strict=True), "o-", markersize=4)[0] for own in people.values()]
    if tested:
        _shares(panel, against, "right")
    else:
        panel.set(xlabel=against, ylabel="examples")
    if against == "questions":
        panel.locator_params(axis="x", integer=True, min_n_ticks=1)
    if len(people) <= IN_A_LEGEND:
        panel.legend(lines, [literal(name[:24]) for name in people], frameon=False, fontsize="small")
    return drawing


def acceptance(points: Sequence[Mapping[str, Any]]) -> "Figure":
    drawing, (panel,) = figure()
    panel.plot([point["offers"] for point in points], [point["accepted"] for point in points], ".-")
    _shares(panel, "hands offered", "accepted")
    return drawing


def _shares(panel: Any, across: str, up: str, *, legend: bool = False) -> None:
    panel.set(xlabel=across, ylabel=up, ylim=(0, 1.03))
    panel.yaxis.set_major_formatter("{x:.0%}")
    if legend:
        panel.legend(frameon=False, fontsize="small", loc="lower right")
