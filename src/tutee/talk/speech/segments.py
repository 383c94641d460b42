"""Cutting a stream of sound at its pauses."""

from collections import deque
from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats
from tutee.pretrained.silero import FRAME, RATE, VoiceDetector
from tutee.pretrained.whisper import WINDOW

STEP = FRAME / RATE
"""Seconds in a frame."""
BEGINS, GOES_ON = 0.5, 0.35
"""The chances of speech at which it begins, and goes on. The detector's makers' values."""
PAUSE = 0.6
"""Seconds of quiet that end an utterance. People stop for less between the words of a sentence."""
SHORTEST = 0.09
"""Seconds of speech below which a sound is a click or a knock."""
MARGIN = 0.3
"""Seconds kept on each side, because the detector misses soft consonants."""
LONGEST = WINDOW
"""Seconds of an utterance that can be recognised."""


class Segment(NamedTuple):
    samples: Floats | None
    """None if it was longer than `LONGEST`."""
    start: float
    end: float


class Segmenter:
    def __init__(self) -> None:
        self.time = 0.0
        """Seconds of sound so far."""
        self._detector: VoiceDetector | None = None
        self._frames: deque[Floats] = deque(maxlen=round((MARGIN + LONGEST + PAUSE) / STEP) + 2)
        self._start: float | None = None
        self._end = self._voiced = 0.0

    @property
    def speaking(self) -> bool:
        return self._start is not None

    @property
    def quiet(self) -> float:
        """Seconds since the last speech."""
        return self.time - self._end

    def add(self, frame: Floats) -> Segment | None:
        """Take at most `FRAME` samples, and give the segment that ended with them."""
        self._detector = self._detector or VoiceDetector()
        chance = self._detector.chance(np.pad(frame, (0, FRAME - len(frame))))
        self._frames.append(frame)
        before, self.time = self.time, self.time + len(frame) / RATE
        if chance >= (GOES_ON if self.speaking else BEGINS):
            self._start = before if self._start is None else self._start
            self._end, self._voiced = self.time, self._voiced + STEP
        elif not self.speaking:
            while len(self._frames) * STEP > MARGIN + STEP:
                self._frames.popleft()
        elif self.quiet >= PAUSE:
            return self.cut()
        return None

    def cut(self) -> Segment | None:
        """End here. Nothing heard so far will be part of a later segment."""
        frames, start, voiced = list(self._frames), self._start, self._voiced
        self._frames.clear()
        self._detector, self._start, self._voiced = None, None, 0.0
        if start is None or voiced < SHORTEST:
            return None
        if self._end - start > LONGEST:
            return Segment(None, start, self._end)
        samples = np.concatenate(frames)
        return Segment(samples[: len(samples) - round(max(self.quiet - MARGIN, 0) * RATE)], start, self._end)
