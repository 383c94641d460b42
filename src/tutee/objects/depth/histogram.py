"""The Point Feature Histogram of a whole object (Rusu, Marton, Blodow and Beetz, 2008)."""

import numpy as np
from scipy.spatial import KDTree

from tutee.arrays import Floats
from tutee.geometry import unit

BINS = 5
"""For each of the three angles."""

CLOUD_POINTS = 1500
"""Larger clouds are thinned to this, so a neighbourhood is the same share of an object at any distance."""

PAIRED_POINTS = 160
"""All pairs of this many points are counted: about a hundred pairs a bin."""

NORMAL_POINTS = 24
"""The neighbours that a normal is fitted to. A smaller cloud has no descriptor."""

RANGES = ((-np.pi, np.pi), (-1.0, 1.0), (-1.0, 1.0))
"""Of theta in radians, and of the cosines alpha and phi."""


def pfh(points: Floats, seed: int = 0) -> Floats:
    """Describe the shape of an (N, 3) cloud in the camera's frame by 125 shares that sum to 1.

    Each pair of points adds to one bin, by three angles between their normals and the line that joins them. These do
    not change when the object is moved, turned or scaled. All zeros when there are too few points.
    """
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) < NORMAL_POINTS:
        return np.zeros(BINS**3, np.float32)
    chosen = np.random.default_rng(seed).choice(len(points), min(len(points), CLOUD_POINTS), replace=False)
    sample = points[chosen].astype(np.float64)
    paired = sample[:PAIRED_POINTS]
    counts = np.histogramdd(_pair_angles(paired, _normals(paired, sample)), BINS, RANGES)[0].ravel()
    return np.asarray(counts / max(counts.sum(), 1), np.float32)


def _normals(points: Floats, cloud: Floats) -> Floats:
    """The direction in which each point's neighbours spread least, turned to the camera."""
    neighbours = cloud[KDTree(cloud).query(points, NORMAL_POINTS)[1]]
    centred = neighbours - neighbours.mean(axis=1, keepdims=True)
    normals = np.linalg.eigh(centred.transpose(0, 2, 1) @ centred)[1][:, :, 0]
    return np.where(np.vecdot(normals, points)[:, None] > 0, -normals, normals)


def _pair_angles(points: Floats, normals: Floats) -> Floats:
    """Theta, alpha and phi of every pair, in the Darboux frame (u, v, w) of its source point.

    The source is the point whose normal is closer to the joining line, so the order of a pair does not matter.
    """
    first, second = np.triu_indices(len(points), 1)
    line = unit(points[second] - points[first])
    swap = np.abs(np.vecdot(normals[first], line)) < np.abs(np.vecdot(normals[second], line))
    u, target = normals[np.where(swap, second, first)], normals[np.where(swap, first, second)]
    line[swap] *= -1
    v = unit(np.cross(line, u))
    theta = np.arctan2(np.vecdot(np.cross(u, v), target), np.vecdot(u, target))
    angles = np.column_stack([theta, np.vecdot(v, target).clip(-1, 1), np.vecdot(u, line).clip(-1, 1)])
    return np.asarray(angles[v.any(axis=1)])
