"""Made-up performances on a table: the published method learns the built-in actions from them."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from tutee.activities.demonstration import Demonstration
from tutee.activities.steps import Step
from tutee.activities.tracks import Tracks
from tutee.arrays import Floats

RATE = 30
SIZE = 0.06
"""Metres: of every object."""
EYE, FOCAL = np.array([0, -0.62, 0.5]), 620.0
"""Where the camera is, which looks at the origin from the teacher's side, and its focal length at 640 x 480."""
_FORWARD = -EYE / np.linalg.norm(EYE)
_AXES = np.array([[1, 0, 0], np.cross(_FORWARD, [1, 0, 0]), _FORWARD])


def pictured(places: Floats) -> tuple[Floats, Floats]:
    """The pixel of each place, and the pixels that a metre spans there."""
    seen = (places - EYE) @ _AXES.T
    return np.asarray(FOCAL * seen[..., :2] / seen[..., 2:] + (319.5, 239.5)), FOCAL / seen[..., 2]


class Stage:
    """Objects at (across, away) in metres, and what is done with them. `steps` says what that was."""

    def __init__(self, places: dict[str, tuple[float, float]], seed: int = 0, pace: float = 1.0) -> None:
        self.names, self.pace, self._draw = list(places), pace, np.random.default_rng(seed)
        self.places, self.visible = [np.array([(*at, 0.0) for at in places.values()])], [np.ones(len(places), bool)]
        self.steps: list[Step] = []

    def at(self, name: str) -> Floats:
        return np.array(self.places[-1][self.names.index(name)])

    def rest(self, seconds: float = 0.8) -> Self:
        self.places += self.places[-1:] * round(seconds * RATE)
        self.visible += self.visible[-1:] * round(seconds * RATE)
        return self

    def move(self, action: str, name: str, by: ArrayLike, seconds: float = 0.9, swing: ArrayLike = (0, 0, 0)) -> Self:
        """By so many metres, while it swings round its way, `swing` metres along each axis."""
        count = max(round(seconds * RATE / self.pace * self._draw.uniform(0.85, 1.2)), 2)
        shares, start, began = np.linspace(0, 1, count + 1)[1:, None], self.places[-1], len(self.places) - 1
        turns = 2 * np.pi * round(1.5 * seconds) * shares
        path = (3 - 2 * shares) * shares**2 * np.asarray(by) + np.hstack(
            [np.sin(turns), np.cos(turns) - 1, np.sin(turns)]
        ) * np.asarray(swing)
        self.places += [start + np.outer(np.array(self.names) == name, offset) for offset in path]
        self.visible += self.visible[-1:] * count
        self.steps.append(Step(began / RATE, (began + count) / RATE, action, (name,)))
        return self

    def hide(self, name: str, seconds: float = 2.5) -> Self:
        for action, rest in (("hide", seconds), ("reveal", 0.8)):
            now = len(self.places) / RATE
            self.steps.append(Step(now - 0.4, now + 0.4, action, (name,)))
            self.places.append(self.places[-1])
            self.visible.append(self.visible[-1] ^ (np.array(self.names) == name))
            self.rest(rest)
        return self

    def pour(self, name: str, into: str) -> Self:
        way = self.at(into) - self.at(name) + (0, 0, self._draw.uniform(0.13, 0.17))
        self.move("lift", name, way).move("pour", name, (0, 0, 0), 1.2)
        return self.move("place", name, -way + (*self._draw.normal(0, 0.004, 2), 0)).rest()

    def demonstration(self, *, solid: bool = True, jitter: float = 0.0005) -> Demonstration:
        """In metres, or as the camera sees it."""
        places = np.array(self.places)
        places = places + self._draw.normal(0, jitter, places.shape)
        rows = np.full((*places.shape[:2], 6), SIZE)
        rows[..., 0], rows[..., 1:4] = np.arange(len(places))[:, None] / RATE, places
        if not solid:
            rows[..., 1:3], spans = pictured(places)
            rows[..., 3], rows[..., 4:] = np.nan, SIZE * spans[..., None]
        rows[~np.array(self.visible), 1] = np.nan
        return Demonstration.of(Tracks.of(self.names * len(places), rows))
