"""How recordings of one thing vary: learned from repeats where there are some, and guessed where there are none."""

from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats, Ints

PRIOR_REPEATS = 10.0
"""How many repeats the guessed covariance is worth."""
DIAGONAL_REPEATS = 20.0
"""From so many repeats on, the guess follows each number's own variance more than the common one."""
LEAST = 0.002
"""No direction varies by less than this share of the mean variance."""
TAILS = 0.5
"""A repeat counts for (1 + TAILS) / (TAILS + its squared distance over the usual one): a slip counts for little."""
NEIGHBOURS, FLATTEN, BLUR = 4, 0.1, 0.55
"""Without repeats, a thing is taken to vary as it differs from so many labels next to it. That covariance is
flattened by adding the second number to it and raising it to the third."""
REACH = 2.0
"""Among many labels, a new recording lies so many times farther, squared, from its own than the nearest other does."""
CROWD = 10
"""So many labels say as much about the size of the scatter as one repeat does."""
FIRM, FIRM_REPEATS = 0.5, 30.0
"""A firm guess keeps this share of itself as a floor, halved by so many repeats: those of one lesson are too alike."""


class Guess(NamedTuple):
    """How an aspect is expected to vary, before any repeat."""

    variance: float
    firm: bool
    """Whether its unit is known, so that the guess cannot be far out."""
    accidents: Floats
    """Ways in which it varies widely that say little about the thing, one a row."""


class Scatter(NamedTuple):
    means: Floats
    covariance: Floats
    leverage: float
    """How much larger a new recording's whitened squared distance is than that of one that was learned from."""


def squared_distances(first: Floats, second: Floats) -> Floats:
    lengths = [np.einsum("ij,ij->i", rows, rows) for rows in (first, second)]
    return np.asarray(np.maximum(lengths[0][:, None] + lengths[1] - 2 * first @ second.T, 0))


def scatter(points: Floats, labels: Ints, starts: Ints, expected: Guess) -> Scatter:
    """`points` are sorted by label, and each label's begin at `starts`."""
    guess, firm, accidents = expected
    repeats, size = len(points) - len(starts), points.shape[1]
    means = np.add.reduceat(points, starts) / np.bincount(labels)[:, None]
    residuals = points - means[labels]
    plain, centres = (_apart_from(accidents, rows) for rows in (residuals, means))
    shape: Floats = np.eye(size)
    variance = guess
    if len(means) > 1 and repeats < 2 * len(means):
        shape, gap = _from_neighbours(centres)
        crowding = REACH * len(means) / (len(means) + CROWD / 2)
        variance = _blend(guess, max(gap * crowding, guess * 1e-4), len(means) / CROWD)
    if repeats:
        variance = _blend(variance, max(float(np.mean(plain**2)) * len(points) / repeats, guess * 1e-4), repeats)
    share = repeats / (repeats + DIAGONAL_REPEATS)
    prior = (1 - share) * variance * shape + accidents.T @ accidents
    floor = (LEAST * variance + firm * FIRM * guess * FIRM_REPEATS / (FIRM_REPEATS + repeats)) * np.eye(size)
    if not repeats:
        return Scatter(means, prior + floor, 1.0)
    prior += np.diag(share * (plain**2).sum(axis=0) / repeats)

    def pooled(rows: Floats) -> Floats:
        return np.asarray((rows.T @ rows + PRIOR_REPEATS * prior) / (repeats + PRIOR_REPEATS) + floor)

    lengths = np.einsum("ij,ij->i", residuals @ np.linalg.inv(pooled(residuals)), residuals) + 1e-12
    usual = lengths.sum() / repeats
    weights = (1 + TAILS) / (TAILS + lengths / lengths[np.bincount(labels)[labels] > 1].mean())
    pull = np.sqrt(weights)[:, None]
    means = np.add.reduceat(points * pull, starts) / np.add.reduceat(pull, starts)
    return Scatter(means, pooled((points - means[labels]) * pull), 1 / (1 - usual / (repeats + PRIOR_REPEATS)))


def _apart_from(accidents: Floats, rows: Floats) -> Floats:
    return rows - rows @ np.linalg.pinv(accidents) @ accidents if len(accidents) else rows


def _blend(guess: float, measured: float, worth: float) -> float:
    """A guess may be wrong by orders of magnitude, so the mean is geometric."""
    return float(guess * (measured / guess) ** (worth / (worth + 1)))


def _from_neighbours(means: Floats) -> tuple[Floats, float]:
    """A covariance whose mean variance is 1, and the variance at which a thing would reach its nearest neighbour."""
    distances = squared_distances(means, means)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, : min(NEIGHBOURS, len(means) - 1)]
    steps = (means[:, None] - means[nearest]).reshape(-1, means.shape[1])
    steps /= np.linalg.norm(steps, axis=1, keepdims=True) + 1e-30
    variances, axes = np.linalg.eigh(steps.T @ steps * means.shape[1] / len(steps))
    # Among a few labels the neighbours' directions are all that tells them apart, and are no noise.
    variances = (variances.clip(0) + FLATTEN) ** (BLUR * len(means) / (len(means) + CROWD))
    return (axes * variances / variances.mean()) @ axes.T, float(np.median(distances.min(axis=1))) / (2 * len(axes))
