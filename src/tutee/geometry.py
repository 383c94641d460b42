"""Vector maths that several senses need."""

import numpy as np

from tutee.arrays import Floats


def unit(vectors: Floats) -> Floats:
    """Each vector along the last axis at length 1. A zero vector stays zero."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
