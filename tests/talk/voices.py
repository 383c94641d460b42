"""Speech for tests, the same on every run."""

from functools import cache

import numpy as np
import soxr

from tutee.talk.speech import Piper

_VOICE = Piper(steady=True)
_synthesized = cache(_VOICE.synthesize)


@cache
def spoken(text, rate=16000):
    """Read-only mono float32 samples, with no pause after them: add `silence`, or flush."""
    samples = soxr.resample(*_synthesized(text), rate) * np.float32(0.7)
    samples.flags.writeable = False
    return samples


def silence(seconds, rate=16000):
    return np.zeros(round(seconds * rate), np.float32)
