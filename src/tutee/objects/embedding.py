"""What a pretrained network makes of an object."""

from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats
from tutee.geometry import unit
from tutee.objects.cutout import Cutout
from tutee.objects.scene import impersonal
from tutee.pretrained.dinov2 import PATCH, tokens
from tutee.pretrained.segmenter import segment
from tutee.recordings.pictures import resized

GRID = 12
"""Patches along each side. With fewer, the network no longer knows what sort of thing it sees."""
CLASS_TOKEN = 0.5
"""Its weight beside 1 for the object's own patches. It also sums up the hand and the room."""
MEANING = 0.6
"""Weight of what sort of thing it is, beside 1 for what it looks like."""
LEAST_WEIGHT = 0.02
"""Of a patch that looks like a person, so that a thing that looks like one all over still has an embedding."""


class Embedding(NamedTuple):
    """Unit vectors."""

    meaning: Floats
    """What sort of thing it is. Two different mugs are alike in this."""
    look: Floats
    """That, with its print and material."""


def embedding(cutout: Cutout) -> Embedding:
    """Pools the patches under the mask, without those of a hand or face that a loose mask takes in."""
    seen = tokens(resized(cutout.rgb, GRID * PATCH, GRID * PATCH))
    weights = (resized(cutout.share, GRID, GRID) + 1e-3) * np.maximum(impersonal(segment(seen)), LEAST_WEIGHT)
    pooled = unit(np.tensordot(weights * seen.attention, seen.meaning, 2))
    meaning = unit(pooled + CLASS_TOKEN * unit(seen.whole)).astype(np.float32)
    texture = unit(np.tensordot(weights, seen.texture, 2)).astype(np.float32)
    return Embedding(meaning, unit(np.concatenate([texture, MEANING * meaning])))
