"""Cutting the sound of one shake, knock or drop out of a microphone's stream."""

from collections import deque

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Floats
from tutee.recordings.audio import mono

FRAME = 0.02
"""Seconds over which loudness is taken."""
LOUDER, FAINTEST = 4.0, 0.002
"""A sound stands out at this many times the room's level, and at least at this share of full scale."""
RISE = 1.003
"""By this factor a frame the room's level may rise, so that a fan is the room after some seconds. It falls at once."""
BEFORE, PAUSE, LONGEST = 0.1, 0.6, 4.0
"""Seconds: that are kept before a sound; of quiet that end it; and after which it is cut in any case."""
SHORTEST = 0.1
"""Seconds of loud frames. A click of the mouse has fewer."""
VOICED = 0.4
"""The share of a sound during which someone spoke, from which it is their speech."""


class Bursts:
    def __init__(self) -> None:
        self._room, self._rate = np.inf, 0
        self.drop()

    def drop(self) -> None:
        """Forget the sound that is under way."""
        self._rest: Floats = np.zeros(0, np.float32)
        self._frames: deque[Floats] = deque()
        self._loud = self._quiet = self._voiced = 0

    def feed(self, samples: ArrayLike | None, rate: int, *, voiced: bool) -> tuple[Floats, int] | None:
        """The sound that ended in these samples, with its rate. None for samples ends the stream."""
        if samples is None:
            return self._cut()
        if rate != self._rate:
            self._rate = rate
            self.drop()
        sound, size, found = np.concatenate([self._rest, mono(samples)]), round(FRAME * rate), None
        whole = len(sound) - len(sound) % size
        for frame in sound[:whole].reshape(-1, size):
            found = self._add(frame, voiced) or found
        self._rest = sound[whole:]
        return found

    def _add(self, frame: Floats, voiced: bool) -> tuple[Floats, int] | None:
        level = float(frame.std())
        if level:  # A microphone gives exact zeros while it starts, which say nothing of the room.
            self._room = min(self._room * RISE, max(level, FAINTEST / LOUDER))
        loud = level > LOUDER * self._room
        self._frames.append(frame)
        self._loud, self._quiet = self._loud + loud, 0 if loud else self._quiet + 1
        self._voiced += voiced and self._loud > 0
        if not self._loud and len(self._frames) > BEFORE / FRAME:
            self._frames.popleft()
        over = self._quiet >= PAUSE / FRAME or len(self._frames) >= LONGEST / FRAME
        return self._cut() if self._loud and over else None

    def _cut(self) -> tuple[Floats, int] | None:
        frames, real = self._frames, self._loud >= SHORTEST / FRAME and self._voiced < VOICED * len(self._frames)
        self.drop()
        return (np.concatenate(frames), self._rate) if real else None
