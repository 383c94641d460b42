"""The table, floor or shelf board that things stand on."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from tutee.arrays import Floats, Mask
from tutee.objects.depth.surface import Surface, pieces

THINNING = 4
"""Planes are sought on every fourth row and column: a few thousand points fix one well."""

PLANES = 4
"""How many planes are tried: enough for a table between two walls and the floor."""

GUESSES = 40
"""RANSAC guesses for each plane. One point with its normal is a guess, so a plane of a tenth of the view is found."""

THICKNESS = 0.004
"""Metres by which a real table, or the sensor's picture of it, departs from a plane, noise aside."""

SIGMAS = 2.5
"""Standard deviations of noise that cover 99 in 100 readings."""

ALIGNED = np.cos(np.radians(25))
"""Normals closer than this belong to one plane, or to parallel ones."""

LEAST_SHARE = 0.03
"""The part of all readings that a plane needs before it counts."""

LEAST_LENGTH = 0.35
"""Metres. A shorter plane is a face of a box, unless it fills the view."""

FILLING = 1 / 3
"""The share of the picture that a plane seen from close by takes."""

SCRAP = 0.2
"""A piece of a plane under this share of its largest piece is other furniture that happens to be level with it."""

UPWARD = np.sin(np.radians(15))
"""How far a normal must point up the picture. A wall's does not, unless the camera looks up."""

FACE_ON = np.cos(np.radians(30))
"""A plane this square to the camera is a wall, or a table seen from above. Depth cannot tell which."""

REACH = 0.05
"""Metres. A thing that rests on the support is seen to come at least this close to it."""

REACH_FACE_ON = 0.25
"""The same when the camera looks straight at the support, and so sees the tops of things without their sides."""

TABLE_HEIGHT = 0.25
"""Metres. A wide plane this far above a parallel one is furniture on the floor rather than a box on a table."""

TABLE_AREA = 0.12
"""Square metres of the smallest table."""


@dataclass(frozen=True)
class Support:
    """A bounded plane."""

    normal: Floats
    """The unit vector that points up from it."""
    camera_height: float
    points: Floats
    """A sample of what is seen of it."""

    def heights(self, points: Floats) -> Floats:
        """Metres above the plane."""
        return points @ self.normal + self.camera_height

    def plan(self, points: Floats) -> Floats:
        """Where points lie when seen from above: two coordinates in metres."""
        return points @ self._axes

    def rises(self, surface: Surface) -> Mask:
        """The cells that are above the plane by more than noise explains."""
        return surface.seen & (self.heights(surface.points) > plane_tolerance(surface.noise))

    def inset(self, points: Floats) -> Floats:
        """Metres from each of (N, 3) points, seen from above, to the nearest edge; negative beyond the edge."""
        corners = self._outline
        sides = np.roll(corners, -1, axis=0) - corners
        inward = np.stack([-sides[:, 1], sides[:, 0]]) / np.linalg.norm(sides, axis=1)
        return np.asarray((inward.T @ self.plan(points).T - np.sum(corners * inward.T, axis=1)[:, None]).min(axis=0))

    @property
    def face_on(self) -> bool:
        return bool(-self.normal[2] > FACE_ON)

    @property
    def reach(self) -> float:
        return REACH_FACE_ON if self.face_on else REACH

    @property
    def area(self) -> float:
        return cv2.contourArea(self._outline)

    @property
    def length(self) -> float:
        return max(cv2.minAreaRect(self._outline)[1])

    @cached_property
    def _axes(self) -> Floats:
        return np.linalg.svd(self.normal[None])[2][1:].T

    @cached_property
    def _outline(self) -> Floats:
        return np.asarray(cv2.convexHull(self.plan(self.points))[:, 0], np.float32)


def find_support(surface: Surface) -> Support | None:
    """The plane that things would stand on, taking the camera to be roughly upright or to look down."""
    coarse = surface.crop(np.s_[::THINNING, ::THINNING])
    planes = [
        plane
        for plane in _planes(coarse)
        if plane.length > LEAST_LENGTH or len(plane.points) > FILLING * coarse.seen.size
    ]
    level = [plane for plane in planes if -plane.normal[1] > UPWARD] or [plane for plane in planes if plane.face_on]
    if not level:
        return None
    widest = max(level, key=lambda plane: len(plane.points))
    tables = [
        plane
        for plane in level
        if plane.normal @ widest.normal > ALIGNED
        and np.median(widest.heights(plane.points)) > TABLE_HEIGHT
        and plane.area > TABLE_AREA
    ]
    return max(tables, key=lambda plane: len(plane.points), default=widest)


def plane_tolerance(noise: Floats) -> Floats:
    """Metres by which a reading of a plane may miss it."""
    return THICKNESS + SIGMAS * noise


def _planes(surface: Surface) -> list[Support]:
    """The largest planes in view, by RANSAC."""
    random = np.random.default_rng(0)
    free = surface.seen.copy()
    least = max(GUESSES, LEAST_SHARE * free.sum())
    planes: list[Support] = []
    for _ in range(PLANES):
        if free.sum() < least:
            break
        points, normals, tolerance = surface.points[free], surface.normals[free], plane_tolerance(surface.noise[free])
        guesses = random.choice(len(points), GUESSES)
        offsets = np.sum(normals[guesses] * points[guesses], axis=1, keepdims=True)
        votes = (np.abs(normals[guesses] @ points.T - offsets) < 2 * tolerance) & (
            normals[guesses] @ normals.T > ALIGNED
        )
        members = votes[np.count_nonzero(votes, axis=1).argmax()]
        for _ in range(3):
            if members.sum() < GUESSES:
                return planes
            normal, offset = _fit(points[members], tolerance[members])
            close = np.abs(points @ normal + offset) < tolerance
            members = close & (normals @ normal > ALIGNED)
        cells = np.zeros_like(free)
        cells[free] = members
        free[free] = ~close
        cells = _main_pieces(cells)
        if cells.sum() >= least:
            planes.append(Support(normal, offset, surface.points[cells]))
    return planes


def _fit(points: Floats, tolerance: Floats) -> tuple[Floats, float]:
    """The least-squares plane's normal on the camera's side, and its distance from the camera."""
    weights = 1 / tolerance
    centre = weights @ points / weights.sum()
    spread = (points - centre) * weights[:, None]
    normal = np.linalg.eigh(spread.T @ spread)[1][:, 0]
    offset = -float(normal @ centre)
    return (normal, offset) if offset > 0 else (-normal, -offset)


def _main_pieces(cells: Mask) -> Mask:
    labels = pieces(cells)
    sizes = np.bincount(labels[cells], minlength=1)
    return np.asarray(cells & (sizes[labels] >= SCRAP * sizes.max()))
