"""From a plain camera's frames to scenes, in which each person keeps their id."""

import math
from dataclasses import dataclass
from itertools import count
from typing import Any

import cv2
import numpy as np

from tutee.arrays import Array, Floats, Pixels
from tutee.body.clothing import clothing, likeness
from tutee.body.detection import tiles
from tutee.body.figure import ROW, Figure, figure_at
from tutee.body.search import MOST_PEOPLE, believable, people, unlit
from tutee.body.tracker import MEMORY, NEAR, SAME_CLOTHES, SAME_CLOTHES_ELSEWHERE
from tutee.greeting.history import ABSENT
from tutee.greeting.place import FOCAL
from tutee.greeting.scene import Person, Scene, finite
from tutee.recordings.pictures import read_picture, resized

SEARCH = 0.3
"""Seconds from one search for newcomers to the next. Between them, those who are known are only followed."""
BRIEFLY = 1.0
"""Seconds for which someone is still expected where they were."""
SAME_HEAD = 0.06
"""Window sides within which two figures' noses are one person's."""
SIDE = 256
"""Pixels along each side of a scene's grey and depth, which is more than any network reads."""

_TRUNK = [ROW[name] for name in ("left_shoulder", "right_shoulder", "left_hip", "right_hip")]


@dataclass(eq=False)
class _Known:
    id: int
    figure: Figure
    clothes: Floats
    time: float


class Onlooker:
    """For the successive frames of one camera. It follows up to four people, and knows one who returns by their top."""

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._ids, self._turns = count(1), count()
        self._last = self._searched = -math.inf
        self._shape: tuple[int, ...] = ()

    def see(self, frame: Any, time: float, depth: Array | None = None) -> Scene:
        """`depth`, in uint16 millimetres or float metres, shows the same view and gives the people's positions."""
        rgb, time = read_picture(frame, reduce=False)[0], finite(time, "a frame's time, in seconds,")
        afresh = not 0 <= time - self._last <= BRIEFLY or rgb.shape != self._shape
        self._known = [one for one in self._known if 0 <= time - one.time <= ABSENT and rgb.shape == self._shape]
        present = [] if unlit(rgb) else self._present(rgb, time, afresh)
        self._last, self._shape = time, rgb.shape
        metres = Scene(depth=depth).depth
        found = [
            Person(one.figure.skeleton, one.figure.box, _position(one.figure, rgb, metres), one.id) for one in present
        ]
        grey = resized(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), SIDE, SIDE)
        small = None if metres is None else cv2.resize(metres, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST)
        return Scene(found, rgb.shape[1::-1], grey, small, time)

    def _present(self, rgb: Pixels, time: float, afresh: bool) -> list[_Known]:
        present: list[_Known] = []
        followed = [] if afresh else [one for one in self._known if one.time == self._last]
        for one in followed:
            figure = figure_at(rgb, one.figure.window)
            if (
                believable(figure)
                and _is_new(figure, present)
                and _match(one, figure, clothes := clothing(rgb, figure), time) > 0
            ):
                present.append(_updated(one, figure, clothes, time))
        if afresh or len(present) < len(followed) or time - self._searched >= SEARCH:
            self._searched, near = time, tiles(*rgb.shape[:2])[0]
            for figure in people(rgb, [None, *(near if afresh else [near[next(self._turns) % len(near)]])]):
                if len(present) < MOST_PEOPLE and _is_new(figure, present):
                    present.append(self._recognised(figure, clothing(rgb, figure), time, present))
        return sorted(present, key=lambda one: one.id)

    def _recognised(self, figure: Figure, clothes: Floats, time: float, present: list[_Known]) -> _Known:
        matches = {one: _match(one, figure, clothes, time) for one in self._known if one not in present}
        if matches and max(matches.values()) > 0:
            return _updated(max(matches, key=matches.__getitem__), figure, clothes, time)
        self._known.append(_Known(next(self._ids), figure, clothes, time))
        return self._known[-1]


def _match(known: _Known, figure: Figure, clothes: Floats, time: float) -> float:
    """Positive if that is the same person, and the larger the surer."""
    expected = time - known.time <= BRIEFLY and known.figure.window.distance(figure.window) < NEAR
    return likeness(known.clothes, clothes) - (SAME_CLOTHES if expected else SAME_CLOTHES_ELSEWHERE)


def _updated(known: _Known, figure: Figure, clothes: Floats, time: float) -> _Known:
    known.figure, known.clothes, known.time = figure, MEMORY * known.clothes + (1 - MEMORY) * clothes, time
    return known


def _is_new(figure: Figure, present: list[_Known]) -> bool:
    nose = figure.pixels[ROW["nose"], :2]
    return all(math.dist(nose, one.figure.pixels[ROW["nose"], :2]) > SAME_HEAD * figure.window.side for one in present)


def _position(figure: Figure, rgb: Pixels, metres: Floats | None) -> tuple[float, float] | None:
    """From the depth of the middle of their trunk."""
    if metres is None:
        return None
    corners = figure.pixels[_TRUNK, :2] / rgb.shape[1::-1]
    points = (corners + corners.mean(axis=0)) / 2
    columns, rows = (points.clip(0, 0.999) * metres.shape[::-1]).astype(int).T
    if not (read := metres[rows, columns]).any():
        return None
    forward = float(np.median(read[read > 0]))
    return forward, forward * float(0.5 - points[:, 0].mean()) / FOCAL
