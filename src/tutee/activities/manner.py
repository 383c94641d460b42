"""How a performance went, apart from its steps, as bags of traits. None depends on speed, scale or side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from tutee.activities.handling import Handling
from tutee.activities.kinds import kind_of
from tutee.activities.motion import Motion, length

BIN = 0.8
"""Sizes are counted in bins that are this many units wide near 0, and widen in proportion further out."""


def manner_of(motion: Motion, handled: Iterable[Handling], inside: slice) -> dict[str, dict[str, float]]:
    spans = [one for one in handled if inside.start <= (one.first + one.last) // 2 < inside.stop]
    paths = _binned(size for span in spans for size in _path(motion, *span))
    return {"paths": paths, "touch": _touch(motion, inside), "body": _binned(_body(motion, inside, spans))}


def _binned(sizes: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Each size is shared between its two nearest bins."""
    bins: dict[str, float] = defaultdict(float)
    for name, size in sizes:
        low, share = divmod(float(np.arcsinh(size)) / BIN, 1)
        bins[f"{name} {int(low)}"] += 1 - share
        bins[f"{name} {int(low) + 1}"] += share
    return bins


def _path(motion: Motion, thing: int, first: int, last: int) -> Iterable[tuple[str, float]]:
    path = motion.places[first : last + 1, thing]
    way, arc = path[-1] - path[0], path[:, 2].max() - path[[0, -1], 2].max()
    detour = length(np.diff(path, axis=0)).sum() - length(way)
    return {"up": way[2], "across": length(way[:2]), "arc": arc, "detour": detour}.items()


def _body(motion: Motion, inside: slice, spans: Iterable[Handling]) -> Iterator[tuple[str, float]]:
    """How far the head bends and wanders, and how far below it things are taken up and left."""
    for head in motion.heads[:1]:
        path = motion.places[inside, head]
        yield from (("bend", 2 * float(np.ptp(path[:, 2]))), ("walk", float(length(np.ptp(path[:, :2], axis=0)))))
        below = [path[:, 2].max() - motion.places[[first, last], thing, 2] for thing, first, last in spans]
        yield from zip(("from", "to"), np.mean(below, axis=0) if below else (), strict=False)


def _touch(motion: Motion, inside: slice) -> dict[str, float]:
    """The share of the time that a hand is at each kind of object, which tells of those that are used but not moved."""
    places, halves, seen = motion.places[inside], motion.sizes[inside][..., [0, 0, 1]] / 2, motion.seen[inside]
    shares: dict[str, float] = defaultdict(float)
    for hand in motion.hands:
        near = np.exp(-2 * length((np.abs(places - places[:, [hand]]) - halves).clip(0))) * seen * seen[:, [hand]]
        for thing in motion.things:
            shares[kind_of(motion.names[thing])] += float(near[:, thing].mean())
    return {kind: share for kind, share in shares.items() if share > 1e-3}
