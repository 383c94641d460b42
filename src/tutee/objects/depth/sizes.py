"""How large a thing can be, and how much it draws the eye."""

import numpy as np

from tutee.arrays import Floats, Mask
from tutee.objects.depth.surface import Surface

LONGEST = 0.6
"""Metres. Anything longer is furniture, a wall or a person."""

LEAST_AREA = 0.0005
"""Square metres in view: a bottle cap. Anything smaller cannot be told from a flaw in the depth image."""

LEAST_CELLS = 24
"""Fewer cells than this are a speckle, however far away and so however large."""

OFF_CENTRE = np.radians(20)
"""The angle from the camera's axis at which a thing is half as prominent."""


def is_thing_sized(surface: Surface, cells: Mask) -> bool:
    """Whether `cells` are large enough to trust and small enough to pick up."""
    return is_visible(surface, cells) and length(surface.points[cells]) < LONGEST


def is_visible(surface: Surface, cells: Mask) -> bool:
    """Whether `cells` are large enough to trust."""
    areas = surface.areas[cells]
    return bool(len(areas) >= LEAST_CELLS and areas.sum() >= LEAST_AREA)


def length(points: Floats) -> float:
    """Metres along the longest principal axis."""
    centred = points - points.mean(axis=0)
    return float(np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1], axis=0).max())


def prominence(surface: Surface, cells: Mask) -> float:
    """Higher for what is large in the picture, near, and in the middle."""
    x, y, z = surface.points[cells].mean(axis=0)
    return float(np.sqrt(cells.sum()) / z / (1 + (np.arctan2(np.hypot(x, y), z) / OFF_CENTRE) ** 2))
