"""Trying a method on examples it has not seen, with whole takes held out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutee.arrays import Ints, Mask
from tutee.learning.method import Method, Opinion
from tutee.learning.taught import Taught, ranks, turns

FOLDS = 4
SHARE_OF_A_TAKE = 64
"""One take gives at most this fraction of the panel: its frames repeat each other."""


def panel(taught: Taught, most: int, frames: int | None = None) -> Taught:
    """At most `most` distinct examples, and `frames` of one take, spread over labels and takes.

    The choice goes by hashes of the content. So it does not depend on the order of the lessons, and in a large memory
    most lessons leave it as it is, which spares them the rehearsal.
    """
    frames = min(frames or max(1, most // SHARE_OF_A_TAKE), int(np.unique_counts(taught.takes).counts.max()))
    rows = np.lexsort((taught.labels, taught.digests))
    rows = rows[np.diff(taught.digests[rows], prepend=-1) != 0]
    rows = rows[ranks(taught.takes[rows] * len(taught.names) + taught.labels[rows]) < frames]
    labels, turn = taught.labels[rows], turns(taught.takes[rows], taught.labels[rows])
    present, first = np.unique(labels, return_index=True)
    repeated = np.isin(present, labels[turn > 0])
    chosen = present[np.lexsort((first, ~repeated))][: max(2, most // (FOLDS * frames))]
    keep = np.flatnonzero(np.isin(labels, chosen))
    return taught.select(rows[np.sort(keep[np.argsort(turn[keep], kind="stable")][:most])])


def folds(taught: Taught) -> Ints:
    """Each example's fold, or -1 where its label has no other take to be recognised from."""
    turn = turns(taught.takes, taught.labels)
    return np.where(np.isin(taught.labels, taught.labels[turn > 0]), turn % FOLDS, -1)


def rehearse(
    method: Method[Any], taught: Taught, seed: int, hidden: Mask | None = None
) -> Iterator[tuple[int, Opinion]]:
    """Each example's row, and the opinion of it from a model that was fitted without its take or the `hidden` rows."""
    fold = folds(taught)
    for held in np.unique(fold[fold >= 0]):
        teach = fold != held
        if hidden is not None:  # A label that would have nothing left keeps what it has.
            teach &= ~hidden | ~np.isin(taught.labels, taught.labels[teach & ~hidden])
        judge = method.fit(taught.select(np.flatnonzero(teach)), seed)
        rows = np.flatnonzero(fold == held).tolist()
        yield from zip(rows, judge([taught.features[row] for row in rows]), strict=True)
