"""BlazePose (Bazarevsky et al. 2020, Apache-2.0): one model finds people, and another the 33 landmarks of one."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.pretrained.runtime import LiteModel, once, require_finite
from tutee.pretrained.sources import from_wheel
from tutee.pretrained.weights import Weights

DETECTOR_SIDE, LANDMARKER_SIDE = 224, 256
"""Pixels along the side of the square that each model reads."""
LANDMARKS = 33
PEAK_RADIUS, PEAK_HEIGHT = 3, 0.5
"""The cells of a heat map round a landmark that refine it, and the least heat at which they do. The makers' values."""

_ANCHORS = np.concatenate(
    [
        np.repeat((np.indices((cells, cells))[::-1].reshape(2, -1).T + 0.5) * DETECTOR_SIDE / cells, each, axis=0)
        for cells, each in ((28, 2), (14, 2), (7, 6))
    ]
)
_DETECTOR_FILE = "mediapipe/modules/pose_detection/pose_detection.tflite"
_LANDMARKER_FILE = "mediapipe/modules/pose_landmark/pose_landmark_full.tflite"


class Proposals(NamedTuple):
    """Several for each person, in pixels of the square."""

    scores: Floats
    faces: Floats
    """(n, 4): x1, y1, x2, y2. Centred on the face, but always a fifth of the square wide."""
    axes: Floats
    """(n, 2, 2): the middle of the hips, and the point above the head on the circle that holds the body."""


class Landmarks(NamedTuple):
    """In pixels of the square."""

    score: float
    """The chance that there is a person at all."""
    points: Floats
    """(33, 3), with z away from the camera."""
    world: Floats
    """(33, 3): metres from the middle of the hips, along the square's axes."""
    visibility: Floats
    """(33,): the chance that each is in the square and not hidden."""
    axis: Floats
    """(2, 2), as in `Proposals`."""
    silhouette: Floats
    """The log-odds that each pixel is the person's."""


def proposals(square: Pixels, least_score: float) -> Proposals:
    offsets, odds = _detector().run(square * np.float32(2 / 255) - 1)
    scores = _chance(odds[:, 0])
    kept = scores >= least_score
    pairs, anchors = offsets[kept].reshape(-1, 6, 2), _ANCHORS[kept]
    centres, halves = pairs[:, 0] + anchors, pairs[:, 1] / 2
    return Proposals(scores[kept], np.hstack([centres - halves, centres + halves]), pairs[:, 2:4] + anchors[:, None])


def landmarks(square: Pixels) -> Landmarks:
    """Of the person who stands upright with their hips in the middle of the square."""
    rows, score, silhouette, heat, world = _landmarker().run(square * np.float32(1 / 255))
    rows = rows.reshape(-1, 5).astype(np.float64)
    rows[:, :2] = _refined(rows[:, :2], heat)
    body, axis = rows[:LANDMARKS], rows[LANDMARKS : LANDMARKS + 2, :2]
    metres = world.reshape(-1, 3)[:LANDMARKS].astype(np.float64)
    return Landmarks(float(score[0]), body[:, :3], metres, _chance(body[:, 3:].min(axis=1)), axis, silhouette[..., 0])


def _refined(points: Floats, heat: Floats) -> Floats:
    """Each point moved to the centre of the heat round it."""
    cells = len(heat)
    own = np.floor(points * cells / LANDMARKER_SIDE).astype(np.intp)
    steps = np.indices((2 * PEAK_RADIUS + 1,) * 2).reshape(2, -1).T - PEAK_RADIUS
    around = own[:, None] + steps
    x, y = np.moveaxis(around.clip(0, cells - 1), 2, 0)
    weights = _chance(heat[y, x, np.arange(len(points))[:, None]]) * ((around >= 0) & (around < cells)).all(axis=2)
    centres = (around * weights[..., None]).sum(axis=1) / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    return np.where(weights.max(axis=1, keepdims=True) >= PEAK_HEIGHT, centres * LANDMARKER_SIDE / cells, points)


def _chance(odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


@once
def _detector() -> LiteModel:
    return LiteModel(DETECTOR.fetch())


@once
def _landmarker() -> LiteModel:
    return LiteModel(LANDMARKER.fetch())


def _make(file: str) -> bytes:
    return from_wheel(
        "mediapipe==0.10.21",
        "manylinux_2_28_x86_64",
        "3.12",
        "956eb1ebc275c629e61b085b2cab89c3a5b9e93bad1bb107348d98dafb5a4bb5",
        (_DETECTOR_FILE, _LANDMARKER_FILE),
    )[file]


def _try_out(side: int, path: Path) -> None:
    require_finite(*LiteModel(path).run(np.zeros((side, side, 3), np.float32)))


def _weights(name: str, file: str, side: int) -> Weights:
    return Weights(name, "poses, held objects", f"{name}-1.tflite", partial(_make, file), partial(_try_out, side))


DETECTOR = _weights("blazepose-detector", _DETECTOR_FILE, DETECTOR_SIDE)
LANDMARKER = _weights("blazepose-landmarks", _LANDMARKER_FILE, LANDMARKER_SIDE)
