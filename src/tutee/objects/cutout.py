"""All that is kept of an object: its region with a margin, never the frame round it."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from tutee.arrays import Array, Floats, Pixels
from tutee.learning.verdict import Arm, Region
from tutee.objects.depth import Intrinsics, cloud
from tutee.objects.view import View
from tutee.recordings.pictures import opened, resized

LONGEST_SIDE = 384
"""Pixels. More than any matcher reads, and few enough that a thousand examples take about 50 MB."""
MARGIN = 0.08
"""On every side, as a share of the object's longer side. Local features need some room round them."""
EDGE = 0.3
"""The share at which a pixel counts as the object's."""
GREY = 120
"""What is kept in place of a person or a room."""
JPEG = (cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)


@dataclass(frozen=True, eq=False)
class Cutout:
    rgb: Pixels
    share: Floats
    """How much each pixel belongs to the object, from 0 to 1."""
    depth: Floats | None = None
    intrinsics: Intrinsics | None = None
    """Of this cutout, and only with depth."""
    region: Region | None = None
    """Where it was in the frame. Not stored."""

    @classmethod
    def of(cls, view: View, share: Floats, span: float = 1.0, arm: Arm | None = None) -> Self:
        """Cut out what `share` covers. `span` is the pixels of the user's picture in one of the view's."""
        mask = share > EDGE
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        margin = round(MARGIN * max(width, height)) + 1
        left, top = max(x - margin, 0), max(y - margin, 0)
        window = np.s_[top : y + height + margin, left : x + width + margin]
        rows, columns = mask[window].shape
        zoom = min(1.0, LONGEST_SIDE / max(rows, columns))
        size = max(1, round(columns * zoom)), max(1, round(rows * zoom))
        depth = intrinsics = position = extent = None
        if view.depth is not None:
            fx, fy, cx, cy = view.intrinsics
            intrinsics = fx * zoom, fy * zoom, (cx - left + 0.5) * zoom - 0.5, (cy - top + 0.5) * zoom - 0.5
            depth = cv2.resize(view.depth[window], size, interpolation=cv2.INTER_NEAREST_EXACT).astype(np.float32)
        cutout = cls(resized(view.rgb[window], *size), resized(share[window], *size), depth, intrinsics)
        if len(cutout.points):
            low, high = np.quantile(cutout.points, (0.01, 0.99), axis=0)
            position, extent = tuple(((low + high) / 2).tolist()), tuple((high - low).tolist())
        x1, y1, x2, y2 = (round(edge * span) for edge in (x, y, x + width, y + height))
        vars(cutout)["region"] = Region((x1, y1, x2, y2), mask, position, extent, span, arm)
        return cutout

    def alone(self) -> Self:
        """With nothing left of what is round the object, which may be a face."""
        kept = np.minimum(self.share / EDGE, 1)[..., None]
        depth = None if self.depth is None else self.depth * (self.share > 0)
        return replace(self, rgb=(self.rgb * kept + GREY * (1 - kept)).astype(np.uint8), depth=depth)

    @cached_property
    def points(self) -> Floats:
        """The object's surface in metres, without the stray readings along its outline. Empty without depth."""
        if self.depth is None or self.intrinsics is None:
            return np.empty((0, 3), np.float32)
        points = cloud(self.depth, self.intrinsics, self.share > 0.5)
        if not len(points):
            return points
        points = points[:: max(1, len(points) // 3000)]
        away = np.linalg.norm(points - np.median(points, axis=0), axis=1)
        return np.asarray(points[away <= 3 * np.median(away)])

    def pack(self) -> dict[str, bytes]:
        parts = {
            "rgb.jpg": _encoded(".jpg", cv2.cvtColor(self.rgb, cv2.COLOR_RGB2BGR), JPEG),
            "mask.png": _encoded(".png", np.rint(self.share * 15).astype(np.uint8) * 17),
        }
        if self.depth is not None:
            parts["depth.png"] = _encoded(".png", np.rint(self.depth * 1000).clip(0, 65535).astype(np.uint16))
            parts["intrinsics.json"] = json.dumps(self.intrinsics).encode()
        return parts

    @classmethod
    def unpack(cls, parts: Mapping[str, bytes]) -> Self:
        rgb, share = _decoded(parts, "rgb.jpg"), _decoded(parts, "mask.png") / np.float32(255)
        depth = intrinsics = None
        if "depth.png" in parts:
            depth = _decoded(parts, "depth.png") / np.float32(1000)
            fx, fy, cx, cy = map(float, json.loads(parts["intrinsics.json"]))
            intrinsics = fx, fy, cx, cy
        if rgb.shape != (*share.shape, 3) or (depth is not None and depth.shape != share.shape):
            raise ValueError("its picture, mask and depth differ in shape")
        return cls(rgb, share, depth, intrinsics)


def _encoded(ending: str, array: Array, settings: tuple[int, ...] = ()) -> bytes:
    return cv2.imencode(ending, array, settings)[1].tobytes()


def _decoded(parts: Mapping[str, bytes], name: str) -> Array:
    with opened(io.BytesIO(parts[name]), name, most_pixels=1_000_000) as image:
        return np.asarray(image)
