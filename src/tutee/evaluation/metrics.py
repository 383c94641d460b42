"""Figures of merit, as plain functions."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Floats


def macro_f1(truth: Sequence[Hashable], answers: Sequence[Hashable]) -> float:
    """The mean F1 of the labels in `truth`. An answer of None is a miss."""
    wanted, given = Counter(truth), Counter(answers)
    right = Counter(label for label, answer in zip(truth, answers, strict=True) if label == answer)
    return float(np.mean([2 * right[label] / (wanted[label] + given[label]) for label in wanted]))


def auroc(positive: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive scores above a negative, ties counting half."""
    from scipy import stats

    flags = np.asarray(positive, bool)
    count = flags.sum()
    return float((stats.rankdata(scores)[flags].sum() - count * (count + 1) / 2) / (count * (~flags).sum()))


def calibration_error(right: ArrayLike, confidences: ArrayLike, bins: int = 10) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, in bins of equal width."""
    claimed = np.asarray(confidences, float)
    gaps = np.bincount(np.minimum(claimed * bins, bins - 1).astype(int), claimed - np.asarray(right, float))
    return float(np.abs(gaps).sum() / len(claimed))


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% confidence interval (0 for one value)."""
    from scipy import stats

    half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values) if len(values) > 1 else 0
    return float(np.mean(values)), float(half)


def grouped_margin(values: ArrayLike, groups: ArrayLike) -> float:
    """Half the 95% interval of a mean whose values are independent only between groups. Infinite for one group."""
    from scipy import special

    centred = np.asarray(values, float) - np.mean(np.asarray(values, float))
    sums = np.bincount(np.unique(groups, return_inverse=True)[1], centred)
    if len(sums) < 2:
        return np.inf
    return float(special.stdtrit(len(sums) - 1, 0.975) * np.sqrt(sums.var(ddof=1) * len(sums)) / len(centred))


def share_interval(hits: ArrayLike, takes: ArrayLike, groups: ArrayLike) -> tuple[float, float, float]:
    """A share with its 95% interval: the wider of Wilson's over the takes, and that from the spread of the groups."""
    share, count, z = float(np.mean(np.asarray(hits, float))), len(np.unique(takes)), 1.96
    centre = (share + z**2 / (2 * count)) / (1 + z**2 / count)
    wilson = z * np.sqrt(share * (1 - share) / count + z**2 / (4 * count**2)) / (1 + z**2 / count)
    margin = grouped_margin(hits, groups)
    return share, max(min(centre - wilson, share - margin), 0.0), min(max(centre + wilson, share + margin), 1.0)


def box_overlaps(first: ArrayLike, second: ArrayLike) -> Floats:
    """Intersection over union of each of the first boxes (x1, y1, x2, y2) with each of the second."""
    a, b = np.asarray(first, float).reshape(-1, 1, 2, 2), np.asarray(second, float).reshape(1, -1, 2, 2)
    shared = (np.minimum(a, b)[..., 1, :] - np.maximum(a, b)[..., 0, :]).clip(0).prod(axis=-1)
    areas = [np.diff(boxes, axis=-2).prod(axis=(-1, -2)) for boxes in (a, b)]
    return np.asarray(shared / (areas[0] + areas[1] - shared))


def pairs(overlaps: Floats, least: float = 0.5) -> list[tuple[int, int]]:
    """As many one-to-one matches of rows and columns as there are with at least this overlap."""
    from scipy import optimize

    rows, columns = optimize.linear_sum_assignment((overlaps >= least) * (1 + overlaps / 1000), maximize=True)
    return [
        (int(row), int(column)) for row, column in zip(rows, columns, strict=True) if overlaps[row, column] >= least
    ]
