"""Whisper-base (Radford et al. 2022, MIT): how likely each next token is, given a sound and the tokens so far."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tutee.arrays import Floats, Mask
from tutee.pretrained.runtime import once, onnx_session, require_finite
from tutee.pretrained.sources import from_hub
from tutee.pretrained.weights import Weights

if TYPE_CHECKING:
    from tokenizers import Tokenizer

RATE = 16_000
"""Samples a second."""
WINDOW = 30.0
"""Seconds of sound that it was trained on, and the most that it can read."""
PLACES = 448
"""The most tokens that it can read."""
END = 50257
"""The token that ends a text. Those above it are not text either."""
NEAR, FAR = 50, 100
"""Places of 20 ms in the silence after a sound: those kept one by one, and those that stand for the rest."""
_FRAME, _HOP, _BANDS, _SOUND_PLACES = 400, 160, 80, 1500

Past = list[Floats]
"""What the decoder has made of the tokens that it has read."""


class Sound:
    """Samples at `RATE`, encoded.

    Whisper needs the silence that fills its window: without it, it repeats itself. But places in that silence differ
    little, so if `sparse` a few stand for all, and the cost follows the length of the sound.
    """

    def __init__(self, samples: Floats, *, sparse: bool = True) -> None:
        self.seconds = len(samples) / RATE
        self._encoded = _encode(_encoder(), samples, sparse)

    def read(
        self, tokens: Sequence[int], past: Past | None = None, sees: Mask | None = None, wanted: Sequence[int] = (-1,)
    ) -> tuple[Floats, Past]:
        """The log-probability of each token after those `wanted`, and the past with `tokens` added.

        `sees[i, j]` says that token j leads up to token i, or is it. By default they form one line.
        """
        return _read(_decoder(), self._encoded, tokens, past, sees, wanted)


@once
def tokenizer() -> "Tokenizer":
    from tokenizers import Tokenizer

    loaded: Tokenizer = Tokenizer.from_str(_decoder().get_modelmeta().custom_metadata_map["tokenizer"])
    loaded.encode_special_tokens = True  # Text that spells a control token is still text.
    return loaded


def _encode(session: Any, samples: Floats, sparse: bool) -> dict[str, Floats]:
    """The decoder's inputs that stand for the sound."""
    near = min(len(samples) // (2 * _HOP) + NEAR, _SOUND_PLACES) if sparse else _SOUND_PLACES
    far = np.array_split(np.arange(near, _SOUND_PLACES), FAR)
    groups = [*np.arange(near)[:, None], *filter(len, far)]
    places = np.array([group[len(group) // 2] for group in groups], np.int64)
    crowd = np.log([len(group) for group in groups]).astype(np.float32)
    parts = session.run(None, {"mel": _log_mel(samples, 2 * len(places))[None], "places": places, "crowd": crowd})
    return {"crowd": crowd} | {f"sound{n}": part for n, part in enumerate(parts)}


def _read(
    session: Any,
    sound: dict[str, Floats],
    tokens: Sequence[int],
    past: Past | None = None,
    sees: Mask | None = None,
    wanted: Sequence[int] = (-1,),
) -> tuple[Floats, Past]:
    past = past or _nothing()
    sees = np.tri(len(tokens), dtype=bool) if sees is None else sees
    sees = np.hstack([np.ones((len(tokens), past[1].shape[1]), bool), sees])
    whole = {"tokens": tokens, "places": sees.sum(axis=1) - 1, "wanted": wanted}
    inputs: dict[str, Any] = {name: np.asarray(values, np.int64) for name, values in whole.items()}
    inputs["mask"] = np.where(sees, 0, -np.inf).astype(np.float32)
    inputs |= sound | {f"past{n}": part for n, part in enumerate(past)}
    odds, *past = session.run(None, inputs)
    odds -= odds.max(axis=1, keepdims=True)
    return odds - np.log(np.exp(odds).sum(axis=1, keepdims=True)), past


def _nothing(length: int = 0) -> Past:
    return [np.zeros((8, 64, length), np.float32), np.zeros((8, length, 64), np.float32)] * 6


def _log_mel(samples: Floats, frames: int) -> Floats:
    padded = np.pad(samples, (_FRAME // 2, _FRAME))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::_HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FRAME + 1)[:-1])) ** 2
    bands = np.einsum("bf,tf->bt", _mel_filters(), power)  # A matrix product would wake a pool of threads.
    level = np.log10(np.pad(bands, ((0, 0), (0, frames - len(power)))).clip(1e-10))
    return np.asarray((level.clip(level.max() - 8) + 4) / 4, np.float32)


@cache
def _mel_filters() -> Floats:
    """Slaney's triangles of equal area: evenly spaced below 1 kHz, and by a constant ratio above."""
    ratio = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / ratio, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(ratio * (mels - 15)))
    hertz = np.fft.rfftfreq(_FRAME, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, three, (0, 2 / (three[2] - three[0]), 0)) for three in corners])


@once
def _encoder() -> Any:
    return onnx_session(ENCODER.fetch())


@once
def _decoder() -> Any:
    return onnx_session(DECODER.fetch())


_published = partial(from_hub, "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb")
_tensors = partial(_published, "model.safetensors", "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b")


def _make_encoder() -> bytes:
    from tutee.pretrained.whisper_graph import encoder

    return encoder(_tensors())


def _make_decoder() -> bytes:
    from tutee.pretrained.whisper_graph import decoder

    return decoder(
        _tensors(),
        _published("tokenizer.json", "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
        _published("generation_config.json", "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
    )


def _try_encoder(path: Path) -> None:
    require_finite(*_encode(onnx_session(path), np.zeros(RATE, np.float32), True).values())


def _try_decoder(path: Path) -> None:
    sound = {"crowd": np.zeros(1, np.float32)} | {f"sound{n}": part for n, part in enumerate(_nothing(1))}
    require_finite(_read(onnx_session(path), sound, [END])[0])


ENCODER = Weights("whisper-encoder", "hearing", "whisper-base-encoder-int8-3.onnx", _make_encoder, _try_encoder)
DECODER = Weights("whisper-decoder", "hearing", "whisper-base-decoder-int8-3.onnx", _make_decoder, _try_decoder)
