"""Finding the object first, so that the room and the hand are not what gets learned."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from tutee.arrays import Floats, Mask
from tutee.body.tracker import StrangerError, Tracker
from tutee.errors import BadInputError, NothingSeenError
from tutee.learning.parallel import beside
from tutee.objects import depth
from tutee.objects.cutout import EDGE, Cutout
from tutee.objects.foreground import foreground
from tutee.objects.held import held
from tutee.objects.holder import Holder
from tutee.objects.view import View
from tutee.pretrained.runtime import HAS_LITERT
from tutee.recordings.pictures import resized

SURROUND = 0.2
"""Of a given box's size: the room round it from which its background is judged."""
FILLS = 0.4
"""A mask stands for a given box when it covers this share of it."""


def shown(view: View, span: float = 1.0, tracker: Tracker | None = None) -> Cutout:
    """The one object that is meant: under the mask, else in a hand, else nearest or on the table, else in front.

    A stream gives its `tracker`, and its frames may show nothing. A lone photo is at worst taken whole.
    """
    if view.mask is not None:
        if not view.mask.any():
            raise NothingSeenError("The mask is empty.")
        return _under(view, view.mask, span)
    looking = beside(partial(_person, tracker or Tracker(zoom=False)), view)
    share = _unaided(view)
    if (holder := looking.result()) and not holder.is_printed(None if share is None else share > EDGE):
        if thing := held(holder):
            return Cutout.of(view, thing.share, span, thing.arm)
        if tracker:
            raise NothingSeenError("I can see you, but no object in your hand.")
    if share is not None:
        return Cutout.of(view, share, span)
    if tracker:
        raise NothingSeenError("I can't see an object.")
    return _under(view, np.ones(view.rgb.shape[:2], bool), span)


def _person(tracker: Tracker, view: View) -> Holder | None:
    try:
        return Holder(view, tracker.see(view.rgb)) if HAS_LITERT else None
    except StrangerError:
        raise
    except NothingSeenError:
        return None


def _unaided(view: View) -> Floats | None:
    """The object that the view shows if nobody is in it."""
    if view.depth is not None and (mask := depth.shown(view.rgb, view.depth, view.intrinsics)) is not None:
        return mask.astype(np.float32)
    share = foreground(view.rgb)
    return None if share is None else _sized(_main_part(share), view.rgb.shape)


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


def _main_part(share: Floats) -> Floats:
    """Keeps the weightiest connected part, and pushes the others just under the edge."""
    _, parts = cv2.connectedComponents((share > EDGE).view(np.uint8))
    main = 1 + np.bincount(parts.ravel(), share.ravel())[1:].argmax()
    return np.where(parts == main, share, np.minimum(share, 0.95 * EDGE))
