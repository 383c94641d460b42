"""An object's size and proportions, from depth."""

import numpy as np

from tutee.arrays import Floats

FEWEST_POINTS = 30
SLACK = 0.02
"""Metres added to each extent, so that the sensor's noise does not decide between thin things."""
HIDDEN = 0.4
"""Looking smaller than a taught view counts this much, since part of the thing may be hidden."""


def extents(points: Floats) -> Floats:
    """The logarithms of length, width and thickness along the cloud's own axes. NaN without enough points."""
    if len(points) < FEWEST_POINTS:
        return np.full(3, np.nan, np.float32)
    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    low, high = np.quantile(centred @ axes, (0.02, 0.98), axis=0)
    return np.asarray(np.log(high - low + SLACK), np.float32)


def shape_distances(query: Floats, taught: Floats) -> Floats:
    """To each taught view; infinite where either lacks depth."""
    excess = query - taught
    return np.asarray(np.nan_to_num((np.maximum(excess, -HIDDEN * excess) ** 2).sum(axis=1), nan=np.inf))
