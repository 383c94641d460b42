"""A second opinion on a course, for when there are repeats enough to learn scatter that is not straight.

A grasp that lands differently each time moves a course along a curve. Here a course is described by how like it is to
some taught ones, under a Laplacian kernel, and the same discriminant works on that.
"""

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.touch.discriminant import Discriminant
from tutee.touch.scatter import Guess
from tutee.touch.series import binned

FEWEST, FEWEST_A_LABEL = 100, 6
"""Examples, with fewer of which it adds nothing."""
LANDMARKS, DIRECTIONS = 600, 128
"""Taught courses that others are compared with, and the kernel's principal components that are kept."""
MOST_LABELS = LANDMARKS // FEWEST_A_LABEL
STEPS = 10
STEADY = 1.5
"""A number is divided by this power of its scatter within labels."""


def worth_having(labels: Ints) -> bool:
    count = int(labels.max()) + 1
    return 1 < count <= MOST_LABELS and len(labels) >= max(FEWEST, FEWEST_A_LABEL * count)


class Curved:
    def __init__(self, courses: Floats, labels: Ints) -> None:
        """`courses` are shaped (example, time, channel), and `labels` are as for `Discriminant`."""
        numbers = _numbers(courses)
        self._centre = np.median(numbers, axis=0)
        spread = np.abs(numbers - self._centre).mean(axis=0)
        self._spread = spread + 1e-6 * spread.mean() + 1e-30
        places = np.arcsinh((numbers - self._centre) / self._spread)
        means = np.add.reduceat(places, np.flatnonzero(np.diff(labels, prepend=-1))) / np.bincount(labels)[:, None]
        self._weights = 1 / (np.abs(places - means[labels]).mean(axis=0) + 0.02) ** STEADY
        chosen = np.linspace(0, len(places) - 1, min(LANDMARKS, len(places)), dtype=int)
        self._landmarks = places[chosen] * self._weights
        distances = self._distances(courses)
        self._width = distances.mean() + 1e-30
        likeness = np.exp(-distances / self._width)
        variances, axes = np.linalg.eigh(likeness[chosen])
        kept = min(DIRECTIONS, len(chosen) // 3)
        self._axes = axes[:, -kept:] / np.sqrt(variances[-kept:].clip(1e-6))
        points = likeness @ self._axes
        guess = Guess(float(points.var(axis=0).mean()) / 2 + 1e-12, False, np.zeros((0, kept)))
        self._discriminant = Discriminant(points, labels, guess)

    def log_odds(self, courses: Floats) -> Floats:
        return self._discriminant.scores(np.exp(-self._distances(courses) / self._width) @ self._axes).log_odds

    def _distances(self, courses: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        places = np.arcsinh((_numbers(courses) - self._centre) / self._spread) * self._weights
        return np.asarray(cdist(places, self._landmarks, "cityblock"))


def _numbers(courses: Floats) -> Floats:
    """The values, their changes, and each channel against the mean of all."""
    count, steps, channels = courses.shape
    steps_first = binned(courses.swapaxes(0, 1).reshape(steps, -1), min(steps, STEPS)).astype(float)
    values = steps_first.reshape(-1, count, channels).swapaxes(0, 1)
    parts = [values, np.diff(values, axis=1), values - values.mean(axis=2, keepdims=True)]
    return np.concatenate(parts, axis=1).reshape(count, -1)
