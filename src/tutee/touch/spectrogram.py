"""Sound as levels in fixed bands, a hundred times a second, whatever its own rate."""

from functools import lru_cache

import numpy as np

from tutee.arrays import Floats

FRAME_RATE = 100.0
WINDOW = 0.032
"""Seconds."""
EDGES = 700 * (np.geomspace(1 + 80 / 700, 1 + 16_000 / 700, 65) - 1)
"""Of the 64 bands, in hertz and on the mel scale. Memories hold these bands, so they never change."""
USABLE = 0.46
"""The share of its rate up to which a recording is not dulled by the converter's filter."""
FLOOR = -150.0
"""Decibels of full scale: what digital silence is stored as."""
BATCH = 2048
"""Frames that are transformed at once."""

INAUDIBLE, QUIET = -85.0, -40.0
"""Decibels of full scale. Below the first is nothing; below the second, a steady sound is the room's own."""
STEADY = 5.0
"""Decibels by which the loudest moment of a room's noise exceeds its usual level."""
RUMBLE = 3
"""The lowest bands, whose level swings widely even in steady noise."""


def spectrogram(samples: Floats, rate: float) -> Floats:
    """Decibels of full scale, shaped (frames, bands). Bands that the rate cannot hold are left out."""
    from scipy import fft

    size = round(WINDOW * rate)
    padded = np.pad((samples - samples.mean()).astype(np.float32), (0, max(size - len(samples), 0)))
    starts = np.arange(0, len(padded) - size + 1, rate / FRAME_RATE).astype(int)
    frames, (window, bank) = np.lib.stride_tricks.sliding_window_view(padded, size), _filters(rate, size)
    powers = [
        np.abs(fft.rfft(frames[starts[first : first + BATCH]] * window, 2 * len(bank) - 2)) ** 2 @ bank
        for first in range(0, len(starts), BATCH)
    ]
    return decibels(np.concatenate(powers))


@lru_cache(8)
def _filters(rate: float, size: int) -> tuple[Floats, Floats]:
    """The window, and each frequency bin's share in each band."""
    window, length = np.hanning(size), 2 ** int(np.ceil(np.log2(size)))
    edges, bins = EDGES[EDGES <= USABLE * rate] * length / rate, np.arange(length // 2 + 1)[:, None]  # noqa: SIM300
    shares = (np.minimum(bins + 0.5, edges[1:]) - np.maximum(bins - 0.5, edges[:-1])).clip(0)
    return window.astype(np.float32), (2 * shares / (length * window @ window)).astype(np.float32)


def decibels(power: Floats) -> Floats:
    return np.asarray(10 * np.log10(np.maximum(power, 10 ** (FLOOR / 10))))


def power(levels: Floats) -> Floats:
    return np.asarray(np.exp(levels.astype(np.float64) * (np.log(10) / 10)))


def loudness(levels: Floats) -> Floats:
    """Decibels in each frame, over a twentieth of a second."""
    total = np.pad(power(levels[:, RUMBLE:]).sum(axis=1), 2, "edge")
    return decibels(np.convolve(total, np.full(5, 0.2), "valid"))


def is_silent(levels: Floats) -> bool:
    """Whether this is nothing, or only the steady noise of a room. A microphone may start with digital silence."""
    loud = loudness(levels)
    peak = float(loud.max())
    return peak < INAUDIBLE or (peak < QUIET and peak - float(np.quantile(loud[loud > FLOOR + 40], 0.25)) < STEADY)
