"""Recognises cups, bowls and pots by the level, round rim that their inside and outside share."""

from dataclasses import dataclass

import cv2
import numpy as np

from tutee.arrays import Floats, Ints
from tutee.objects.depth.parts import Part
from tutee.objects.depth.support import Support, plane_tolerance
from tutee.objects.depth.surface import Surface

RIM_DEPTH = 0.012
"""Metres below the top that count as rim. Sensors round off a thin wall, so its top is uneven by about this much."""

RIM_WIDTH = 0.004
"""Metres, besides noise, that a rim point may lie off its circle."""

ROUNDNESS = 0.25
"""The same at most, as a share of the radius. With more, the flat top of a small can would pass for a rim."""

RADII = (0.02, 0.2)
"""Metres, from an egg cup to a wash basin."""

SECTORS = 12
"""Slices of a circle, each wide enough to hold a few points of a small cup's rim."""

LEAST_SECTORS = 7
"""A rim is seen in at least this many of the sectors round its centre. The front of a can fills only half."""

ON_CIRCLE = 0.55
"""The share of each side's crest that lies on the circle. A handle may take the rest."""

OUTWARDS = np.cos(np.radians(60))
"""A normal this close to the direction away from the axis faces outwards."""

LINING = 0.9
"""The share of a part that must pass for wall or bottom."""

LEAST_POINTS = 5
"""Rim points that each side must give."""


@dataclass(frozen=True)
class Rim:
    """A circle level with the support, in the coordinates of its plan."""

    support: Support
    centre: Floats
    radius: float
    height: float

    def is_lined_by(self, part: Part) -> bool:
        """Whether `part` is the vessel's own wall or bottom. Something lying in it has sides that face outwards."""
        offsets = self.support.plan(part.points) - self.centre
        radii = np.linalg.norm(offsets, axis=1)
        inside = (radii < self.radius + RIM_DEPTH) & (self.support.heights(part.points) < self.height + RIM_DEPTH)
        outwards = np.sum(self.support.plan(part.normals) * offsets, axis=1) > OUTWARDS * radii
        return bool(np.mean(inside & ~(outwards & (radii < self.radius - 2 * RIM_DEPTH))) > LINING)

    def bottom(self, surface: Surface, walls: Ints) -> Ints:
        """The cells between the vessel's `walls` that are too low to be told from the support."""
        rows, columns = np.unravel_index(walls, surface.seen.shape)
        outline = cv2.convexHull(np.column_stack([columns, rows]).astype(np.int32))
        cells = np.flatnonzero(cv2.fillConvexPoly(np.zeros(surface.seen.shape, np.uint8), outline, (1,)))
        points = surface.points.reshape(-1, 3)[cells]
        low = self.support.heights(points) <= plane_tolerance(surface.noise.flat[cells])
        return np.asarray(cells[low & (np.linalg.norm(self.support.plan(points) - self.centre, axis=1) < self.radius)])


@dataclass(frozen=True)
class Crest:
    """The highest points of a cloud, seen from above."""

    plan: Floats
    height: float

    @classmethod
    def of(cls, points: Floats, support: Support) -> "Crest":
        heights = support.heights(points)
        top = float(np.quantile(heights, 0.98))
        return cls(support.plan(points[heights > top - RIM_DEPTH]), top)


def find_rim(first: Crest, second: Crest, support: Support, noise: float) -> Rim | None:
    """The rim that two crests form together, if they do."""
    if abs(first.height - second.height) > RIM_DEPTH or min(len(first.plan), len(second.plan)) < LEAST_POINTS:
        return None
    plan = np.vstack([first.plan, second.plan])
    if np.ptp(plan, axis=0).max() > 2 * RADII[1]:
        return None
    centre, radius = _fit_circle(plan)
    if not RADII[0] < radius < RADII[1]:
        return None
    errors = np.abs(np.linalg.norm(plan - centre, axis=1) - radius)
    on_circle = errors < min(RIM_WIDTH + 2 * noise, ROUNDNESS * radius)
    if any(side.mean() < ON_CIRCLE for side in np.split(on_circle, [len(first.plan)])):
        return None
    filled = np.histogram(np.arctan2(*(plan[on_circle] - centre).T), SECTORS, (-np.pi, np.pi))[0]
    if np.count_nonzero(filled) < LEAST_SECTORS:
        return None
    return Rim(support, centre, radius, max(first.height, second.height))


def _fit_circle(plan: Floats) -> tuple[Floats, float]:
    """Linear least squares, reweighted so that a handle does not pull the circle."""
    design, squares = np.column_stack([2 * plan, np.ones(len(plan))]), np.sum(plan * plan, axis=1)
    weights = np.ones(len(plan))
    for _ in range(3):
        centre = np.linalg.lstsq(design * weights[:, None], squares * weights, rcond=None)[0][:2]
        radii = np.linalg.norm(plan - centre, axis=1)
        radius = float(np.median(radii))
        weights = 1 / np.hypot(radii - radius, RIM_WIDTH)
    return centre, radius
