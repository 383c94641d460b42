"""Telling one person from another by the colours of their top. Nothing of it is stored."""

import cv2
import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.body.figure import ROW, Figure

SAMPLES = 16
"""Along each side of the torso."""
BINS = (8, 16, 16)
"""Of L, a and b. Lightness is coarse because it changes as a person moves under a lamp."""

_CORNERS = [ROW[name] for name in ("left_shoulder", "right_shoulder", "left_hip", "right_hip")]


def clothing(rgb: Pixels, figure: Figure) -> Floats:
    """A blurred colour histogram, which sums to 1, of what is in view between the shoulders and the hips."""
    down, across = (np.indices((SAMPLES, SAMPLES)).reshape(2, -1) + 0.5) / SAMPLES
    blend = np.column_stack([(1 - down) * (1 - across), (1 - down) * across, down * (1 - across), down * across])
    points = blend @ figure.pixels[_CORNERS, :2]
    inside = points.clip(0, np.subtract(rgb.shape[1::-1], 1))
    x, y = inside.astype(np.intp).T
    colours = cv2.cvtColor(rgb[y, x][None], cv2.COLOR_RGB2LAB)[0]
    weights = 1e-3 + (points == inside).all(axis=1)
    lightness, a, b = (_spread(colours[:, channel], bins) for channel, bins in enumerate(BINS))
    counts = np.einsum("nl,na->lan", lightness * weights[:, None], a) @ b
    return np.asarray(counts / counts.sum())


def likeness(one: Floats, other: Floats) -> float:
    """The Bhattacharyya coefficient: 1 for the same colours, and 0 for none in common."""
    return float(np.sqrt(one * other).sum())


def _spread(levels: Pixels, bins: int) -> Floats:
    """Each level shared between its two nearest bins."""
    return np.asarray((1 - np.abs(levels[:, None] * ((bins - 1) / 255) - np.arange(bins))).clip(0))
