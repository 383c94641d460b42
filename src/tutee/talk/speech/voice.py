"""From text to sound."""

from typing import Protocol

import numpy as np

from tutee.arrays import Floats
from tutee.errors import NotFoundError, TuteeError
from tutee.pretrained import piper
from tutee.pretrained.runtime import once

BREATH = 0.15
"""Seconds of silence after each sentence."""


class Voice(Protocol):
    def synthesize(self, text: str) -> tuple[Floats, int]:
        """Mono float32 samples, and their rate."""


class Piper:
    """A neural voice. With `steady`, one text always sounds the same, and a little flatter."""

    def __init__(self, language: str = "en", *, steady: bool = False) -> None:
        if not piper.VOICES:
            raise TuteeError("speaking needs Piper, which is GPL-3.0: pip install piper-tts")
        if language not in piper.VOICES:
            raise NotFoundError("voice for the language", language, piper.VOICES)
        self._loaded = once(lambda: piper.load(piper.VOICES[language].fetch()))
        self._variation = 0.0 if steady else None

    def synthesize(self, text: str) -> tuple[Floats, int]:
        voice = self._loaded()
        from piper import SynthesisConfig

        rate: int = voice.config.sample_rate
        style = SynthesisConfig(noise_scale=self._variation, noise_w_scale=self._variation)
        sentences = [np.pad(s.audio_float_array, (0, round(BREATH * rate))) for s in voice.synthesize(text, style)]
        return np.concatenate([np.zeros(0), *sentences], dtype=np.float32), rate


def default_voice(language: str) -> Voice | None:
    """Piper, if the extra `voice` is installed and speaks the language."""
    return Piper(language) if language in piper.VOICES else None
