"""Pretrained models: fetched from their makers once, verified, converted and cached."""

from tutee.pretrained import blazepose, dinov2, piper, segmenter, silero, whisper
from tutee.pretrained.weights import Weights, models_folder

CATALOGUE: tuple[Weights, ...] = (
    dinov2.WEIGHTS,
    segmenter.WEIGHTS,
    blazepose.DETECTOR,
    blazepose.LANDMARKER,
    silero.WEIGHTS,
    whisper.ENCODER,
    whisper.DECODER,
    *piper.VOICES.values(),
)
"""Every model that this installation can use."""

__all__ = ["CATALOGUE", "Weights", "models_folder"]
