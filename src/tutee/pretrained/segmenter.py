"""Which patches of a picture show the room, a hand, a head, clothes or a thing that is being shown.

This is a linear probe on DINOv2's patches: a ridge regression, fitted on this machine to rendered scenes. So it costs
almost nothing beside DINOv2 itself, and no photo of anyone went into it.
"""

from pathlib import Path

import cv2
import numpy as np
import safetensors.numpy
from scipy import ndimage

from tutee.arrays import Floats
from tutee.geometry import unit
from tutee.learning.parallel import mapped, one_blas_thread
from tutee.pretrained.dinov2 import Tokens, tokens
from tutee.pretrained.runtime import once, require_finite
from tutee.pretrained.synthetic.canvas import Part
from tutee.pretrained.weights import Weights

SCENES = 600
"""Twice as many gain nothing on real pictures."""
RIDGE = 2e-4
CONTEXT = 1.5
"""Patches: the standard deviation of the neighbourhood whose mean is an input too."""
THIN = 0.4
"""A thing that covers this share of a patch counts as filling it, so that pens and knives are found."""
RARITY = np.array([0.65, 2.2, 2.4, 1.4, 2.4], np.float32)
"""The weight of each `Part`'s patches: about the inverse square root of its area in the renders."""


def segment(seen: Tokens) -> Floats:
    """A score for each patch and `Part`, shaped (rows, columns, 5). Scores add up to about 1."""
    own, around = np.split(_weights(), [-seen.meaning.shape[2]])
    return np.clip(_inputs(seen) @ own + _blurred(unit(seen.meaning) @ around), 0, 1)  # Five channels blur faster.


def _inputs(seen: Tokens) -> Floats:
    return np.dstack([0.7 * unit(seen.meaning), 0.7 * unit(seen.form), np.ones(seen.attention.shape, np.float32)])


def _blurred(grid: Floats) -> Floats:
    return np.asarray(ndimage.gaussian_filter(grid, (CONTEXT, CONTEXT, 0)))


def _rendered(seed: int) -> tuple[Floats, Floats]:
    """The inputs and the targets of one scene's patches."""
    from tutee.pretrained.synthetic.scenes import render

    picture, parts = render(seed)
    seen = tokens(picture)
    inputs = np.dstack([_inputs(seen), _blurred(unit(seen.meaning))])
    one_hot = [(parts == part).astype(np.float32) for part in Part]
    shares = np.dstack([cv2.resize(layer, inputs.shape[1::-1], interpolation=cv2.INTER_AREA) for layer in one_hot])
    thing = np.minimum(shares[..., Part.THING] / THIN, 1)
    shares *= ((1 - thing) / (1 - shares[..., Part.THING] + 1e-6))[..., None]
    shares[..., Part.THING] = thing
    return inputs.reshape(thing.size, -1), shares.reshape(thing.size, -1)


@one_blas_thread
def _make() -> bytes:
    def moments(seed: int) -> Floats:
        inputs, targets = _rendered(seed)
        return np.asarray((inputs.T * (targets @ RARITY)) @ np.hstack([inputs, targets]) / len(inputs))

    mean = np.asarray(sum(mapped(moments, range(SCENES)), np.float64(0))) / SCENES
    covariance, products = np.hsplit(mean, [len(mean)])
    weights = np.linalg.solve(covariance + RIDGE * np.eye(len(mean)), products)
    return safetensors.numpy.save({"weights": np.ascontiguousarray(weights, np.float32)})


def _read(path: Path) -> Floats:
    return safetensors.numpy.load_file(path)["weights"]


@once
def _weights() -> Floats:
    return _read(WEIGHTS.fetch())


WEIGHTS = Weights("segmenter", "objects", "segmenter-1.safetensors", _make, lambda path: require_finite(_read(path)))
