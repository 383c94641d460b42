"""From the verdicts of all rounds to the figures of a report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tutee.arrays import Ints
from tutee.evaluation.curves import Outcome
from tutee.evaluation.metrics import share_interval
from tutee.evaluation.plan import Kind, Plan, Round
from tutee.learning.taught import Taught
from tutee.learning.verdict import Verdict

BINS = 5
"""Of confidence, in the plot of calibration."""


@dataclass(frozen=True)
class Share:
    value: float
    low: float
    high: float
    """Its 95% interval."""
    count: int
    """Examples."""


@dataclass(frozen=True)
class LabelFigures:
    label: str
    accuracy: Share
    taken_for: dict[str, int]
    """The best guesses for its examples, the commonest first: its row of the confusion matrix."""


@dataclass(frozen=True)
class MethodFigures:
    method: str
    accuracy: Share
    """Of the best guess, whether or not it was sure."""
    macro_f1: float
    named: Share
    """Of known examples, those that got a name rather than "I don't know"."""
    right_when_named: Share | None
    unknown_rejected: Share | None
    """Of examples whose label was left out, those that got "I don't know"."""
    unknown_auroc: float | None
    calibration_error: float
    calibration: list[tuple[float, float, int]]
    """For each bin: the mean confidence, the share that was right, and the count."""
    curves: dict[str, list[tuple[float, Share]]]
    """Accuracy against "takes" for each label, and against "teachers"."""
    labels: list[LabelFigures]


class Pooled(NamedTuple):
    """All folds of one kind and size."""

    rows: Ints
    outcome: Outcome


def pooled(taught: Taught, marked: Sequence[tuple[Round, list[Verdict]]]) -> dict[tuple[Kind, int], Pooled]:
    found: dict[tuple[Kind, int], list[tuple[int, str | None, Verdict]]] = defaultdict(list)
    for one, verdicts in marked:
        # On a curve, a label that the few teachers did not show counts as a miss.
        unknown = ~np.isin(taught.labels[one.ask], taught.labels[one.teach]) & (one.kind == "unknown")
        truth = (None if new else taught.entries[row].label for row, new in zip(one.ask, unknown, strict=True))
        found[one.kind, one.size] += zip(one.ask.tolist(), truth, verdicts, strict=True)
    return {
        key: Pooled(np.array([row[0] for row in own]), Outcome([row[1] for row in own], [row[2] for row in own]))
        for key, own in found.items()
        if own
    }


def figures(method: str, plan: Plan, pools: dict[tuple[Kind, int], Pooled]) -> MethodFigures:
    def share(hits: Sequence[bool] | Ints, rows: Ints) -> Share:
        return Share(*share_interval(hits, plan.takes[rows], plan.groups[rows]), len(rows))

    rows, known = pools["known", 0]
    right, named = np.array(known.right), np.array([verdict.label is not None for verdict in known.verdicts])
    accuracy, rejected, auroc = share(right, rows), None, None
    if ("unknown", 0) in pools:
        asked, mixed = pools["unknown", 0]
        if (new := np.array([label is None for label in mixed.truth])).any():
            rejected = share(np.array([verdict.label is None for verdict in mixed.verdicts])[new], asked[new])
            auroc = None if new.all() else mixed.unknown_auroc
    curves: dict[str, list[tuple[float, Share]]] = defaultdict(list)
    for (kind, size), pool in sorted(pools.items()):
        if kind in ("takes", "teachers"):
            curves[kind].append((size, share(pool.outcome.right, pool.rows)))
    for kind in ("takes", "teachers") if plan.by == "teacher" else ("takes",):
        curves[kind].append((plan.full_size(kind), accuracy))
    places = defaultdict(list)
    for place, label in enumerate(known.truth):
        places[label or ""].append(place)
    labels = [
        LabelFigures(
            label, share(right[own], rows[own]), dict(Counter(known.verdicts[i].best or "" for i in own).most_common())
        )
        for label, own in sorted(places.items())
    ]
    return MethodFigures(
        method,
        accuracy,
        known.macro_f1,
        share(named, rows),
        share(right[named], rows[named]) if named.any() else None,
        rejected,
        auroc,
        known.calibration_error,
        _bins(known),
        dict(curves),
        labels,
    )


def _bins(known: Outcome) -> list[tuple[float, float, int]]:
    claimed, right = np.array([verdict.confidence for verdict in known.verdicts]), np.array(known.right)
    bins = np.minimum(claimed * BINS, BINS - 1).astype(int)
    return [
        (float(claimed[bins == one].mean()), float(right[bins == one].mean()), int(np.sum(bins == one)))
        for one in np.unique(bins)
    ]
