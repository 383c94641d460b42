"""Piper's voices. The program that runs them is GPL-3.0, so it comes only with the extra `voice`."""

import json
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tutee.pretrained.runtime import onnx_session, require_finite
from tutee.pretrained.sources import from_hub
from tutee.pretrained.weights import Weights

_published = partial(from_hub, "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")


def load(path: Path) -> Any:
    """A `piper.PiperVoice`."""
    session = onnx_session(path)  # Before Piper imports ONNX Runtime, which would leave its usage reports on.
    from piper import PiperConfig, PiperVoice

    return PiperVoice(session, PiperConfig.from_dict(json.loads(session.get_modelmeta().custom_metadata_map["voice"])))


def _make(file: str, model_hash: str, settings_hash: str) -> bytes:
    """The published model, with its settings in its metadata."""
    import onnx

    model = onnx.load(_published(file, model_hash))
    onnx.helper.set_model_props(model, {"voice": _published(f"{file}.json", settings_hash).read_text("utf-8")})
    return bytes(model.SerializeToString())


def _try_out(path: Path) -> None:
    require_finite(*(chunk.audio_float_array for chunk in load(path).synthesize("a")))


_make_english = partial(
    _make,
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
)
_ENGLISH = Weights("piper-english", "voice", "piper-en_US-ljspeech-medium-1.onnx", _make_english, _try_out)

VOICES: dict[str, Weights] = {"en": _ENGLISH} if find_spec("piper") else {}
"""By language. Empty without the extra."""
