"""The things that stand on a support."""

import numpy as np

from tutee.arrays import Floats, Mask
from tutee.objects.depth.grouping import Assembly
from tutee.objects.depth.parts import find_parts, find_seams
from tutee.objects.depth.patches import find_patches
from tutee.objects.depth.sizes import LONGEST, is_thing_sized
from tutee.objects.depth.support import Support, plane_tolerance
from tutee.objects.depth.surface import Surface, bounds

MARGIN = 0.005
"""Metres inside the support's edge, besides noise. A wall behind the table is on the edge, and so is left out."""

LEAST_OVER = 0.4
"""The share of a thing that is over the support. It may jut out, or hide the stretch of edge behind it."""

OVERHANG = 0.15
"""Metres beyond the support's edge that a thing may reach."""

LEAST_RISE = 1.5
"""Plane tolerances that the upper quarter of a thing must rise by. A warped corner of the table barely passes one."""

MOST_PARTS = 120
"""Only this many of the largest parts are assembled, which bounds the time that a very noisy frame takes."""


def things_on(support: Support, surface: Surface) -> list[Mask]:
    """The cells of each thing on the support."""
    cells = support.rises(surface) & (support.heights(surface.points) < LONGEST + OVERHANG)
    cells[cells] = support.inset(surface.points[cells]) > -OVERHANG
    if not cells.any():
        return []
    window = bounds(cells)
    region = surface.crop(window)
    patches, cores = find_patches(region, cells[window], MOST_PARTS)
    parts = find_parts(region, patches, cores)
    found = []
    for members in Assembly(parts, find_seams(region, patches, parts), region, support).objects():
        mask = np.zeros_like(cells)
        mask[window].flat[members] = True
        if is_thing_sized(surface, mask) and _stands_on(support, surface.points[mask], surface.noise[mask]):
            found.append(mask)
    return found


def _stands_on(support: Support, points: Floats, noise: Floats) -> bool:
    """Whether the points are over the support, and higher than a warp in it."""
    heights = support.heights(points)
    if support.face_on and heights.min() > support.reach:  # someone in front of a wall
        return False
    over = np.mean(support.inset(points) > MARGIN + plane_tolerance(noise)) > LEAST_OVER
    return bool(over and np.quantile(heights / plane_tolerance(noise), 0.75) > LEAST_RISE)
