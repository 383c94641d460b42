"""A verdict that follows the frames closely but does not flicker."""

import math
from collections import deque

from tutee.arrays import Floats
from tutee.learning.method import Opinion
from tutee.learning.model import Model
from tutee.learning.taught import Features

FADE = 0.1
"""Seconds in which a frame's vote falls by e."""
ONE_FRAME = 0.4
"""The most that one frame counts, so that it takes two to change the answer."""
STALE = 0.9
"""Seconds after which earlier frames have no say."""
ODD_FRAMES = 5
"""Strangeness is the median of at most this many frames, from the last `ODD_SECONDS`, but of three at least."""
ODD_SECONDS = 0.25


class Smoother:
    def __init__(self) -> None:
        self._model: Model | None = None
        self._chances: Floats
        self._recent: deque[tuple[float, float]] = deque(maxlen=ODD_FRAMES)

    def update(self, model: Model, query: Features, opinion: Opinion, time: float) -> tuple[Floats, float]:
        """Each label's chance, and the strangeness."""
        chances, recent = model.chances(opinion), self._recent
        if model is self._model and 0 <= (step := time - recent[-1][0]) < STALE:
            chances = self._chances + min(1 - math.exp(-max(step, 0.01) / FADE), ONE_FRAME) * (chances - self._chances)
        else:
            recent.clear()
        self._model, self._chances = model, chances
        recent.append((time, model.strangeness(query, opinion, int(chances.argmax()))))
        while len(recent) > 3 and time - recent[0][0] > ODD_SECONDS:
            recent.popleft()
        return chances, sorted([strangeness for _, strangeness in recent])[(len(recent) - 1) // 2]
