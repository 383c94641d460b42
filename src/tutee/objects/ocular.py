"""OCULAR (González-Pacheco, 2015): ORB on the image and a PFH histogram on the cloud, fused 0.6 to 0.4.

How each matcher turns matches into probabilities is not published; the choices here are ours.
"""

from collections.abc import Mapping, Sequence
from functools import partial

import cv2
import numpy as np

from tutee.arrays import Array, Floats
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught
from tutee.objects.cutout import EDGE, Cutout
from tutee.objects.depth import pfh

SHARES = {"image": 0.6, "cloud": 0.4}
POINTS = 500
PATCH = 15
"""Pixels. ORB finds nothing this near the edge, and its usual 31 would leave little of a small cutout."""
RATIO = 0.8
"""A match counts when the second nearest descriptor is this much farther."""
CHANCE_MATCHES = 10
"""Unrelated views reach about this many."""
SAME_SHAPE = 0.35
"""The L1 distance between two histograms of one object."""


class Ocular:
    recipe = "ocular-1"
    rehearsal = 24
    tightest = 1.0
    vector = "pfh"

    def apart(self, first: Features, second: Features) -> float:
        return CHANCE_MATCHES / (1.0 + _matches(first["orb"], second["orb"]))

    def describe(self, example: Cutout) -> Mapping[str, Array]:
        orb = cv2.ORB.create(POINTS, edgeThreshold=PATCH, patchSize=PATCH)
        grey = cv2.cvtColor(example.rgb, cv2.COLOR_RGB2GRAY)
        found = None
        if min(grey.shape) > 2 * PATCH:
            found = orb.detectAndCompute(grey, (example.share > EDGE).astype(np.uint8) * 255)[1]
        return {"orb": np.empty((0, 32), np.uint8) if found is None else found, "pfh": pfh(example.points)}

    def fit(self, taught: Taught, seed: int) -> Judge:
        return partial(_judge, taught, taught.column("pfh"))


def _judge(taught: Taught, histograms: Floats, queries: Sequence[Features]) -> list[Opinion]:
    return [_opinion(taught, histograms, query) for query in queries]


def _opinion(taught: Taught, histograms: Floats, query: Features) -> Opinion:
    distances = CHANCE_MATCHES / (1.0 + np.array([_matches(query["orb"], view["orb"]) for view in taught.features]))
    nearest = {"image": taught.least(distances)}
    if query["pfh"].any() and histograms.any():
        nearest["cloud"] = taught.least(np.abs(histograms - query["pfh"]).sum(axis=1)) / SAME_SHAPE + 0.01
    chances = {name: far**-4 / (far**-4).sum() for name, far in nearest.items()}
    fused = np.sum([SHARES[name] * chance for name, chance in chances.items()], axis=0)
    oddity = np.min(list(nearest.values()), axis=0)
    return Opinion(
        {name: np.log(chance) for name, chance in chances.items()}, oddity.item, distances, fused=np.log(fused)
    )


def _matches(query: Array, view: Array) -> int:
    if not len(query) or len(view) < 2:
        return 0
    nearest, _ = cv2.batchDistance(query, view, cv2.CV_32S, normType=cv2.NORM_HAMMING, K=2)
    return int((nearest[:, 0] < RATIO * nearest[:, 1]).sum())
