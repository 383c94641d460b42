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
        for start, size in zip(starts[sizes > PER_TAKE].tolist(), sizes[sizes > PER_TAKE].tolist(), strict=True):
            rows = order[start : start + size]
            if (known := self._takes.get(key := taught.digests[rows].tobytes())) is None:
                known = self._takes[key] = _typical(vectors[rows])
            parts.append(Prototypes(known[0], rows[known[1]], np.full(len(known[1]), 1 / len(known[1]))))
        every = Prototypes(*map(np.concatenate, zip(*parts, strict=True)))
        labels = taught.labels[every.rows]
        order = np.lexsort((every.worth, taught.digests[every.rows], labels))
        most = max(PER_LABEL, IN_ALL // len(taught.names))
        groups = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
        kept = np.concatenate([group[_spread_out(every.vectors[group, 0], most)] for group in groups])
        return Prototypes(every.vectors[kept], every.rows[kept], every.worth[kept])


def median(vectors: Floats) -> Floats:
    """Along the first axis, of the known values; NaN where most are unknown."""
    known = np.isfinite(vectors).sum(axis=0, keepdims=True)
    ordered = np.sort(vectors, axis=0)
    middle = sum(np.take_along_axis(ordered, np.maximum(index, 0), axis=0) for index in ((known - 1) // 2, known // 2))
    return np.asarray(np.where(4 * known >= len(vectors), middle / 2, np.nan)[0], np.float32)


def _typical(vectors: Floats) -> tuple[Floats, Ints]:
    """Cut the frames into equal groups along the direction in which they vary most, and take each group's median."""
    centred = np.nan_to_num(vectors[:, 0] - median(vectors[:, 0]))
    along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
    groups = np.array_split(np.argsort(along, kind="stable"), PER_TAKE + len(vectors) // 100)
    return np.array([median(vectors[group]) for group in groups]), np.array(
        [group[len(group) // 2] for group in groups]
    )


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
