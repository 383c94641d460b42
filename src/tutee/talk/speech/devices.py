"""The default microphone and speaker, through PortAudio."""

import queue
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import numpy as np
import soxr
from numpy.typing import ArrayLike

from tutee.arrays import Floats
from tutee.errors import TuteeError
from tutee.recordings.audio import checked_rate, mono

CHUNK = 0.05
"""Seconds of sound that the microphone delivers at a time."""
BACKLOG = 60.0
"""Seconds of sound kept while nobody takes it, which outlasts a reply or a lesson."""
DEAD = 3.0
"""Seconds without a sample after which the microphone is taken to be unplugged."""


def microphone() -> Iterator[tuple[Floats, int]]:
    """Samples and their rate until the iterator is closed. Each chunk is all that has arrived since the last.

    A missing microphone is reported by this call, and recording begins when the first chunk is asked for.
    """
    advice = "type instead, or give a sound file"
    audio = _port_audio(advice)
    try:
        rate = round(audio.query_devices(kind="input")["default_samplerate"])
    except (audio.PortAudioError, ValueError) as error:
        raise TuteeError(f"there is no microphone: plug one in, {advice}") from error
    return _recorded(audio, rate)


def _recorded(audio: Any, rate: int) -> Iterator[tuple[Floats, int]]:
    waiting: queue.Queue[Floats] = queue.Queue(round(BACKLOG / CHUNK))

    def keep(samples: Floats, *_: object) -> None:
        with suppress(queue.Full):
            waiting.put_nowait(samples[:, 0].copy())

    try:
        stream = audio.InputStream(rate, round(CHUNK * rate), channels=1, dtype="float32", callback=keep)
        with closing(stream):
            stream.start()
            while True:
                first = waiting.get(timeout=DEAD)
                yield np.concatenate([first, *(waiting.get() for _ in range(waiting.qsize()))]), rate
    except (audio.PortAudioError, queue.Empty) as error:
        raise TuteeError("the microphone gives no sound: check that it is plugged in, allowed and free") from error


def play(samples: ArrayLike, rate: float) -> None:
    """Play to the end, at the speaker's own rate."""
    sound, rate = mono(samples), checked_rate(rate)
    advice = "read the replies instead"
    audio = _port_audio(advice)
    try:
        own_rate = audio.query_devices(kind="output")["default_samplerate"]
        audio.play(soxr.resample(sound, rate, own_rate), own_rate, blocking=True)
    except (audio.PortAudioError, ValueError) as error:
        raise TuteeError(f"there is no speaker that works: plug one in, or {advice}") from error


def _port_audio(advice: str) -> Any:
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, and a class of its own if that cannot start.
        raise TuteeError(
            f"sound needs PortAudio (`sudo apt install libportaudio2`): install it, or {advice}"
        ) from error
    return sounddevice
