"""From the sound of one utterance to its text."""

from collections.abc import Sequence
from typing import Protocol

from tutee.arrays import Floats
from tutee.talk.speech.decoding import Decoding


class Recogniser(Protocol):
    def transcribe(self, samples: Floats, language: str, names: Sequence[str]) -> str:
        """The words in mono float32 samples at 16 kHz, or "" if there are none. `names` are likely to be said."""


class Whisper:
    def transcribe(self, samples: Floats, language: str, names: Sequence[str]) -> str:
        return Decoding(samples, language).likeliest()[0]
