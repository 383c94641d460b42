"""The default method for poses: bone directions, compared where the taught poses differ."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from statistics import mean

import numpy as np

from tutee.arrays import Array, Floats
from tutee.body.skeleton import Skeleton
from tutee.learning.method import Opinion
from tutee.learning.taught import Features, Taught
from tutee.poses import bones, limbs
from tutee.poses.prototypes import Condenser, Prototypes
from tutee.poses.space import Space, oddest_limb

BANDWIDTH = 0.3
"""Weighted tolerances, over which a prototype's vote falls by e."""
REACH, RIDGE = 3.0, 0.3
"""The same for the kernel regression, and its regulariser."""
MOST_FOR_RIDGE = 2000
"""Prototypes. Beyond this the regression would slow a lesson down, and the nearest ones decide alone."""
NEAREST_ODDS, RIDGE_ODDS = 1.0, 2.0
"""Prior log-odds for each unit of a member's evidence."""
TRUST = 5.0
"""A limb that teachers call important counts this many times more, and one they dismiss this many times less."""
TELLING = 0.5
"""No name is given when limbs that are out of view hold this share of what sets the best pose apart from another."""


class Directions:
    recipe = "directions-1"
    rehearsal = 256
    tightest = 0.55
    vector = "upper_body"

    def __init__(self) -> None:
        self._condense = Condenser()

    def describe(self, example: Skeleton) -> Mapping[str, Array]:
        vectors, seen = bones.directions(example.joints)
        return {"bones": vectors, "seen": seen, "upper_body": bones.upper_body(example.joints)}

    def apart(self, first: Features, second: Features) -> float:
        return oddest_limb(first["bones"][0], second["bones"][0])

    def fit(self, taught: Taught, seed: int) -> "Poser":
        return Poser(taught, self._condense(taught))


def _favour(importance: Mapping[str, float]) -> Floats:
    """The teachers' answers as a factor on each number. To ignore which arm is raised, both arms must matter."""
    scores = {name: mean(importance[joint] for joint in bone.joints.split()) for name, bone in bones.MEASURED.items()}
    either = min(scores["left_forearm"], scores["right_forearm"])
    every = np.array([scores.get(name, either) for name in bones.NAMES])
    return np.repeat(TRUST ** (2 * (every - every.mean())), 3)


class Poser:
    """A `Judge`. Queries in 3D and in 2D each have their own space, laid out when the first one comes."""

    def __init__(self, taught: Taught, prototypes: Prototypes) -> None:
        self.taught, self.prototypes = taught, prototypes
        self._labels = taught.labels[prototypes.rows]
        self._favour = _favour(limbs.importance(taught.records, taught.names))
        self._fitted: dict[int, tuple[Space, Floats | None]] = {}

    def fitted(self, flat: int) -> tuple[Space, Floats | None]:
        """The space, and the coefficients of the kernel regression in it."""
        if flat not in self._fitted:
            space = Space(self.prototypes.vectors[:, flat], self._labels, self.prototypes.worth, self._favour)
            coefficients = None
            if len(space.labels) <= MOST_FOR_RIDGE:
                points = np.where(np.isfinite(space.vectors), space.vectors, np.nan_to_num(space.centres)[space.labels])
                points = (points * np.sqrt(space.weights)).astype(np.float64)
                squares = np.vecdot(points, points)
                kernel = np.exp(-np.sqrt(np.abs(squares[:, None] + squares - 2 * points @ points.T)) / REACH)
                targets = np.eye(len(space.starts))[space.labels]
                coefficients = np.linalg.solve(kernel + RIDGE * np.eye(len(kernel)), targets - 1 / len(space.starts))
            self._fitted[flat] = space, coefficients
        return self._fitted[flat]

    def __call__(self, queries: Sequence[Features]) -> list[Opinion]:
        return [self._opinion(query) for query in queries]

    def _opinion(self, query: Features) -> Opinion:
        flat = int(np.isnan(query["bones"][0, -1]))
        space, coefficients = self.fitted(flat)
        apart = space.distances(query["bones"][flat])
        nearest = np.minimum.reduceat(apart, space.starts)
        density = np.add.reduceat(np.exp((nearest[space.labels] - apart) / BANDWIDTH), space.starts) / space.counts
        members = {"nearest": NEAREST_ODDS * (BANDWIDTH * np.log(density) - nearest)}
        if coefficients is not None:
            members["ridge"] = RIDGE_ODDS * (np.exp(-apart / REACH) @ coefficients)
        oddity = partial(space.oddity, query["bones"][flat])
        blind = "" if query["seen"].all() else self._blind(space, query["seen"], int(nearest.argmin()))
        return Opinion(members, oddity, apart[space.own], self.prototypes.rows, blind=blind)

    @cached_property
    def _usually_seen(self) -> Array:
        """For each pose, the bones that nearly all its examples show."""
        shown = np.array([self.taught.features[row]["seen"] for row in self.prototypes.rows], float)
        return np.array([shown[self._labels == label].mean(axis=0) > 0.75 for label in range(len(self.taught.names))])

    def _blind(self, space: Space, seen: Array, best: int) -> str:
        """What to say if the limbs that would settle the matter are out of view."""
        hidden = self._usually_seen[best] & ~seen
        if not hidden.any():
            return ""
        rivals = np.vstack([space.centres, bones.AT_REST])
        gaps = (
            np.nan_to_num((rivals - space.centres[best]) ** 2).reshape(len(rivals), -1, 3).sum(axis=2)[:, : len(seen)]
        )
        arms = np.array(["arm" in name for name in bones.MEASURED])
        if not seen[arms].any() and hidden[arms].any() and gaps[:, arms].sum(axis=1).max() > 4:
            return "I can't see your arms."
        missed = gaps[:, hidden].sum(axis=1)
        if not ((missed > TELLING * gaps.sum(axis=1)) & (missed > 4)).any():
            return ""
        return f"I can't see your {bones.limb_names(hidden & (gaps[missed.argmax()] > 1))}."
