"""What a pretrained network makes of an object."""

import numpy as np

from tutee.arrays import Floats
from tutee.geometry import unit
from tutee.objects.cutout import Cutout
from tutee.pretrained.dinov2 import PATCH, tokens
from tutee.recordings.pictures import resized

GRID = 8
"""Patches along each side."""
GREY = 120
"""What the room round the object fades to."""
MEANING = 0.6
"""Weight of what sort of thing it is, beside 1 for what it looks like."""


def embedding(cutout: Cutout) -> Floats:
    """A unit vector."""
    side = GRID * PATCH
    share = resized(cutout.share, side, side)
    shown = np.minimum(3 * share, 1)[..., None]
    seen = tokens((resized(cutout.rgb, side, side) * shown + GREY * (1 - shown)).astype(np.uint8))
    texture = (resized(share, GRID, GRID).ravel() + np.float32(1e-3)) @ seen.texture.reshape(GRID * GRID, -1)
    return unit(np.concatenate([unit(texture), MEANING * unit(seen.whole)]))
