"""The taught poses laid out for comparison: mirrored where that is right, and weighted by what tells them apart."""

import math
from functools import cached_property

import numpy as np

from tutee.arrays import Array, Floats, Ints
from tutee.body.joints import SIDES
from tutee.poses.bones import AT_REST, NAMES, mirrored
from tutee.poses.prototypes import median
from tutee.poses.twins import NONE, twins

PRIOR_TAKES = 24
"""How many takes the bones' prior tolerances are worth."""
OUTLIER = 9.0
"""Squared tolerances. A tracker's wild frame counts no more than this."""
LEAST_RELEVANCE = 0.02
UNKNOWN = 1.5
"""The squared tolerances charged for a number that an example lacks: a little more than a true match costs."""
ANSWERS_TAKES = 12
"""After this many takes, what teachers said about limbs counts half as much."""

OWN_TAKES = 12.0
"""How many takes the prior tolerances are worth in judging how much one pose varies."""
LEAST_SPREAD = 0.6
"""However alike its takes are, a pose keeps this share of the prior variance."""
EDGES: dict[tuple[str, ...], float] = {
    ("shoulders",): 6.0,
    ("spine",): 9.0,
    ("neck",): 4.0,
    ("gaze",): 3.5,
    ("raised_arm",): 3.4,
    **{(f"{side}_upper_arm", f"{side}_forearm"): 3.6 for side in SIDES},
    **{(f"{side}_thigh", f"{side}_shin"): 4.0 for side in SIDES},
}
"""For each limb, the distance in a pose's own spreads at the edge of known. The spine's is wide since cameras tilt."""
GESTURE = 0.6
"""How far from hanging the arms of a pose must be for it to be a gesture."""

_LIMBS = np.repeat([[(name in limb) / edge**2 for limb, edge in EDGES.items()] for name in NAMES], 3, axis=0).astype(
    np.float32
)


_ARMS = _LIMBS * np.repeat(["arm" in name for name in NAMES], 3)[:, None]
_RESTING = np.where(np.arange(len(AT_REST)) % 3 < 2, AT_REST, np.nan).astype(np.float32)
"""Without z, which a tilted camera shifts."""


def oddest_limb(first: Floats, second: Floats, limbs: Floats = _LIMBS) -> float:
    """How far apart two poses are in the limb in which they differ most. Around 1 they are different poses."""
    gaps = first - second
    return math.sqrt(max((np.fmax(gaps * gaps, 0) @ limbs).tolist()))


def from_rest(vector: Floats) -> float:
    """How far the arms are from hanging."""
    return oddest_limb(vector, _RESTING, _ARMS)


class Space:
    def __init__(self, vectors: Floats, labels: Ints, worth: Floats, favour: Floats) -> None:
        """`vectors` are grouped by label. `favour` is the teachers' prior factor on each number's relevance."""
        self._given = len(vectors)
        either, counts = twins(centres_of(vectors, labels), np.bincount(labels, worth).astype(float))
        copied = np.flatnonzero(either[labels] != NONE)
        self.order = np.argsort(np.concatenate([labels, either[labels[copied]]]), kind="stable")

        def doubled(own: Array, images: Array) -> Array:
            return np.concatenate([own, images[copied]])[self.order]

        self.vectors, self.labels, worth = (
            doubled(vectors, mirrored(vectors)),
            doubled(labels, either[labels]),
            doubled(worth, worth),
        )
        self._taught = doubled(np.ones(len(labels), bool), counts[labels])
        """Which prototypes count as taught when strangeness is judged."""
        self.starts = np.flatnonzero(np.diff(self.labels, prepend=-1))
        self.counts = np.bincount(self.labels)
        self.centres = centres_of(self.vectors, self.labels)

        errors = np.minimum((self.vectors - self.centres[self.labels]) ** 2, OUTLIER)
        scatter = np.add.reduceat(np.nan_to_num(errors) * worth[:, None], self.starts)
        freedom = np.maximum(np.add.reduceat(np.isfinite(errors) * worth[:, None], self.starts) - 1, 0)
        within = (scatter.sum(axis=0) + PRIOR_TAKES) / (freedom.sum(axis=0) + PRIOR_TAKES)
        known = np.isfinite(self.centres)
        middle = np.nansum(self.centres, axis=0) / np.maximum(known.sum(axis=0), 1)
        between = np.nansum((self.centres - middle) ** 2, axis=0) / np.maximum(known.sum(axis=0), 1)
        self.contrast = between / within
        """For each number, the variance between poses over that within them."""
        favour = favour ** (ANSWERS_TAKES / (ANSWERS_TAKES + freedom.sum(axis=0)))
        self.weights = (favour * (self.contrast / (self.contrast + 1) + LEAST_RELEVANCE) ** 2 / within).astype(
            np.float32
        )
        self.spreads = np.maximum((scatter + OWN_TAKES) / (freedom + OWN_TAKES), LEAST_SPREAD).astype(np.float32)
        """For each pose, each number's variance."""

        self._terms = _terms(self.vectors, self.weights)
        self._familiar: dict[int, tuple[Floats, Floats, float]] = {}

    @cached_property
    def own(self) -> Ints:
        """Where each given prototype is among those and their mirror images."""
        return np.argsort(self.order)[: self._given]

    def distances(self, query: Floats) -> Floats:
        """To each prototype, by what tells the poses apart. Numbers that the query lacks are left out."""
        known = np.isfinite(query)
        values = np.where(known, query, np.float32(0))
        return np.asarray(np.sqrt(np.abs(np.concatenate([values * values, values, known]) @ self._terms)))

    def oddity(self, query: Floats, pose: int) -> float:
        """How far the oddest limb is from the pose's nearest prototype. One limb is enough to make another pose."""
        if pose not in self._familiar:
            prototypes = self.vectors[(self.labels == pose) & self._taught]
            self._familiar[pose] = prototypes, _LIMBS / self.spreads[pose, :, None], from_rest(self.centres[pose])
        prototypes, limbs, raised = self._familiar[pose]
        oddity = math.sqrt((np.fmax((prototypes - query) ** 2, 0) @ limbs).max(axis=1).min())
        # Rest is an example of what a gesture is not: arms that are nearer to it than to the pose are not the pose.
        if raised > GESTURE and oddity > raised / 3 and (resting := from_rest(query)) < raised / 2:
            return max(oddity, min(raised / (2 * resting + 0.1), 2.0))
        return oddity


def centres_of(vectors: Floats, labels: Ints) -> Floats:
    return np.array([median(own) for own in np.split(vectors, np.flatnonzero(np.diff(labels)) + 1)])


def _terms(vectors: Floats, weights: Floats) -> Floats:
    """Weighted squared distances as one product: (q - v)² = q² - 2qv + v²."""
    known, values = np.isfinite(vectors), np.nan_to_num(vectors)
    terms = [known * weights, -2 * values * weights, np.where(known, values**2, UNKNOWN) * weights]
    return np.ascontiguousarray(np.concatenate(terms, axis=1).T, np.float32)
