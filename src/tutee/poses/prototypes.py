"""A few typical frames of each take, so that a long lesson weighs and costs no more than a short one."""

from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.learning.taught import Taught

PER_TAKE = 4
"""From a take of up to a hundred frames; one more for each further hundred."""
IN_ALL, PER_LABEL = 800, 16
"""The labels share `IN_ALL` prototypes, but each may have `PER_LABEL`."""


class Prototypes(NamedTuple):
    vectors: Floats
    """(prototypes, 2, numbers), as `directions` gives them."""
    rows: Ints
    """The example that each one stands closest to."""
    worth: Floats
    """Those of one take add up to 1."""


class Condenser:
    """Remembers the takes that it has condensed."""

    def __init__(self) -> None:
        self._takes: dict[bytes, tuple[Floats, Ints]] = {}

    def __call__(self, taught: Taught) -> Prototypes:
        """Grouped by label, in an order that depends on the content alone."""
        vectors = taught.column("bones")
        order = np.lexsort((taught.digests, taught.takes, taught.labels))
        changes = np.diff(taught.takes[order], prepend=-1) | np.diff(taught.labels[order], prepend=-1)
        starts = np.flatnonzero(changes)
        sizes = np.diff(starts, append=len(order))
        short = order[np.repeat(sizes <= PER_TAKE, sizes)]
        parts = [Prototypes(vectors[short], short, 1 / np.repeat(sizes, sizes * (sizes <= PER_TAKE)))]
        if len(self._takes) > 4 * len(starts) + 10_000:
            self._takes.clear()
        for size in np.unique(sizes[sizes > PER_TAKE]):
            parts.append(self._condensed(taught, order[starts[sizes == size, None] + np.arange(size)]))
        every = Prototypes(*map(np.concatenate, zip(*parts, strict=True)))
        labels = taught.labels[every.rows]
        order = np.lexsort((every.worth, taught.digests[every.rows], labels))
        most = max(PER_LABEL, IN_ALL // len(taught.names))
        groups = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
        kept = np.concatenate([group[_spread_out(every.vectors[group, 0], most)] for group in groups])
        return Prototypes(every.vectors[kept], every.rows[kept], every.worth[kept])

    def _condensed(self, taught: Taught, takes: Ints) -> Prototypes:
        """`takes` holds rows, shaped (takes, frames). Those of one length are worked out together."""
        keys = [digests.tobytes() for digests in taught.digests[takes]]
        known = {key: found for key in keys if (found := self._takes.get(key))}
        if new := [i for i, key in enumerate(keys) if key not in known]:
            typical = zip(*_typical(taught.column("bones")[takes[new]]), strict=True)
            known |= zip((keys[i] for i in new), typical, strict=True)
            self._takes |= known
        vectors, frames = (np.array(own) for own in zip(*(known[key] for key in keys), strict=True))
        rows = np.take_along_axis(takes, frames, axis=1).ravel()
        return Prototypes(vectors.reshape(-1, *vectors.shape[2:]), rows, np.full(len(rows), 1 / frames.shape[1]))


def median(vectors: Floats) -> Floats:
    """Along the first axis, of the known values; NaN where most are unknown."""
    known = np.isfinite(vectors).sum(axis=0, keepdims=True)
    ordered = np.sort(vectors, axis=0)
    middle = sum(np.take_along_axis(ordered, np.maximum(index, 0), axis=0) for index in ((known - 1) // 2, known // 2))
    return np.asarray(np.where(4 * known >= len(vectors), middle / 2, np.nan)[0], np.float32)


def _typical(takes: Floats) -> tuple[Floats, Ints]:
    """Cut each take into equal groups along the direction in which it varies most, and take each group's median."""
    centred = np.nan_to_num(takes[:, :, 0] - median(takes[:, :, 0].swapaxes(0, 1))[:, None])
    along = centred @ np.linalg.eigh(centred.mT @ centred)[1][..., -1:]
    order = np.argsort(along[..., 0], axis=1, kind="stable")
    groups = np.array_split(order.T, PER_TAKE + takes.shape[1] // 100)
    medians = [median(takes[np.arange(len(takes)), group]) for group in groups]
    return np.stack(medians, axis=1), np.stack([group[len(group) // 2] for group in groups], axis=1)


def _spread_out(vectors: Floats, most: int) -> Ints:
    """Half as they come, which is at random; the rest the farthest from those, so that a lone correction is kept."""
    if len(vectors) <= most:
        return np.arange(len(vectors))
    points, apart, chosen = np.nan_to_num(vectors), np.full(len(vectors), np.inf), []
    squares = np.vecdot(points, points)
    for turn in range(most):
        chosen.append(pick := turn if turn < most // 2 else int(apart.argmax()))
        apart = np.minimum(apart, squares - 2 * (points @ points[pick]) + squares[pick])
        apart[pick] = -np.inf
    return np.sort(chosen)
