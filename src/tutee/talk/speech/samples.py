"""Sound at any rate, brought to the one that the models read."""

import numpy as np
import soxr

from tutee.arrays import Floats
from tutee.pretrained.silero import RATE


class Resampler:
    """Brings a stream to `RATE` with no seam between its chunks."""

    def __init__(self) -> None:
        self._rate: float = RATE
        self._stream: soxr.ResampleStream | None = None

    def convert(self, samples: Floats, rate: float) -> Floats:
        held = self.drain() if rate != self._rate else samples[:0]
        if rate != RATE:
            self._stream = self._stream or soxr.ResampleStream(rate, RATE, 1, quality="LQ")  # The least delay.
            samples = self._stream.resample_chunk(samples)
        self._rate = rate
        return np.concatenate([held, samples])

    def drain(self) -> Floats:
        """What the filter still holds."""
        stream, self._stream, nothing = self._stream, None, np.zeros(0, np.float32)
        return np.asarray(stream.resample_chunk(nothing, last=True)) if stream else nothing
