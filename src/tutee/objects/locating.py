"""Cutting out several objects: all that are in view, or those in given boxes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from tutee.arrays import Floats, Mask
from tutee.errors import BadInputError
from tutee.objects import depth
from tutee.objects.cutout import EDGE, Cutout
from tutee.objects.foreground import foreground
from tutee.objects.view import View
from tutee.recordings.pictures import resized

SURROUND = 0.2
"""Of a given box's size: the room round it from which its background is judged."""
FILLS = 0.4
"""A mask stands for a given box when it covers this share of it."""


def everything(view: View, span: float = 1.0) -> list[Cutout]:
    """Every object in view. With a mask, each of its separate parts is one."""
    if view.mask is not None:
        count, parts = cv2.connectedComponents(view.mask.astype(np.uint8))
        areas = np.bincount(parts.ravel())
        masks = [parts == part for part in range(1, count) if areas[part] >= areas[1:].max() / 100]
    elif view.depth is not None and view.depth.any():
        masks = depth.things(view.rgb, view.depth, view.intrinsics)
    else:
        from tutee.objects.several import several

        masks = several(view.rgb)
    return [_under(view, mask, span) for mask in masks]


def boxed(view: View, boxes: Iterable[Sequence[float]], span: float = 1.0) -> list[Cutout]:
    """The object in each box, which is x1, y1, x2, y2 in pixels."""
    windows = [_window(box, view.rgb.shape, span) for box in boxes]
    known = [] if view.mask is None else [view.mask]
    if windows and not known and view.depth is not None:
        known = depth.things(view.rgb, view.depth, view.intrinsics)
    cutouts = []
    for x1, y1, x2, y2 in windows:
        inside = np.s_[y1:y2, x1:x2]
        share = np.zeros(view.rgb.shape[:2], np.float32)
        fitting = max(known, key=lambda mask: mask[inside].sum() ** 2 / max(mask.sum(), 1), default=None)
        if fitting is not None and fitting[inside].mean() > FILLS / 2:
            share[inside] = fitting[inside]
        else:
            share[inside] = _within(view, x1, y1, x2, y2)
        cutout = Cutout.of(view, share, span)
        assert cutout.region
        left, top, right, bottom = (round(edge * span) for edge in (x1, y1, x2, y2))
        cutouts.append(replace(cutout, region=replace(cutout.region, box=(left, top, right, bottom))))
    return cutouts


def _within(view: View, x1: int, y1: int, x2: int, y2: int) -> Floats:
    across, down = round(SURROUND * (x2 - x1)), round(SURROUND * (y2 - y1))
    left, top = max(x1 - across, 0), max(y1 - down, 0)
    around = view.rgb[top : y2 + down, left : x2 + across]
    if (share := foreground(around)) is not None:
        share = _sized(share, around.shape)[y1 - top : y2 - top, x1 - left : x2 - left]
        if (share > EDGE).mean() > FILLS:
            return share
    return np.ones((y2 - y1, x2 - x1), np.float32)


def _window(box: Sequence[float], shape: tuple[int, ...], span: float) -> tuple[int, int, int, int]:
    try:
        left, top, right, bottom = (float(edge) / span for edge in box)
        x1, y1 = max(math.floor(left), 0), max(math.floor(top), 0)
        x2, y2 = min(math.ceil(right), shape[1]), min(math.ceil(bottom), shape[0])
    except (TypeError, ValueError, OverflowError):
        raise BadInputError(f"a box is four numbers, x1, y1, x2, y2, not {box!r}") from None
    if x1 >= x2 or y1 >= y2:
        raise BadInputError(f"the box {box!r}, read as x1, y1, x2, y2, covers nothing of the picture")
    return x1, y1, x2, y2


def _under(view: View, mask: Mask, span: float) -> Cutout:
    return Cutout.of(view, mask.astype(np.float32), span)


def _sized(share: Floats, shape: tuple[int, ...]) -> Floats:
    full = resized(share, shape[1], shape[0])
    return full if full.max() > EDGE else np.ones_like(full)
