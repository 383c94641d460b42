"""The robot's microphone."""

from collections.abc import Callable
from typing import Any

from tutee.arrays import Floats
from tutee.recordings.messages import sound
from tutee.ros.interfaces import installed
from tutee.ros.part import Part


def listen(part: Part, take: Callable[[Floats, float], object], stopped: Callable[[], object] = lambda: None) -> None:
    """`take` gets each piece of sound with its rate, on the executor's thread."""
    microphone = sound.Microphone(part.link.parameters.audio_rate, part.link.parameters.audio_channels)

    def arrived(message: Any) -> None:
        take(microphone.samples(message), microphone.rate)

    audio = part.listen("audio", [*sound.CODED, *sound.ARRAYS], arrived, backlog=100, on_silence=stopped)
    if installed(sound.INFO):
        part.listen(part.link.beside("audio_info", audio.name), [sound.INFO], microphone.describe, latched=True)
