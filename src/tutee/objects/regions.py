"""Regions of a grid of patches: parting them by normalised cuts (Shi and Malik 2000), and outlining them in pixels."""

import cv2
import numpy as np
from scipy import ndimage
from scipy.linalg import eigh
from scipy.spatial.distance import cdist

from tutee.arrays import Array, Floats, Ints, Mask, Pixels
from tutee.pretrained.dinov2 import PATCH

REACH = 1.5
"""Patches. Only neighbours are linked, because the two ends of one object can differ more than two objects do."""
LIKENESS = 0.1
"""Cosine distance over which a link weakens by a factor of e. Neighbours on one object are about this far apart."""
NOTCH = 0.05
"""Share of a shape's convex hull that a cut must shed to be e times cheaper. Two objects meet in notches."""
FEWEST_PATCHES = 6
"""A smaller part is a cap or a handle."""
SMALLEST_BLOB = 3
"""Patches. A thing that stands alone may be smaller than a part; one or two patches are noise."""
DIRECTIONS = 3
"""Eigenvectors tried. The first often just halves a long object."""
SPILL = 0.6
"""Patches. An object colours the vectors of its neighbours about this far beyond its outline."""
SLACK = 0.2
"""Patches. How far an outline may be from where patches or colours put it."""
CORE = 0.7
"""Share of a thin object's half-width beyond which it is surely the object, however far patches spill."""
CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


def split(patches: Floats, blob: Mask, dearest: float) -> list[Mask]:
    """The objects in one blob of a grid of unit vectors, each as a mask of that grid.

    `dearest` is the most that a normalised cut through a convex blob may cost, from 0 to 2. Raise it for more parts.
    """
    places, vectors = np.argwhere(blob), patches[blob]
    if len(places) < 2 * FEWEST_PATCHES:
        return [blob]
    links = np.exp((vectors @ vectors.T - 1) / LIKENESS) * (cdist(places, places) <= REACH)
    np.fill_diagonal(links, 0)
    cost, side = min(
        ((cost * _notch_discount(places, side), side) for cost, side in _cuts(links)), key=lambda cut: cut[0]
    )
    if cost > dearest:
        return [blob]
    part = np.zeros_like(blob)
    part[blob] = side
    return split(patches, part, dearest) + split(patches, blob & ~part, dearest)


def _cuts(links: Floats) -> list[tuple[float, Mask]]:
    """The cheapest cut along each of the graph's smoothest eigenvectors: its cost, and the patches on one side."""
    count, degrees = len(links), links.sum(axis=1) + 1e-9
    scale = degrees**-0.5
    _, directions = eigh(links * np.outer(scale, scale), subset_by_index=(count - 1 - DIRECTIONS, count - 2))
    sizes = np.arange(FEWEST_PATCHES, count - FEWEST_PATCHES + 1)
    cuts = []
    for direction in directions.T:
        order = np.argsort(direction * scale)
        volume = degrees[order].cumsum()[sizes - 1]
        within = 2 * np.tril(links[np.ix_(order, order)]).sum(axis=1).cumsum()[sizes - 1]
        costs = (volume - within) * (1 / volume + 1 / (degrees.sum() - volume))
        cuts.append((float(costs.min()), np.argsort(order) < sizes[costs.argmin()]))
    return cuts


def _notch_discount(places: Ints, side: Mask) -> float:
    shed = 1 - (_hull_area(places[side]) + _hull_area(places[~side])) / _hull_area(places)
    return float(np.exp(-shed / NOTCH))


def _hull_area(places: Ints) -> float:
    return cv2.contourArea(cv2.convexHull((places[:, None] + CORNERS).reshape(-1, 2).astype(np.int32)))


def blobs_of(mask: Mask) -> list[Mask]:
    labels, count = ndimage.label(mask)
    return [blob for label in range(count) if (blob := labels == label + 1).sum() >= SMALLEST_BLOB]


def seeds_of(picture: Pixels, parts: list[Mask]) -> Ints:
    """For each pixel: 1 if surely in none of the parts, 2 and up if surely in one, and 0 if in doubt."""
    seeds = np.zeros(picture.shape[:2], np.int32)
    outside = np.ones(seeds.shape, bool)
    for label, part in enumerate(parts, 2):
        inside = stretched(part, seeds) > 0
        depth = inwardness(inside)
        seeds[depth > min(SPILL, CORE * depth.max())] = label
        outside &= ~inside
    seeds[inwardness(outside) > SLACK] = 1
    return seeds


def inwardness(mask: Mask) -> Floats:
    """How far inside the mask each pixel is, in patches."""
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3) / PATCH)


def flooded(picture: Pixels, seeds: Ints) -> Ints:
    """Grow the seeds until they meet at the picture's edges. The surroundings become 0, and the parts 1 and up."""
    return np.asarray(cv2.watershed(picture, seeds) - 1).clip(0)


def stretched(labels: Array, like: Array) -> Ints:
    """Labels below 256 at the size of `like`, without blending them."""
    size = (like.shape[1], like.shape[0])
    return np.asarray(cv2.resize(labels.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT), np.uint8)
