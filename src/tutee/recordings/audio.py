"""Sound from files and from arrays in any common form."""

from collections.abc import Iterator
from numbers import Real
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Floats
from tutee.errors import BadInputError, UnreadableError

ENDINGS = frozenset(
    {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac", ".aif", ".aiff", ".caf", ".webm"}
)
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


def chunks_of(path: str | PathLike[str]) -> Iterator[tuple[Floats, int]]:
    """The first sound track, as samples shaped (frames, channels) with their rate."""
    import av

    try:
        # A playlist may name other files or addresses, and none is followed.
        with Path(path).open("rb") as file, av.open(file, "r", options={"protocol_whitelist": "none"}) as container:
            if not container.streams.audio:
                raise UnreadableError(f"{path} has no sound")
            floats = av.AudioResampler(format="flt")
            for coded in container.decode(audio=0):
                for frame in floats.resample(coded):
                    yield frame.to_ndarray().reshape(frame.samples, -1).astype("float32"), frame.sample_rate
    except UnreadableError:
        raise
    except (av.FFmpegError, ValueError) as error:
        raise UnreadableError(f"{path} is not a sound file, or is damaged") from error
    except OSError as error:
        raise UnreadableError(f"cannot read {path}: {error.strerror or error}") from error
