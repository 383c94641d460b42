"""Accuracy against the number of objects, behaviours and modalities, cross-validated on the taught examples."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import combinations
from math import comb
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from tutee import plots
from tutee.errors import BadInputError
from tutee.learning.fusion import fuse
from tutee.learning.method import Method
from tutee.learning.parallel import one_blas_thread
from tutee.learning.taught import Features, Taught, turns
from tutee.touch.layout import layout_of
from tutee.touch.signals import behaviour_of, modality_of

FOLDS = 10
SIZES, DRAWS, FOLDS_A_DRAW = 6, 4, 3
"""Numbers of objects that are tried, random sets of each, and the folds that are tried on such a set."""
MOST_SETS = 10
"""Of behaviours or modalities, for each number of them."""

Curves = dict[str, dict[int, list[float]]]
"""For "objects", "behaviours" and "modalities": for each number of them, the accuracy of every set that was tried."""
Choice = Callable[[str], bool]
"""Whether a signal is used."""


@one_blas_thread
def curves(taught: Taught, method: Method[Any], seed: int = 0) -> Curves:
    """Top-1 accuracy over up to ten folds of whole takes, without calibration or the discounting of suspects."""
    order = np.lexsort((taught.labels, taught.digests))
    order = order[np.diff(taught.digests[order], prepend=-1) != 0]  # A copy would be recognised from itself.
    labels = taught.labels[order]
    taught = taught.select(order[np.isin(labels, labels[turns(taught.takes[order], labels) > 0])])
    if len(taught.names) < 2:
        raise BadInputError("measuring accuracy needs two objects or more, each taught by touch at least twice")
    random, signals = np.random.default_rng(seed), layout_of(taught)
    choices: dict[tuple[str, int, tuple[str, ...]], Choice] = {}
    for axis, part_of in (("behaviours", behaviour_of), ("modalities", modality_of)):
        for chosen in _sets(sorted(set(map(part_of, signals))), random):
            choices[axis, len(chosen), chosen] = {name for name in signals if part_of(name) in chosen}.__contains__
    found: Curves = {axis: defaultdict(list) for axis in ("objects", "behaviours", "modalities")}
    for (axis, count, _), accuracy in zip(choices, _accuracies(taught, method, seed, choices.values()), strict=True):
        found[axis][count].append(accuracy)
    for count in sorted(set(np.geomspace(2, len(taught.names), SIZES).round().astype(int).tolist()))[:-1]:
        for _ in range(DRAWS):
            rows = np.flatnonzero(np.isin(taught.labels, random.choice(len(taught.names), count, replace=False)))
            found["objects"][count] += _accuracies(taught.select(rows), method, seed, [bool], FOLDS_A_DRAW)
    found["objects"][len(taught.names)] = found["behaviours"][max(found["behaviours"])]
    return {axis: dict(curve) for axis, curve in found.items()}


def _sets(parts: list[str], random: np.random.Generator) -> Iterator[tuple[str, ...]]:
    for count in range(1, len(parts) + 1):
        if comb(len(parts), count) <= MOST_SETS:
            yield from combinations(parts, count)
        else:
            yield from (tuple(sorted(random.choice(parts, count, replace=False).tolist())) for _ in range(MOST_SETS))


def _accuracies(
    taught: Taught, method: Method[Any], seed: int, choices: Collection[Choice], most: int = FOLDS
) -> list[float]:
    """An example that has none of the chosen signals is not asked about."""
    fold, right = turns(taught.takes, taught.labels) % FOLDS, [list[bool]() for _ in choices]
    for held in np.unique(fold)[:most]:
        judge = method.fit(taught.select(np.flatnonzero(fold != held)), seed)
        for used, own in zip(choices, right, strict=True):
            queries = {row: _only(taught.features[row], used) for row in np.flatnonzero(fold == held).tolist()}
            rows = [row for row, query in queries.items() if query]
            opinions = zip(rows, judge([queries[row] for row in rows]), strict=True)
            own += [fuse(opinion.voters, {}).argmax() == taught.labels[row] for row, opinion in opinions]
    return [fmean(own) for own in right]


def _only(features: Features, used: Choice) -> Features:
    return Features({key: array for key, array in features.items() if "/" in key and used(key.rsplit("/", 2)[0])})


def plot(by_method: Mapping[str, Curves], path: Path, title: str = "") -> None:
    """One panel an axis and one line a method. The band runs from the worst set to the best."""
    drawing, panels = plots.figure(3, (3.8, 3.4))
    for name, found in by_method.items():
        for panel, (axis, curve) in zip(panels, found.items(), strict=True):
            counts = sorted(curve)
            (line,) = panel.plot(counts, [fmean(curve[n]) for n in counts], "o-", label=plots.literal(name))
            worst, best = ([pick(curve[n]) for n in counts] for pick in (min, max))
            panel.fill_between(counts, worst, best, color=line.get_color(), alpha=0.12, linewidth=0)
            panel.set(xlabel=axis, ylim=(0, 1.03), xticks=counts)
    panels[0].set(ylabel="accuracy", xscale="log")
    panels[0].set_xticks(ticks := sorted(found["objects"]), labels=map(str, ticks))
    panels[0].minorticks_off()
    panels[0].legend(frameon=False, loc="lower left")
    drawing.suptitle(plots.literal(title))
    plots.save(drawing, path)
