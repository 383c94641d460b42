"""The stored form of an exploration: a list of its signals in JSON, and their values in a safetensors file."""

import json
from collections.abc import Mapping

import numpy as np
import safetensors.numpy
from pydantic import Field, TypeAdapter
from safetensors import SafetensorError

from tutee.files import Checked
from tutee.touch import spectrogram
from tutee.touch.exploration import FASTEST, MOST_SIGNALS
from tutee.touch.signals import LARGEST, MOST_CHANNELS, Felt, Signal

LIST, VALUES = "signals.json", "values.safetensors"
FEWEST_BANDS, LOUDEST = 16, 400.0
"""Of a spectrogram: fewer bands and more decibels than any recording gives."""


class _Listed(Checked):
    name: str = Field(pattern=r"^[^/\x00-\x1f]{1,500}/[^/\x00-\x1f]{1,500}$")
    rate: float | None = Field(gt=0, le=FASTEST)
    sound: bool


_LISTING = TypeAdapter(list[_Listed])


def pack(felt: Felt) -> dict[str, bytes]:
    listing = [{"name": signal.name, "rate": signal.rate, "sound": signal.sound} for signal in felt.signals]
    values = safetensors.numpy.save({signal.name: signal.values for signal in felt.signals})
    return {LIST: json.dumps(listing, separators=(",", ":")).encode(), VALUES: values}


def unpack(parts: Mapping[str, bytes]) -> Felt:
    try:
        listing, arrays = _LISTING.validate_json(parts[LIST]), safetensors.numpy.load(parts[VALUES])
    except (SafetensorError, KeyError, ValueError) as error:
        raise ValueError("an exploration in it is malformed") from error
    if not 0 < len(listing) <= MOST_SIGNALS or [one.name for one in listing] != sorted(arrays):
        raise ValueError("an exploration in it does not have the signals that it lists")
    signals = tuple(Signal(one.name, arrays[one.name], one.rate, one.sound) for one in listing)
    for name, values, _, sound in signals:
        kind, largest = (np.float16, LOUDEST) if sound else (np.float32, LARGEST)
        fewest, most = (FEWEST_BANDS, len(spectrogram.EDGES) - 1) if sound else (1, MOST_CHANNELS)
        shaped = values.dtype == kind and values.ndim == 2 and len(values) and fewest <= values.shape[1] <= most
        if not (shaped and np.abs(values).max() <= largest):
            raise ValueError(f"{name} of an exploration in it is malformed")
    return Felt(signals)
