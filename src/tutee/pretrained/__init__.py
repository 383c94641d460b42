"""Pretrained models: fetched from their makers once, verified, converted and cached."""

from tutee.pretrained import blazepose, dinov2
from tutee.pretrained.weights import Weights, models_folder

CATALOGUE: tuple[Weights, ...] = (dinov2.WEIGHTS, blazepose.DETECTOR, blazepose.LANDMARKER)
"""Every model that tutee can use."""

__all__ = ["CATALOGUE", "Weights", "models_folder"]
