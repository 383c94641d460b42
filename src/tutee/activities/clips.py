"""The default method for actions: it names one clip."""

from collections.abc import Mapping, Sequence

import numpy as np

from tutee.activities import footage
from tutee.activities.cues import LIVELY
from tutee.activities.demonstration import Demonstration
from tutee.activities.ridge import Ridge
from tutee.arrays import Array, Floats
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught

REACH = 0.42
"""How unlike two performances of one movement may be, as a share of their size."""
STILL = 1.0
"""Added to that size, so that two ways of hardly moving are alike."""
STIRRING = 0.35
"""The cue of a speed of 0.3 units a second."""
WIDTH, PENALTY, SHARPNESS = 768, 0.1, 7.0


def unlike(first: Floats, second: Floats) -> Floats:
    """Between each row of the first and each of the second, as a share of their size."""
    a, b = (np.einsum("ij,ij->i", rows, rows) for rows in (first, second))
    return np.asarray(np.sqrt((a[:, None] + b - 2 * first @ second.T).clip(0) / (a[:, None] + b + STILL)))


class ClipFeatures:
    """What both methods for actions keep, so that either can segment with what the other was taught."""

    recipe = f"{footage.RECIPE}-outline-2"
    rehearsal = 96
    tightest = 0.85
    vector = "movement"

    def describe(self, example: Demonstration) -> Mapping[str, Array]:
        features = footage.describe(example)
        if example.tracks and example.end - example.start >= example.tracks.duration - 1e-6:
            features |= _without_waiting(features)
        return features | footage.outline(features["cues"])

    def apart(self, first: Features, second: Features) -> float:
        return float(unlike(first["movement"][None], second["movement"][None])[0, 0]) / REACH


def _without_waiting(features: Mapping[str, Array]) -> dict[str, Array]:
    """A recording that nobody has cut begins and ends with stillness, which is no part of the action."""
    liveliness = np.abs(features["cues"][:, LIVELY]).max(axis=1)
    moments = np.flatnonzero(liveliness >= max(STIRRING, liveliness.max() / 3))
    return {key: features[key][moments[0] : moments[-1] + 1] for key in ("cues", "roles") if len(moments)}


def oddities(taught: Taught, movement: Floats) -> Floats:
    """How unlike each example this movement is."""
    return np.asarray(unlike(movement[None].astype(float), taught.column("movement").astype(float))[0] / REACH)


class Boundaries(ClipFeatures):
    def fit(self, taught: Taught, seed: int) -> Judge:
        order = np.lexsort((taught.labels, taught.digests))
        ridge = Ridge(taught.column("outline")[order], taught.labels[order], WIDTH, PENALTY, seed)

        def opinion(query: Features) -> Opinion:
            distances = oddities(taught, query["movement"])
            nearest = taught.least(distances)
            members = {"ridge": SHARPNESS * ridge(query["outline"][None])[0], "nearest": -2 * np.log(nearest + 0.2)}
            return Opinion(members, nearest.item, distances)

        def judge(queries: Sequence[Features]) -> list[Opinion]:
            return [opinion(query) for query in queries]

        return judge
