"""Someone who stands or sits idle."""

import numpy as np

from tutee.arrays import Floats
from tutee.poses.bones import NAMES, TOLERANCE
from tutee.poses.space import from_rest

ARMS = 0.75
"""How far the arms may be from hanging, where 1 is another pose. Hands in pockets are within it."""
FACING, UPRIGHT = 0.7, 0.85
"""The cosines of the most that the shoulders may be turned from the camera, and the spine bent."""
LEGS = 0.6
"""The most that the two legs' unit vectors may differ in height."""

_SHOULDERS, _SPINE = NAMES.index("shoulders"), NAMES.index("spine")
_LEFT, _RIGHT = ([NAMES.index(f"{side}_{bone}") for bone in ("thigh", "shin")] for side in ("left", "right"))


def at_rest(vector: Floats) -> bool:
    """Arms down, upright, facing the camera, and both legs alike. What is not seen does not count against it."""
    bones = (vector * TOLERANCE).reshape(-1, 3)
    posed = bones[_SHOULDERS, 0] < FACING or bones[_SPINE, 1] < UPRIGHT
    return not posed and from_rest(vector) < ARMS and not (np.abs(bones[_LEFT, 1] - bones[_RIGHT, 1]) > LEGS).any()
