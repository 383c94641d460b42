"""Cleaning and resampling a signal that is shaped (time, channel)."""

from functools import lru_cache

import numpy as np

from tutee.arrays import Floats
from tutee.touch.spectrogram import USABLE, decibels

SPIKE = 6.0
"""How many times the usual change nearby a sample must stand out from its neighbours' median, to be an outlier."""
NEARBY = 31
"""Samples over which the usual change is taken."""
OCTAVES = 2.0 ** np.arange(1, 11)
"""Hertz: the edges of the bands in which vibration is measured."""
RANGE = 1e-10
"""Vibration with less than this share of the signal's power is rounding."""


def without_outliers(values: Floats) -> Floats:
    """A Hampel filter: a lone wild sample becomes the median of the five round it. Steps and impacts stay."""
    from scipy import ndimage

    if len(values) < NEARBY:
        return values
    channels = np.ascontiguousarray(values.T)
    medians = np.array([ndimage.median_filter(channel, 5, mode="mirror") for channel in channels])
    changes = np.abs(np.diff(medians, prepend=medians[:, :1]))
    off = np.abs(channels - medians)
    usual = np.maximum(ndimage.uniform_filter1d(changes, NEARBY), np.quantile(off, 0.8, axis=1, keepdims=True))
    return np.asarray(np.where(off > SPIKE * usual, medians, channels).T)


def binned(values: Floats, steps: int) -> Floats:
    """The mean in each of so many equal stretches of time."""
    if len(values) == steps:
        return values
    if len(values) * steps <= 2**14:
        return np.asarray(_shares(len(values), steps) @ values, np.float32)
    sums = np.cumsum(np.concatenate([np.zeros_like(values[:1]), values]), axis=0, dtype=float)
    edges = np.linspace(0, len(values), steps + 1)
    whole = np.minimum(edges.astype(int), len(values) - 1)
    at_edges = sums[whole] + (edges - whole)[:, None] * values[whole]
    return np.asarray(np.diff(at_edges, axis=0) * steps / len(values), np.float32)


@lru_cache(256)
def _shares(length: int, steps: int) -> Floats:
    edges, samples = np.linspace(0, length, steps + 1)[:, None], np.arange(length)
    return np.asarray((np.minimum(samples + 1, edges[1:]) - np.maximum(samples, edges[:-1])).clip(0) * steps / length)


def vibration(values: Floats, rate: float) -> Floats:
    """Decibels shaped (octaves, channels), for the octaves that the rate holds."""
    from scipy import fft

    edges = OCTAVES[OCTAVES <= USABLE * rate]  # noqa: SIM300
    energies = fft.dct(values.astype(float), axis=0, norm="ortho") ** 2 / len(values)
    below = np.cumsum(energies[1:], axis=0)[(edges * 2 * len(values) / rate - 1).astype(int).clip(0)]
    return decibels(np.diff(below, axis=0) + RANGE * energies.sum()).astype(np.float32)
