"""Second opinions on a course, from how like it is to the taught ones under a Laplacian kernel.

They help at both ends. With many repeats, `Curved` learns scatter that is not straight, such as that of a grasp that
lands differently each time. With hardly any, `Ridge` lets the labels compete for a course.
"""

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.touch.discriminant import Discriminant
from tutee.touch.scatter import Guess
from tutee.touch.series import binned

STEPS = 10
MOST_LANDMARKS = 600
"""Taught courses that others are compared with."""

CURVED_FROM, CURVED_A_LABEL = 100, 6
"""Examples, with fewer of which `Curved` adds nothing."""
DIRECTIONS = 128
"""The kernel's principal components that it keeps."""
STEADY = 1.5
"""It divides a number by this power of its scatter within labels."""

RIDGE_FROM, RIDGE_A_LABEL = 4, 2
"""`Ridge` needs so many labels, and adds nothing with more examples of each."""
NEIGHBOURS = 3
"""It trusts a number as far as so many neighbours agree on it."""
WIDE, PENALTY = 0.3, 0.01
"""Its kernel falls e-fold over the mean distance divided by the first."""
SHARPNESS, SHARP_FROM = 15.0, 12
"""Turns its scores into log-odds; in proportion less with fewer labels than this."""


def second_opinion(courses: Floats, labels: Ints) -> "Curved | Ridge | None":
    """`courses` are shaped (example, time, channel), and `labels` are as for `Discriminant`."""
    count, examples = int(labels.max()) + 1, len(labels)
    if count > 1 and CURVED_A_LABEL * count <= min(examples, MOST_LANDMARKS) and examples >= CURVED_FROM:
        return Curved(courses, labels)
    if count >= RIDGE_FROM and examples <= min(RIDGE_A_LABEL * count, MOST_LANDMARKS):
        return Ridge(courses, labels)
    return None


class _Places:
    """A course's values, changes, summaries, and channels against their mean; each squashed to a common scale."""

    def __init__(self, courses: Floats) -> None:
        numbers = self._numbers(courses)
        self._centre = np.median(numbers, axis=0)
        spread = np.abs(numbers - self._centre).mean(axis=0)
        self.spread = spread + 1e-6 * spread.mean() + 1e-30

    def __call__(self, courses: Floats) -> Floats:
        return np.asarray(np.arcsinh((self._numbers(courses) - self._centre) / self.spread))

    @staticmethod
    def _numbers(courses: Floats) -> Floats:
        count, steps, channels = courses.shape
        values = binned(courses.swapaxes(0, 1).reshape(steps, -1), min(steps, STEPS)).reshape(-1, count, channels)
        summaries = [values.mean(axis=0), values.std(axis=0), values.max(axis=0), values.min(axis=0)]
        parts = [values, np.diff(values, axis=0), values - values.mean(axis=2, keepdims=True), summaries]
        return np.concatenate(parts, dtype=float).swapaxes(0, 1).reshape(count, -1)


def _distances(first: Floats, second: Floats, weights: Floats) -> Floats:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(first * weights, second * weights, "cityblock"))


class Curved:
    def __init__(self, courses: Floats, labels: Ints) -> None:
        self._places = _Places(courses)
        places = self._places(courses)
        means = np.add.reduceat(places, np.flatnonzero(np.diff(labels, prepend=-1))) / np.bincount(labels)[:, None]
        self._weights = 1 / (np.abs(places - means[labels]).mean(axis=0) + 0.02) ** STEADY
        chosen = np.linspace(0, len(places) - 1, min(MOST_LANDMARKS, len(places)), dtype=int)
        self._landmarks, distances = places[chosen], _distances(places, places[chosen], self._weights)
        self._width = distances.mean() + 1e-30
        likeness, kept = np.exp(-distances / self._width), min(DIRECTIONS, len(chosen) // 3)
        variances, axes = np.linalg.eigh(likeness[chosen])
        self._axes = axes[:, -kept:] / np.sqrt(variances[-kept:].clip(1e-6))
        points = likeness @ self._axes
        guess = Guess(float(points.var(axis=0).mean()) / 2 + 1e-12, False, np.zeros((0, kept)))
        self._discriminant = Discriminant(points, labels, guess)

    def log_odds(self, courses: Floats) -> Floats:
        likeness = np.exp(-_distances(self._places(courses), self._landmarks, self._weights) / self._width)
        return self._discriminant.scores(likeness @ self._axes).log_odds


class Ridge:
    def __init__(self, courses: Floats, labels: Ints) -> None:
        self._places = _Places(courses)
        self._landmarks = places = self._places(courses)
        sizes = np.sqrt(self._places.spread)  # What varies little, in the signal's own unit, is more often noise.
        nearest = np.argsort(_distances(places, places, sizes), axis=1, kind="stable")[:, 1 : NEIGHBOURS + 1]
        discord = np.abs(places[:, None] - places[nearest]).mean(axis=(0, 1)) / (places.std(axis=0) + 1e-9)
        self._weights = sizes / (discord + 0.02) ** 2
        distances = _distances(places, places, self._weights)
        self._width = distances.mean() / WIDE + 1e-30
        likeness = np.exp(-distances / self._width) + PENALTY * np.eye(len(places))
        count = int(labels.max()) + 1
        self._solution = np.linalg.solve(likeness, np.eye(count)[labels]) * SHARPNESS * min(count / SHARP_FROM, 1)

    def log_odds(self, courses: Floats) -> Floats:
        likeness = np.exp(-_distances(self._places(courses), self._landmarks, self._weights) / self._width)
        return np.asarray(likeness @ self._solution)
