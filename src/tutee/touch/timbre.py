"""What a sound is like, wherever in the recording it comes and however long it goes on."""

import numpy as np

from tutee.arrays import Floats
from tutee.touch.spectrogram import FLOOR, RUMBLE, decibels, loudness, power

ACTIVE = 18.0
"""Decibels below the loud moments within which a frame is part of the sound."""
DEPTH = 24.0
"""Decibels below the strongest band at which the spectrum is cut off: below lies the room, which changes."""
SKIRT = 6.0
"""Decibels a band by which each spreads into its neighbours, so that a note on the edge of two is no sudden change."""
LOUD_FRAMES = 10
"""The loud moments last at least so many frames, so that one click of a button does not set the level."""
LAGS = (1, 2, 4, 8)
"""Frames over which the change of level is measured: from a hiss, through a rattle, to single knocks."""
HEAD = 2 * len(LAGS)
"""Numbers before the spectrum."""
TEXTURE = 2.0
"""Their weight against one band."""
GAIN, TILT = 12.0, 1.5
"""Decibels by which the same sound may be louder, or brighter at the ends of the spectrum, another time."""


def timbre(levels: Floats) -> Floats:
    """In decibels: how the level changes from moment to moment, and then the spectrum from its lowest band up."""
    powers, loud = power(levels), loudness(levels)
    top = np.sort(loud)[-min(LOUD_FRAMES, len(loud))]
    heard = loud > FLOOR + 40
    quiet = float(np.quantile(loud[heard], 0.1)) if heard.any() else top
    active = loud >= max(top - ACTIVE, (top + quiet) / 2 if top - quiet > ACTIVE / 2 else -np.inf)
    pauses = heard & ~active & (loud < quiet + 3)
    spectrum = powers[active].mean(axis=0)
    if pauses.sum() >= LOUD_FRAMES:
        spectrum = (spectrum - powers[pauses].mean(axis=0)).clip(spectrum / 100)
    # Weighted by the spectrum, the envelope follows the bands that the sound is in.
    weights = np.sqrt(spectrum[RUMBLE:] / spectrum[RUMBLE:].max())
    envelope = powers[:, RUMBLE:] @ weights
    envelope = decibels(envelope + envelope[active].mean() * 10 ** (-ACTIVE / 10))
    texture = []
    for lag in LAGS:
        change = (envelope[lag:] - envelope[:-lag])[active[lag:] & active[:-lag]]
        rise, fall = (np.sqrt(np.sum(part**2) / max(len(part), 1)) for part in (change.clip(0), change.clip(None, 0)))
        texture += [TEXTURE * rise, TEXTURE * fall]
    bands = np.arange(len(spectrum))
    spectrum = spectrum @ 10 ** (-SKIRT * np.abs(bands[:, None] - bands) / 10)
    return np.concatenate([texture, decibels(spectrum + spectrum.max() * 10 ** (-DEPTH / 10))]).astype(np.float32)


def accidents(size: int) -> Floats:
    """How the first `size` numbers change with the distance to the microphone: one row a way."""
    spectrum = np.arange(size) >= HEAD
    return np.array([GAIN * spectrum, TILT * spectrum * np.linspace(-1, 1, size)])
