"""Telling labels apart by one aspect.

Distances are measured against the scatter that all labels share, along the directions in which labels differ most.
Each label also forgives the ways in which its own examples differ from each other. Log-odds fall with the logarithm of
the distance, so that one recording that went wrong cannot outvote the others.
"""

from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.touch.scatter import FIRM_REPEATS, Guess, scatter, squared_distances

BLUNTEST, SHARPEST, HALFWAY = 1.6, 7.0, 120.0
"""Log-odds lost when the squared distance grows e-fold: with no repeats, with very many, and the repeats between."""
FLOOR, BY_CHANCE = 0.1, 2.0
"""Squared distances below a share of the usual one are all as good as none: the first number, or the second over the
number of directions that count, since along one or two a short distance is mere luck."""
USEFUL, USEFUL_UNREPEATED, UNSEEN = 5.0, 0.6, 0.1
"""A direction counts half when labels differ along it by this variance: over that of their means' own error, or,
without repeats, over the mean of all directions. The last is added, for differences that no label has shown yet."""
FORGIVING = 0.5
"""Times the usual squared distance: the length from which a label's own variation is forgiven by half."""
AS_A_MEAN = 1.5
"""A single example counts in place of its label's mean when it is so many times nearer, squared."""
HUBS = 0.3
"""How far a label that lies near all others is held back, since it attracts what belongs to none."""
UNTRIED = 2.5
"""A label that was not taught this aspect is scored as if it were this many times the usual squared distance away."""
MOST_NUMBERS = 384
"""A longer aspect is projected at random to this many, which keeps distances."""


class Scores(NamedTuple):
    """One row a query."""

    log_odds: Floats
    """For each label; 0 is what a label gets that was not taught this aspect."""
    unusual: Floats
    """For each label, the distance over the usual one."""
    distances: Floats
    """To each example, squared and over the usual one."""


class Discriminant:
    def __init__(self, points: Floats, labels: Ints, guess: Guess) -> None:
        """`labels` are sorted, and run from 0 with none left out."""
        from scipy import linalg

        self._centre, self._labels, size = points.mean(axis=0), labels, points.shape[1]
        self._starts, counts = np.flatnonzero(np.diff(labels, prepend=-1)), np.bincount(labels)
        points, fewer = points - self._centre, None
        if size > MOST_NUMBERS:
            fewer = np.random.default_rng(0).standard_normal((size, MOST_NUMBERS)) / np.sqrt(size)
            points, guess = points @ fewer, guess._replace(accidents=guess.accidents @ fewer)
        means, covariance, leverage = scatter(points, labels, self._starts, guess)
        between, axes = linalg.eigh(means.T @ means / len(means), covariance, check_finite=False)
        repeats = len(points) - len(means)
        repeated = repeats / (repeats + len(means) / 4 + 1)
        worth = between.clip(0) * np.mean(counts) / (between.mean() + 1e-9) ** (1 - repeated) + UNSEEN
        gains = worth / (worth + USEFUL**repeated * USEFUL_UNREPEATED ** (1 - repeated))
        self._gains, self._axes = np.sqrt(gains), axes if fewer is None else fewer @ axes
        self._whitened = means @ axes
        self._means, self._residuals = self._whitened * self._gains, (points - means[labels]) @ (axes * self._gains)
        # Along each axis, the variance of a new recording round its label's true mean.
        trust = FIRM_REPEATS / 3 if guess.firm else 1
        variances = (leverage * (self._residuals**2).sum(axis=0) + trust * gains) / (repeats + trust)
        self._usual, self._usual_whitened = float(variances.sum()), float((variances / gains).sum())
        self._floor = max(FLOOR, BY_CHANCE * float(variances @ variances) / self._usual**2)
        self._sharpness = BLUNTEST + (SHARPEST - BLUNTEST) * repeats / (repeats + HALFWAY)
        self._doubt, self._own, centres = 1 + 1 / counts, self._own_variation(counts), self._means[labels]
        self._own_offsets = np.einsum("ij,ij->i", self._own, centres)
        self._offsets = np.einsum("ij,ij->i", self._residuals, self._residuals + 2 * centres)
        others = np.log(squared_distances(self._means, self._means) + self._usual)
        remote = (others.sum(axis=1) - others.diagonal()) / max(len(means) - 1, 1)
        self._bonus = HUBS * (remote - remote.mean())

    def _own_variation(self, counts: Ints) -> Floats:
        """For each example, a direction: the squares along a label's are what its own covariance takes off."""
        own: Floats = np.zeros_like(self._residuals)
        for count in np.unique(counts[counts > 1]):
            rows = self._starts[counts == count, None] + np.arange(count)
            residuals = self._residuals[rows]
            products = residuals @ residuals.swapaxes(1, 2) + FORGIVING * self._usual * np.eye(count)
            own[rows] = np.linalg.inv(np.linalg.cholesky(products)) @ residuals
        return own

    def scores(self, points: Floats) -> Scores:
        whitened = (points - self._centre) @ self._axes
        places = whitened * self._gains
        to_means = squared_distances(places, self._means)
        forgiven = (places @ self._own.T - self._own_offsets) ** 2
        to_labels = (to_means - np.add.reduceat(forgiven, self._starts, axis=1)).clip(0) / self._usual
        to_examples = (to_means[:, self._labels] - 2 * places @ self._residuals.T + self._offsets).clip(0) / self._usual
        nearest = np.minimum.reduceat(to_examples, self._starts, axis=1)
        squared = np.minimum(to_labels / np.sqrt(self._doubt), AS_A_MEAN * nearest)
        overall = squared_distances(whitened, self._whitened) / self._usual_whitened
        unusual = np.sqrt(np.minimum((to_labels + overall) / (2 * self._doubt), overall + AS_A_MEAN * nearest))
        return Scores(
            self._sharpness * (self._bonus - np.log((squared + self._floor) / (UNTRIED + self._floor))),
            unusual,
            to_examples,
        )
