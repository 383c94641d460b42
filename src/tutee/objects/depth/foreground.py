"""Things that stand clear of everything behind them, such as one held up to the camera."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree

from tutee.arrays import Floats, Mask
from tutee.objects.depth.sizes import LEAST_CELLS, LONGEST, is_visible, length
from tutee.objects.depth.support import Support
from tutee.objects.depth.surface import Surface, bounds, pieces

CLEARANCE = 0.05
"""Metres of depth that separate two bodies. Less is a fold or a ledge of one."""

MOST_BODIES = 12
"""Only this many of the largest bodies are looked at."""

HAND_DEPTH = 0.11
"""Metres from the front of a held thing to the wrist. What lies further back is arm."""

LONGEST_HELD = 0.45
"""Metres. The front of a person who holds nothing out is longer."""

LEAST_CLEAR = 0.6
"""The share of its outline along which a thing must stand clear. The arm or the picture's edge may take the rest."""

LONGEST_ALONE = 0.35
"""Metres. A longer body may be a forearm with something in its hand."""

ALL_CLEAR = 0.97
"""The share of its outline along which a body with no arm stands clear."""

MOST_HIDDEN = 0.15
"""The share of its outline that something nearer may hide, if a thing is to be seen not to rest on anything."""

HIDDEN_BASE = 0.15
"""Metres. With no arm in sight, a thing this near to one on the table is taken to lie on it and to hide the contact."""

THINNING = 3
"""Every third point is enough to tell what is under a thing."""

FARTHEST = 2.5
"""Metres. Nobody shows a thing from further away, and little of it would be seen."""


@dataclass(frozen=True)
class Figure:
    """A thing that stands clear of its background."""

    cells: Mask
    body: Mask
    """The thing with all that hangs on it: the hand, the arm and perhaps the person."""


def figures(surface: Surface, support: Support | None) -> Iterator[Figure]:
    """What stands clear in front of the background without resting on the support, the nearest first."""
    loose = surface.seen if support is None else support.rises(surface)
    for body in _bodies(surface, loose):
        cells = body if _is_alone(surface, body) else _front(surface, body)
        if not is_visible(surface, cells) or length(surface.points[cells]) > LONGEST_HELD:
            continue
        clear, hidden = _outline(surface, cells)
        figure = Figure(cells, body)
        if clear > LEAST_CLEAR and (support is None or (hidden < MOST_HIDDEN and _is_lifted(figure, surface, support))):
            yield figure


def _is_alone(surface: Surface, body: Mask) -> bool:
    """Whether a body is small and clear all round, so that there is no arm to cut off."""
    return length(surface.points[body]) < LONGEST_ALONE and _outline(surface, body)[0] > ALL_CLEAR


def _bodies(surface: Surface, cells: Mask) -> list[Mask]:
    labels = surface.bodies(cells & (surface.depth < FARTHEST), CLEARANCE)
    sizes = np.bincount(labels[labels > 0])
    largest = [labels == number for number in np.argsort(-sizes)[:MOST_BODIES] if sizes[number] >= LEAST_CELLS]
    return sorted((body for body in largest if is_visible(surface, body)), key=lambda body: _nearest(surface, body))


def _nearest(surface: Surface, body: Mask) -> float:
    """The depth of a body's front, a few stray readings aside."""
    return float(np.partition(surface.depth[body], LEAST_CELLS // 2)[LEAST_CELLS // 2])


def _front(surface: Surface, body: Mask) -> Mask:
    """The largest piece of a body that is within a hand's depth of its front."""
    slab = body & (surface.depth < _nearest(surface, body) + HAND_DEPTH)
    labels = pieces(slab)
    return np.asarray(labels == np.bincount(labels[slab]).argmax())


def _outline(surface: Surface, cells: Mask) -> tuple[float, float]:
    """The shares of the cells around a thing that are well behind it, and well in front of it.

    No reading counts as behind: it is the sensor's shadow, or a background out of range.
    """
    nearby = bounds(cells, margin=2)
    surface, cells = surface.crop(nearby), cells[nearby]
    window = np.ones((5, 5), np.uint8)
    own = cv2.dilate(np.pad(surface.depth * cells, 2), window)
    ring = (own > 0) & (cv2.dilate(np.pad(cells, 2).astype(np.uint8), window[1:-1, 1:-1]) == 0)
    around = np.pad(np.where(surface.seen, surface.depth, np.inf), 2, constant_values=np.nan)
    steps = around[ring] - own[ring]
    return float(np.mean(steps > CLEARANCE)), float(np.mean(steps < -CLEARANCE))


def _is_lifted(figure: Figure, surface: Surface, support: Support) -> bool:
    """Whether a thing is in the air, over the support or on the camera's side of it. A chair beyond it is neither."""
    thing = surface.points[figure.cells]
    if np.median(thing[:, 2]) > np.median(support.points[:, 2]) and np.median(support.inset(thing)) < 0:
        return False
    low = support.heights(surface.points) < support.reach
    if support.face_on:  # it may be the chest of the person, and then the arm leads straight back to it
        return not (low & figure.cells).any()
    armless = length(surface.points[figure.body]) < LONGEST
    if (low & (figure.body if armless else figure.cells)).any():
        return False
    return not _is_propped(thing, surface, support, HIDDEN_BASE if armless else CLEARANCE)


def _is_propped(thing: Floats, surface: Surface, support: Support, radius: float) -> bool:
    """Whether something within `radius` of a thing's footprint rises from the support nearly to its underside."""
    others = surface.points[support.rises(surface)][::THINNING]
    distances = KDTree(support.plan(thing[::THINNING])).query(support.plan(others), distance_upper_bound=radius)[0]
    heights, underside = support.heights(others[np.isfinite(distances)]), support.heights(thing).min()
    standing, touching = heights < support.reach, (heights < underside) & (heights > underside - radius)
    return bool(min(standing.sum(), touching.sum()) >= LEAST_CELLS / THINNING)
