"""DINOv2-small (Oquab et al. 2023, Apache-2.0): a vector for a picture and for each of its patches."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from tutee.arrays import Array, Floats, Pixels
from tutee.pretrained.runtime import once, onnx_session, require_finite
from tutee.pretrained.sources import from_hub
from tutee.pretrained.weights import Weights

PATCH = 14
"""Pixels along the side of one patch."""
POSITIONS = 37
"""Patches along the side of the pictures that it was trained on."""


class Tokens(NamedTuple):
    whole: Floats
    """(384,): what the picture shows."""
    meaning: Floats
    """(rows, columns, 384) from the last layer: what each patch is a part of."""
    texture: Floats
    """The same from a middle layer: what each patch looks like."""
    form: Floats
    """The same from a late layer, which still keeps a thing apart from what surrounds it."""
    attention: Floats
    """(rows, columns), with a mean of 1: how much the class token attends to each patch in the last layer."""


def tokens(picture: Pixels) -> Tokens:
    """Run the model on a picture whose sides are multiples of `PATCH`."""
    return _run(_session(), picture)


def _run(session: Any, picture: Pixels) -> Tokens:
    grid = (picture.shape[0] // PATCH, picture.shape[1] // PATCH)
    patches = picture.reshape(grid[0], PATCH, grid[1], PATCH, 3).swapaxes(1, 2).reshape(1, grid[0] * grid[1], -1)
    inputs = {"patches": patches.astype(np.float32), "rows": _resampler(grid[0]), "columns": _resampler(grid[1])}
    middle, late, last, attention = session.run(None, inputs)
    meaning, texture, form = (layer[0, 1:].reshape(*grid, -1) for layer in (last, middle, late))
    return Tokens(last[0, 0], meaning, texture, form, attention.mean(axis=0).reshape(grid) * (grid[0] * grid[1]))


@cache
def _resampler(count: int) -> Array:
    return cv2.resize(np.eye(POSITIONS, dtype=np.float32), (POSITIONS, count), interpolation=cv2.INTER_CUBIC)


@once
def _session() -> Any:
    return onnx_session(WEIGHTS.fetch())


def _make() -> bytes:
    from tutee.pretrained.dinov2_graph import convert

    return convert(
        from_hub(
            "facebook/dinov2-small",
            "ed25f3a31f01632728cabb09d1542f84ab7b0056",
            "model.safetensors",
            "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
        )
    )


def _try_out(path: Path) -> None:
    require_finite(_run(onnx_session(path), np.zeros((2 * PATCH, 2 * PATCH, 3), np.uint8)).whole)


WEIGHTS = Weights("dinov2-small", "objects", "dinov2-small-int8-2.onnx", _make, _try_out)
