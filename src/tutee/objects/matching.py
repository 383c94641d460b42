"""Matching local features between views."""

import threading
from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.learning.taught import Features
from tutee.objects.keypoints import STEPS

UNMATCHED = 0.6
"""The squared distance between descriptors beyond which they have nothing to do with each other."""
REMEMBERED = 65_536
"""Pairs of stored views whose matches are kept, at 1 kB each, so that calibration redoes only what a lesson changed."""


class Matcher:
    def __init__(self) -> None:
        self._pairs: dict[tuple[int | None, int | None], Floats] = {}
        self._lock = threading.Lock()

    def distances(self, query: Features, views: Sequence[Features]) -> Floats:
        """(views, points): the squared distance from each of the query's points to its nearest in each view."""
        if query.digest is None:
            return _nearest(query, views)
        with self._lock:
            if len(self._pairs) > REMEMBERED:
                self._pairs.clear()
            if new := [view for view in views if (query.digest, view.digest) not in self._pairs]:
                self._pairs.update(
                    zip(((query.digest, view.digest) for view in new), _nearest(query, new), strict=True)
                )
            return np.array([self._pairs[query.digest, view.digest] for view in views])


def _nearest(query: Features, views: Sequence[Features]) -> Floats:
    # Whole numbers this small are exact in float32, so the result does not depend on how the product is summed.
    points = query["points"].astype(np.float32)
    against = np.vstack([-2 * points.T, np.ones(len(points), np.float32)])
    nearest = np.full((len(views), len(points)), np.inf, np.float32)
    # One pair of buffers serves all views: where the allocator maps each afresh, that costs as much as the sums.
    most = max(len(view["points"]) for view in views)
    rows, products = np.empty((most, len(against)), np.float32), np.empty((most, len(points)), np.float32)
    for row, view in zip(nearest, views, strict=True):
        if len(own := rows[: len(view["points"])]):
            own[:, :-1] = view["points"]
            own[:, -1] = np.vecdot(own[:, :-1], own[:, :-1])
            np.matmul(own, against, out=products[: len(own)]).min(axis=0, out=row)
    return np.asarray(np.minimum((nearest + np.vecdot(points, points)) / STEPS**2, UNMATCHED))
