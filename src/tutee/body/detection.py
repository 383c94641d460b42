"""Where people may be. The detector looks for heads, and misses small ones unless it is shown a tile."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.body.window import Window
from tutee.pretrained.blazepose import DETECTOR_SIDE, proposals

LEAST_SCORE = 0.5
"""The makers' threshold on the detector."""
SAME_FACE = 0.3
"""The overlap, as intersection over union, from which two proposals are of one face."""
TILE_SIDES = (0.5, 0.3)
"""Shares of the picture's longer side."""
TILE_STEP = 0.7
"""At most, in sides: a head and shoulders that one tile cuts are whole in the next."""


class Detection(NamedTuple):
    score: float
    window: Window
    """Round the body."""
    face: Floats
    """x1, y1, x2, y2 in pixels. Its size is the tile's fifth, whatever the head's."""


def detections(rgb: Pixels, tile: Window | None = None, least_score: float = LEAST_SCORE) -> list[Detection]:
    """One pass of the detector over a tile or the whole picture. The surest come first."""
    height, width = rgb.shape[:2]
    tile = tile or Window(width / 2, height / 2, max(width, height))
    scores, faces, axes = proposals(tile.cut(rgb, DETECTOR_SIDE, cv2.BORDER_CONSTANT), least_score)
    found, left = [], np.ones(len(scores), bool)
    for best in np.argsort(-scores):
        if left[best]:
            same = left & (_overlaps(faces, faces[best]) > SAME_FACE)
            same[best] = True
            left &= ~same
            axis, face = (
                tile.placed(np.average(part[same], axis=0, weights=scores[same]).reshape(2, 2), DETECTOR_SIDE)
                for part in (axes, faces)
            )
            found.append(Detection(float(scores[best]), Window.round_body(axis), face.ravel()))
    return found


def tiles(height: int, width: int) -> list[list[Window]]:
    """Overlapping squares that cover a picture, at each zoom."""
    sides = [share * max(height, width) for share in TILE_SIDES]
    return [[Window(x, y, side) for y in _centres(height, side) for x in _centres(width, side)] for side in sides]


def _centres(length: int, side: float) -> list[float]:
    if length <= side:
        return [length / 2]
    return list(np.linspace(side / 2, length - side / 2, 1 + math.ceil((length - side) / (TILE_STEP * side))))


def _overlaps(boxes: Floats, box: Floats) -> Floats:
    shared = (np.minimum(boxes[:, 2:], box[2:]) - np.maximum(boxes[:, :2], box[:2])).clip(0).prod(axis=1)
    both = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1) + (box[2:] - box[:2]).prod() - shared
    return np.asarray(shared / np.maximum(both, 1e-9))
