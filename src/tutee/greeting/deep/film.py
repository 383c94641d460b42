"""From scenes to the frames that the networks read, and from a place in those back to a person."""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from tutee.arrays import Array, Floats
from tutee.errors import BadInputError
from tutee.greeting.deep.design import Design
from tutee.greeting.place import box_of
from tutee.greeting.scene import Scene
from tutee.recordings.pictures import resized

STREAMS = ("grey", "depth")
NEAREST = 0.7
"""Metres. Depth is read as nearness, which is full at this distance and 0 where there is no reading."""

Film = tuple[Array, ...]
"""Frames, the oldest first. Each is uint8, shaped (stream, side, side), and shared by the films that hold it."""


class Films:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._frames: WeakKeyDictionary[Scene, Array] = WeakKeyDictionary()

    def of(self, earlier: Sequence[Scene], scene: Scene) -> Film:
        """Where the past is too short, its first frame is repeated."""
        if scene.grey is None:
            raise BadInputError("mdarqn and mdqn learn from pixels: give the scene grey=, and depth= if you have it")
        scenes = [scene, *(one for one in earlier if one.grey is not None)]
        times = (scene.time - self._design.gap * back for back in reversed(range(self._design.frames)))
        return tuple(self._frame(min(scenes, key=lambda one: abs(one.time - time))) for time in times)

    def _frame(self, scene: Scene) -> Array:
        if scene not in self._frames:
            depth = np.zeros((1, 1), np.float32) if scene.depth is None else scene.depth
            nearness = (255 * NEAREST / depth.clip(NEAREST) * (depth > 0)).astype(np.uint8)
            planes = (plane for plane in (scene.grey, nearness) if plane is not None)
            self._frames[scene] = np.stack([resized(plane, self._design.side, self._design.side) for plane in planes])
        return self._frames[scene]


def movement(film: Film) -> Floats:
    """How much each column of the picture changed, shaped (1, side)."""
    change = np.abs(np.diff(np.array(film, np.float32), axis=0)).sum(axis=(0, 1, 2))
    return np.asarray(np.convolve(change, np.hanning(len(change) // 6), "same")[None])


def peak(grid: Floats, size: Sequence[float]) -> tuple[float, float]:
    """The middle of a grid's highest cell, in pixels of the picture that it covers."""
    row, column = np.unravel_index(grid.argmax(), grid.shape)
    return float((column + 0.5) / grid.shape[1] * size[0]), float((row + 0.5) / grid.shape[0] * size[1])


def person_at(scene: Scene, x: float) -> int:
    """Whom the robot faces when it turns to that column of the picture."""
    boxes = [box_of(person, scene.size) for person in scene.people]
    return int(
        np.argmin([abs((box[0] + box[2]) / 2 - x) / math.sqrt(box[2] - box[0]) if box else math.inf for box in boxes])
    )
