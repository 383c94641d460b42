"""Sound in any common form, brought to the one that the models read."""

from numbers import Real

import numpy as np
import soxr
from numpy.typing import ArrayLike

from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.pretrained.silero import RATE

RATES = (4_000, 768_000)
"""Samples a second. Below these speech is lost, and no sound card goes above."""
MOST_CHANNELS = 64
"""More than a microphone array has: such samples are transposed."""


def mono(samples: ArrayLike) -> Floats:
    """Float32 from -1 to 1, of integers or floats shaped (frames,) or (frames, channels)."""
    try:
        given = np.asarray(samples)
    except ValueError as error:
        raise BadInputError("samples are an array shaped (frames,) or (frames, channels)") from error
    if given.dtype.kind != "f" and given.dtype not in (np.uint8, np.int16, np.int32):
        raise BadInputError(f"samples are floats, int16, int32 or uint8, not {given.dtype.name}")
    if given.ndim not in (1, 2) or (given.ndim == 2 and not 0 < given.shape[1] <= MOST_CHANNELS):
        raise BadInputError(f"samples are shaped (frames,) or (frames, channels), not {given.shape}")
    if given.dtype.kind == "f":
        if not np.isfinite(given).all():
            raise BadInputError("some samples are not finite")
        scaled = given.clip(-1, 1).astype(np.float32)
    else:
        scaled = given.astype(np.float32) / 2 ** (8 * given.itemsize - 1) - (given.dtype.kind == "u")
    return np.asarray(scaled.mean(axis=1) if scaled.ndim == 2 else scaled, np.float32)


def checked_rate(rate: object) -> float:
    if not isinstance(rate, Real) or not RATES[0] <= float(rate) <= RATES[1]:
        raise BadInputError(f"a rate is from {RATES[0]} to {RATES[1]} samples a second, not {rate!r}")
    return float(rate)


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
