"""Where a person stands, from whatever the tracker gives."""

import math
from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.body.joints import INDEX
from tutee.greeting.scene import Person

FOCAL = 0.8
"""Picture widths, for the 64 degrees that a common webcam sees."""
HEIGHT, WIDTH, TRUNK, SHOULDERS = 1.7, 0.6, 0.5, 0.36
"""Metres, of an adult: their box, from shoulders to hips, and from shoulder to shoulder."""
UNKNOWN = (2.0, 0.0)
"""Where someone is taken to be when nothing says."""
FEWEST_PIXELS = 10
"""A flat skeleton that is smaller than this is in metres."""
EDGE = 0.01
"""Of the picture. A box that ends this near its edge is cut off."""

_SHOULDERS, _HIPS = ([INDEX[f"{side}_{joint}"] for side in ("left", "right")] for joint in ("shoulder", "hip"))


def box_of(person: Person, size: Sequence[float]) -> Sequence[float] | None:
    """Their own, or the one round a skeleton that is in the picture's pixels."""
    if person.box or (pixels := _pixels(person, size)) is None:
        return person.box
    return (*np.nanmin(pixels, axis=0).tolist(), *(np.nanmax(pixels, axis=0) + 1).tolist())


def place_of(person: Person, size: Sequence[float]) -> Sequence[float]:
    """Metres forward and left. Without a position they are judged from how large the person looks."""
    if person.position or not (box := box_of(person, size)):
        return person.position or UNKNOWN
    scale = _pixels_a_metre(person, box, size)
    return FOCAL * size[0] / scale, (size[0] - box[0] - box[2]) / 2 / scale


def _pixels(person: Person, size: Sequence[float]) -> Floats | None:
    if person.skeleton is None or np.isfinite(person.skeleton.joints[:, 2]).any():
        return None
    pixels = person.skeleton.joints[:, :2] * (1, -1)
    seen = pixels[np.isfinite(pixels[:, 0])]
    if not len(seen) or np.ptp(seen, axis=0).max() < FEWEST_PIXELS:
        return None
    return pixels if (np.abs(seen.mean(axis=0) / size - 0.5) < 0.5).all() else None


def _pixels_a_metre(person: Person, box: Sequence[float], size: Sequence[float]) -> float:
    whole = (box[3] - box[1]) / HEIGHT
    if box[1] > EDGE * size[1] and box[3] < (1 - EDGE) * size[1] and person.skeleton is None:
        return whole
    if person.skeleton is not None:
        joints = person.skeleton.joints
        spans = np.fmax.reduce(joints[:, :2]) - np.fmin.reduce(joints[:, :2])
        trunk = math.dist(joints[_SHOULDERS, :2].mean(axis=0), joints[_HIPS, :2].mean(axis=0)) / TRUNK
        units = trunk if trunk > 0 else math.dist(*joints[_SHOULDERS, :2]) / SHOULDERS
        if units > 0:
            zoom = (
                1
                if _pixels(person, size) is not None
                else math.hypot(box[2] - box[0], box[3] - box[1]) / math.hypot(*spans)
            )
            return max(units * zoom, whole)
    return max(whole, (box[2] - box[0]) / WIDTH)
