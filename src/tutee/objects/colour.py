"""An object's colours, whatever the lamp."""

import cv2
import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.geometry import unit
from tutee.objects.cutout import Cutout
from tutee.recordings.pictures import resized

SIDE = 64
BINS = (24, 6, 3)
"""Hue, saturation, brightness."""
POWER = 0.3
"""Flattens the histogram, so that a small coloured label counts beside a large white face."""
STRONGEST_CAST = 1.35
"""How far a lamp may tilt one channel against the others. Beyond it, the colour is the object's own."""


def white_of(rgb: Pixels) -> Floats:
    """The colour of the lamp, from the palest pixels."""
    pixels = resized(rgb, SIDE, SIDE).reshape(-1, 3)
    paleness = pixels.min(axis=1)
    palest = pixels[paleness >= np.partition(paleness, -len(pixels) // 32)[-len(pixels) // 32]]
    white = palest.mean(axis=0, dtype=np.float32) + 1
    return np.asarray(np.maximum(white, white.max() / STRONGEST_CAST), np.float32)


def _blur(count: int, spread: float, *, ring: bool = False) -> Floats:
    gap = np.abs(np.arange(count)[:, None] - np.arange(count))
    weights = np.exp(-0.5 * ((np.minimum(gap, count - gap) if ring else gap) / spread) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


_BLUR = np.kron(np.kron(_blur(BINS[0], 0.5, ring=True), _blur(BINS[1], 0.45)), _blur(BINS[2], 0.45))


def histogram(cutout: Cutout, white: Floats) -> Floats:
    """A unit vector."""
    balanced = np.minimum(resized(cutout.rgb, SIDE, SIDE) * (0.92 / white), 1).astype(np.float32)
    hsv = cv2.cvtColor(balanced, cv2.COLOR_RGB2HSV).reshape(-1, 3) / (360, 1, 1)
    bins = np.ravel_multi_index(tuple((hsv * BINS).astype(np.intp).T), BINS, mode="clip")
    counts = np.bincount(bins, resized(cutout.share, SIDE, SIDE).ravel() ** 2, len(_BLUR)).astype(np.float32)
    return unit((counts @ _BLUR) ** POWER)
