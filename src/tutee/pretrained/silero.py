"""Silero VAD (Silero Team, MIT): the chance that a moment of sound is speech."""

from pathlib import Path
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.pretrained.runtime import once, onnx_session, require_finite
from tutee.pretrained.sources import from_wheel
from tutee.pretrained.weights import Weights

RATE = 16_000
"""Samples a second."""
FRAME = 512
"""Samples that it judges at a time."""
_CONTEXT = 64
_FILE = "silero_vad/data/silero_vad_16k_op15.onnx"


class VoiceDetector:
    """Follows one stream of frames."""

    def __init__(self, session: Any = None) -> None:
        self._session = session or _session()
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context: Floats = np.zeros(_CONTEXT, np.float32)

    def chance(self, frame: Floats) -> float:
        inputs = {"input": np.concatenate([self._context, frame])[None], "sr": np.array(RATE, np.int64)}
        chance, self._state = self._session.run(None, inputs | {"state": self._state})
        self._context = frame[-_CONTEXT:]
        return float(chance[0, 0])


@once
def _session() -> Any:
    return onnx_session(WEIGHTS.fetch())


def _make() -> bytes:
    expected = "4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90"
    return from_wheel("silero-vad==6.3", "any", "3.12", expected, (_FILE,))[_FILE]


def _try_out(path: Path) -> None:
    require_finite(np.array(VoiceDetector(onnx_session(path)).chance(np.zeros(FRAME, np.float32))))


WEIGHTS = Weights("silero-vad", "hearing", "silero-vad-1.onnx", _make, _try_out)
