"""The replay memory. It holds frames, so it lives in RAM and is no part of the robot's memory."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tutee.arrays import Array
from tutee.greeting.deep.film import Film


class Transition(NamedTuple):
    film: Film
    action: int
    reward: float
    following: Film
    goes_on: bool
    done: tuple[int, ...]
    """The actions before it, the latest first."""


class Replay:
    def __init__(self, capacity: int) -> None:
        self.transitions: deque[Transition] = deque(maxlen=capacity)

    def sample(self, count: int, random: np.random.Generator) -> list[Array]:
        """Each field of so many transitions."""
        chosen = [self.transitions[index] for index in random.integers(len(self.transitions), size=count)]
        return [np.array(field) for field in zip(*chosen, strict=True)]

    def arrays(self) -> dict[str, Array]:
        """With each frame once."""
        frames = {id(frame): frame for one in self.transitions for frame in one.film + one.following}
        rows = {key: row for row, key in enumerate(frames)}
        return {
            "frames": np.array(list(frames.values()), np.uint8),
            "films": np.array([[rows[id(frame)] for frame in one.film + one.following] for one in self.transitions]),
            "outcomes": np.array([(one.action, one.reward, one.goes_on, *one.done) for one in self.transitions]),
        }

    def restore(self, arrays: Mapping[str, Array]) -> None:
        frames = list(arrays["frames"])
        self.transitions.clear()
        for rows, (action, reward, goes_on, *done) in zip(arrays["films"], arrays["outcomes"].tolist(), strict=True):
            film, following = (tuple(frames[row] for row in half) for half in np.split(rows, 2))
            self.transitions.append(
                Transition(film, int(action), reward, following, bool(goes_on), tuple(map(int, done)))
            )
