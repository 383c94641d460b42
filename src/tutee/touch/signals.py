"""An exploration once it is checked: gaps closed, and sound turned into a spectrogram."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Array, Floats
from tutee.errors import BadInputError, NothingSeenError
from tutee.recordings import audio
from tutee.touch import spectrogram
from tutee.touch.exploration import Exploration

MOST_VALUES, MOST_CHANNELS = 2**25, 1024
"""In one signal: five minutes of stereo sound at 48 kHz."""
LARGEST = 1e15
"""No measurement is larger, and squares of this still fit the arithmetic."""
SOUND_NAME = re.compile(r"audio|sound|microphone|(?<![a-z])mic(?![a-z])")
STATIC_NAME = re.compile(r"torque|force|effort|pressure|position|angle|current")
SOUND_RATE = 8000.0
"""From this rate, one or two channels are sound under any name but those, whose steady part matters."""
GAP, GAP_SAMPLES, MOST_MISSING = 0.1, 2, 0.25
"""A gap of up to so many seconds or samples is bridged, unless more than this share of a channel is missing."""
SILENCE = "I can't hear anything."


class Signal(NamedTuple):
    name: str
    """Behaviour and modality: "lift/torque"."""
    values: Floats
    """(time, channel); of sound, the spectrogram."""
    rate: float | None
    sound: bool = False

    @property
    def channels(self) -> int:
        """0 for sound, whose channels are mixed, and negative for a single row of features."""
        steps, count = self.values.shape
        return 0 if self.sound else -count if steps == 1 and self.rate is None else count


@dataclass(frozen=True, eq=False)
class Felt:
    """The example of touch."""

    signals: tuple[Signal, ...]
    """Sorted by name."""

    @property
    def behaviours(self) -> frozenset[str]:
        return frozenset(behaviour_of(signal.name) for signal in self.signals)

    def __or__(self, later: "Felt") -> "Felt":
        signals = {signal.name: signal for signal in (*self.signals, *later.signals)}
        return Felt(tuple(signals[name] for name in sorted(signals)))


def behaviour_of(name: str) -> str:
    return name.partition("/")[0]


def modality_of(name: str) -> str:
    return name.partition("/")[2]


def checked(exploration: Exploration) -> Felt:
    given = {
        f"{behaviour}/{modality}": (values, exploration.rate(behaviour, modality))
        for behaviour, own in exploration.signals.items()
        for modality, values in own.items()
    }
    signals = tuple(_signal(name, *given[name]) for name in sorted(given))
    if not signals:
        raise NothingSeenError("I can't feel anything: the exploration has no signals.")
    if all(signal.sound and spectrogram.is_silent(signal.values) for signal in signals):
        raise NothingSeenError(SILENCE)
    return Felt(signals)


def _signal(name: str, given: ArrayLike, rate: float | None) -> Signal:
    values = _numbers(name, given, rate)
    if rate is None or not _is_sound(modality_of(name), rate, values.shape[1]):
        return Signal(name, _whole(name, values, rate), rate)
    if values.shape[1] > audio.MOST_CHANNELS:
        raise BadInputError(f"{name} is shaped {values.shape}, not (time, channel)")
    if values.dtype.kind == "i" and -(2**15) <= int(values.min()) <= int(values.max()) < 2**15:
        values = values.astype(np.int16)  # Sixteen bits in a wider type, as from a list.
    scaled = values.dtype in (np.uint8, np.int16, np.int32)
    samples = audio.mono(values) if scaled else _whole(name, values, rate).mean(axis=1)
    return Signal(name, spectrogram.spectrogram(samples, rate).astype(np.float16), spectrogram.FRAME_RATE, True)


def _is_sound(modality: str, rate: float, channels: int) -> bool:
    if SOUND_NAME.search(modality):
        return rate >= audio.RATES[0]
    return rate >= SOUND_RATE and channels <= 2 and not STATIC_NAME.search(modality)


def _numbers(name: str, given: ArrayLike, rate: float | None) -> Array:
    """Two axes. A short row of features without a rate is one moment, and any other row is one channel."""
    try:
        values = np.asarray(given)
        values = values.astype(float) if values.dtype.kind == "O" else values
    except (TypeError, ValueError):
        raise BadInputError(f"{name} is not an array of numbers shaped (time, channel)") from None
    if values.dtype.kind not in "biuf" or values.ndim > 2:
        raise BadInputError(f"{name} is {values.dtype.name} shaped {values.shape}, not numbers shaped (time, channel)")
    if not values.size:
        raise NothingSeenError(f"{name} is empty")
    if values.size > MOST_VALUES:
        raise BadInputError(f"{name} has {values.size} values, and the most is {MOST_VALUES}")
    if values.ndim < 2:
        values = values.reshape((1, -1) if rate is None and values.size <= MOST_CHANNELS else (-1, 1))
    if values.shape[1] > MOST_CHANNELS:
        raise BadInputError(f"{name} has {values.shape[1]} channels, and the most is {MOST_CHANNELS}: is time first?")
    return values


def _whole(name: str, given: Array, rate: float | None) -> Floats:
    """Without the NaN that pads its ends, and with short gaps bridged."""
    if given.max() < np.float64(LARGEST) > -float(given.min()):
        return np.ascontiguousarray(given, np.float32)
    missing = np.isnan(given)
    if (np.abs(given[~missing].astype(float)) >= LARGEST).any():
        raise BadInputError(f"{name} holds a value that is infinite, or too large to be a measurement")
    if not len(filled := np.flatnonzero(~missing.all(axis=1))):
        raise NothingSeenError(f"{name} is empty: it holds only NaN")
    values, missing = given[filled[0] : filled[-1] + 1].astype(np.float32), missing[filled[0] : filled[-1] + 1]
    for channel in np.flatnonzero(missing.any(axis=0)):
        known, lost = np.flatnonzero(~missing[:, channel]), np.flatnonzero(missing[:, channel])
        longest = int(np.diff(known, prepend=-1, append=len(values)).max()) - 1
        if longest > max(GAP_SAMPLES, GAP * (rate or 0)) or len(lost) > MOST_MISSING * len(values):
            raise BadInputError(
                f"{name} has gaps too large to bridge: channel {channel + 1} lacks {len(lost)} of {len(values)} values,"
                f" {longest} in a row"
            )
        values[lost, channel] = np.interp(lost, known, values[known, channel])
    return values
