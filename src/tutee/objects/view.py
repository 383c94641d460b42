"""What a camera gives: a picture, and perhaps depth and a mask."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from tutee.arrays import Array, Floats, Mask, Pixels
from tutee.errors import BadInputError
from tutee.objects.depth import Intrinsics
from tutee.recordings.pictures import opened, read_picture

FIELD_OF_VIEW = math.radians(63)
"""Across the longer side, assumed when no intrinsics are given. Common depth cameras are near it."""
FARTHEST = 50.0
"""Metres. Float depth that is mostly beyond this is millimetres in the wrong type."""
NEAREST = 0.03
"""Metres. Integer depth that is mostly nearer than this is metres in the wrong type."""


@dataclass(frozen=True, init=False, eq=False, repr=False)
class View:
    """One frame.

    `rgb` is an array, a path or a PIL image. `depth` is aligned with it: uint16 millimetres or float metres, where 0
    and NaN mean no reading. `mask` is non-zero on the object. `intrinsics` are `(fx, fy, cx, cy)` in pixels.
    """

    rgb: Pixels
    depth: Floats | None
    """Always float32 metres."""
    mask: Mask | None
    intrinsics: Intrinsics

    def __init__(
        self, rgb: Any, depth: Any = None, mask: Any = None, intrinsics: Sequence[float] | None = None
    ) -> None:
        pixels, _ = read_picture(rgb, reduce=False)
        shape = pixels.shape[:2]
        vars(self).update(
            rgb=pixels,
            depth=None if depth is None else _metres(_layer(depth, "depth", shape)),
            mask=None if mask is None else _layer(mask, "mask", shape) > 0,
            intrinsics=_intrinsics(intrinsics, *shape),
        )

    @classmethod
    def from_bgr(cls, bgr: Any, depth: Any = None, mask: Any = None, intrinsics: Sequence[float] | None = None) -> Self:
        """From an array in OpenCV's channel order."""
        return cls(read_picture(bgr)[0][..., ::-1], depth, mask, intrinsics)

    def __repr__(self) -> str:
        extras = "".join(f", {name}" for name in ("depth", "mask") if getattr(self, name) is not None)
        return f"View({self.rgb.shape[1]} x {self.rgb.shape[0]}{extras})"


def _layer(given: Any, what: str, shape: tuple[int, ...]) -> Array:
    if isinstance(given, str | os.PathLike):
        with opened(Path(given), str(given)) as image:
            given = np.asarray(image.convert("L") if what == "mask" and len(image.getbands()) > 1 else image)
    layer = np.asarray(given)
    if layer.shape not in (shape, (*shape, 1)) or layer.dtype.kind not in "buif":
        raise BadInputError(f"the {what} must be numbers shaped {shape} like the picture, not {layer.shape}")
    return layer.reshape(shape)


def _metres(depth: Array) -> Floats:
    if depth.itemsize == 1:
        raise BadInputError("8-bit depth has no unit: give uint16 millimetres or float metres")
    metres = depth.astype(np.float32) * np.float32(1 if depth.dtype.kind == "f" else 0.001)
    metres[~(np.isfinite(metres) & (metres > 0))] = 0
    sample = metres[::4, ::4]
    typical = np.median(sample[sample > 0]) if sample.any() else 1
    if depth.dtype.kind == "f" and typical > FARTHEST:
        raise BadInputError(f"float depth is metres, but this is around {typical:.0f}: give millimetres as uint16")
    if typical < NEAREST:
        raise BadInputError(
            f"integer depth is millimetres and float is metres, so this is {typical * 1000:.1f} mm away"
        )
    return metres


def _intrinsics(given: Sequence[float] | None, height: int, width: int) -> Intrinsics:
    if given is None:
        focal = max(width, height) / 2 / math.tan(FIELD_OF_VIEW / 2)
        return focal, focal, (width - 1) / 2, (height - 1) / 2
    try:
        fx, fy, cx, cy = map(float, given)
        if min(fx, fy) > 0 and math.isfinite(fx + fy + cx + cy):
            return fx, fy, cx, cy
    except (TypeError, ValueError):
        pass
    raise BadInputError("intrinsics are four numbers in pixels, (fx, fy, cx, cy), with fx and fy above 0")
