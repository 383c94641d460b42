"""The pinhole camera: from a depth image to points in space."""

import numpy as np

from tutee.arrays import Array, Floats, Mask

Intrinsics = tuple[float, float, float, float]
"""Focal lengths and principal point in pixels: (fx, fy, cx, cy)."""


def cloud(depth: Floats, intrinsics: Intrinsics, mask: Mask | None = None) -> Floats:
    """The (N, 3) points of the pixels that have a reading and lie in `mask`, in row order.

    Points are in metres in the camera's optical frame: x right, y down, z forward.
    """
    wanted = has_reading(depth) if mask is None else has_reading(depth) & mask
    rows, columns = np.nonzero(wanted)
    return back_project(rows, columns, depth[rows, columns], intrinsics)


def back_project(rows: Array, columns: Array, z: Floats, intrinsics: Intrinsics) -> Floats:
    """The points at depth `z` behind the given pixels, with x, y and z along a new last axis."""
    fx, fy, cx, cy = map(float, intrinsics)
    return np.stack([(columns - cx) / fx * z, (rows - cy) / fy * z, z], axis=-1, dtype=np.float32)


def has_reading(depth: Floats) -> Mask:
    """Where the sensor measured something. Some drivers write NaN or infinity instead of 0."""
    return np.isfinite(depth) & (depth > 0)
