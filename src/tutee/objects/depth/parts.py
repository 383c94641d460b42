"""Patches as parts of objects, and the evidence that two of them belong to one solid."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from tutee.arrays import Floats, Ints, Mask
from tutee.objects.depth.surface import NEIGHBOURS, Surface

SAMPLES = 64
"""Points that stand for a part when it is compared with another."""

DENT = 0.002
"""Metres, besides noise, by which a convex object such as a used carton departs from convex."""

NORMAL_ERROR = np.sin(np.radians(10))
"""How far off a measured normal may be."""

PARALLEL = np.cos(np.radians(15))
"""Normals closer than this may be of one plane, or of one line along a cylinder."""

LEVEL = 0.5
"""Likely errors within which two points are in one plane. It is strict, because neighbours often stand in a row."""

SAG = 4
"""Dents by which the surface must lie behind a chord before the space counts as empty."""

CHORD_STEPS = np.linspace(0, 1, 24)[:, None]
"""Where a chord between two parts is checked against the depth image."""


@dataclass(frozen=True, eq=False)
class Part:
    """One smooth patch."""

    cells: Ints
    """Flat indices into the surface's grid."""
    area: float
    """Square metres, as seen from the camera."""
    sampled: Ints
    """The cells, all from the patch's core, that `points` and `normals` are of."""
    points: Floats
    normals: Floats
    noise: float

    def elevations(self, other: "Part") -> tuple[Floats, Floats]:
        """For each pair of samples, how far each is in front of the other's tangent plane, in likely errors."""
        error = DENT + max(self.noise, other.noise) + NORMAL_ERROR * cdist(self.points, other.points)
        return self._heights(other) / error, other._heights(self).T / error

    def concavity(self, other: "Part") -> float:
        """The share of point pairs that cannot be on one convex solid, which lies behind all its tangent planes."""
        return float(np.mean(np.maximum(*self.elevations(other)) > 1))

    def alignment(self, other: "Part") -> float:
        """The share of samples that continue the other part's plane or cylinder, on the side where it is higher."""
        matches = self.normals @ other.normals.T > PARALLEL
        if not matches.any():
            return 0.0
        matches &= np.abs(self.elevations(other)).max(axis=0) < LEVEL
        return float(max(matches.any(axis=0).mean(), matches.any(axis=1).mean()))

    def daylight(self, other: "Part", surface: Surface) -> float:
        """The share of chords to `other` that cross space which the camera sees to be empty."""
        shuffled = np.random.default_rng(0).permutation(other.sampled)
        start, end = (
            np.stack([*np.unravel_index(cells, surface.seen.shape), 1 / surface.depth.ravel()[cells]])[:, None]
            for cells in (self.sampled, shuffled)
        )
        rows, columns, inverse = start + CHORD_STEPS * (end - start)
        behind = surface.depth[np.rint(rows).astype(int), np.rint(columns).astype(int)] - 1 / inverse
        return float(np.mean((behind > SAG * (DENT + self.noise)).any(axis=0)))

    def distance(self, other: "Part") -> float:
        """Metres between the nearest samples."""
        return float(cdist(self.points, other.points).min())

    def _heights(self, other: "Part") -> Floats:
        return np.asarray(self.normals @ other.points.T - np.vecdot(self.normals, self.points)[:, None])


def find_parts(surface: Surface, patches: Ints, cores: Mask) -> list[Part]:
    """A part for each patch, in the order of their numbers."""
    points, normals = surface.points.reshape(-1, 3), surface.normals.reshape(-1, 3)
    numbered = np.flatnonzero(patches)
    numbers = patches.ravel()[numbered]
    random = np.random.default_rng(0)
    parts = []
    for number in range(1, int(patches.max()) + 1):
        cells = numbered[numbers == number]
        sampled = np.resize(random.permutation(cells[cores.ravel()[cells]]), SAMPLES)
        area, noise = float(surface.areas.ravel()[cells].sum()), float(surface.noise.flat[sampled].mean())
        parts.append(Part(cells, area, sampled, points[sampled], normals[sampled], noise))
    return parts


def find_seams(surface: Surface, patches: Ints, parts: list[Part]) -> list[tuple[Part, Part]]:
    """The pairs of parts that meet without a step in depth, the longest seam first."""
    lengths: Counter[tuple[int, int]] = Counter()
    for (a, b), link in zip(NEIGHBOURS, surface.links, strict=True):
        meet = link & (patches[a] != patches[b]) & (patches[a] > 0) & (patches[b] > 0)
        first, second = np.sort([patches[a][meet], patches[b][meet]], axis=0) - 1
        lengths.update(zip(first.tolist(), second.tolist(), strict=True))
    return [(parts[first], parts[second]) for (first, second), _ in lengths.most_common()]
