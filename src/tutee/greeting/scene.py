"""What the robot sees at one moment."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

import numpy as np

from tutee.arrays import Array
from tutee.body.skeleton import Skeleton
from tutee.errors import BadInputError

MOST_PEOPLE = 100
"""In one scene, which bounds the time that a decision takes."""
LARGEST = 1e6
"""No pixel coordinate or distance is larger."""
THINNEST = 1e-6
"""Trackers give a box with no area for someone whom they do not see."""
FARTHEST = 200.0
"""Metres. A position beyond this was given in millimetres."""


@dataclass(frozen=True)
class Person:
    """Whatever a tracker knows of one person. Any part may be missing.

    `box` is x1, y1, x2, y2 in pixels, `position` is metres forward and left of the robot, and `id` is a number or a
    text that stays the same while they are in view.
    """

    skeleton: Skeleton | None = None
    box: Sequence[float] | None = None
    position: Sequence[float] | None = None
    id: int | str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.skeleton, Skeleton | None):
            raise BadInputError(f"a person's skeleton is a Skeleton, not a {type(self.skeleton).__name__}")
        box = _numbers(self.box, 4, "a box is x1, y1, x2, y2 in pixels")
        if box and (box[2] < box[0] or box[3] < box[1]):
            raise BadInputError(f"a box is x1, y1, x2, y2 with x1 < x2 and y1 < y2 (no width and height), not {box}")
        if box and min(box[2] - box[0], box[3] - box[1]) < THINNEST:
            box = None
        position = _numbers(self.position, 2, "a position is (forward, left) in metres")
        if position and math.hypot(*position) > FARTHEST:
            raise BadInputError(f"a position is in metres, and {position} looks like millimetres")
        if not isinstance(self.id, Integral | str | None):
            raise BadInputError(f"a person's id is a whole number or a text, not {self.id!r}")
        vars(self).update(box=box, position=position, id=int(self.id) if isinstance(self.id, Integral) else self.id)


@dataclass(frozen=True, eq=False)
class Scene:
    """`size` is the (width, height) of the picture that the boxes are in, and `time` is in seconds.

    `grey` (uint8, or floats from 0 to 1) and `depth` (uint16 millimetres or float metres) show that same view at any
    resolution. Only `mdarqn` and `mdqn` read them, and they are never stored.
    """

    people: Sequence[Person] = ()
    size: Sequence[float] = (640, 480)
    grey: Array | None = field(default=None, repr=False)
    depth: Array | None = field(default=None, repr=False)
    time: float = 0.0

    def __post_init__(self) -> None:
        if not isinstance(self.people, Sequence) or not all(isinstance(one, Person) for one in self.people):
            raise BadInputError("a scene's people are a list of Person")
        if len(self.people) > MOST_PEOPLE:
            raise BadInputError(f"a scene holds at most {MOST_PEOPLE} people, not {len(self.people)}")
        ids = [one.id for one in self.people if one.id is not None]
        if len(set(ids)) < len(ids):
            raise BadInputError("two people in one scene have the same id")
        size = _numbers(self.size, 2, "a scene's size is (width, height) in pixels")
        if not size or min(size) < 1:
            raise BadInputError(f"a scene's size is (width, height) in pixels, not {self.size}")
        if any(one.box and max(one.box) <= 1 < min(size) and min(one.box) >= 0 for one in self.people):
            raise BadInputError("a box is in pixels, and this one looks like shares of the picture: give size=(1, 1)")
        time = finite(self.time, "a scene's time, in seconds,")
        vars(self).update(
            people=tuple(self.people), size=size, time=time, grey=_grey(self.grey), depth=_metres(self.depth)
        )


def finite(number: Any, what: str) -> float:
    if not isinstance(number, Real | np.bool_) or not math.isfinite(number):
        raise BadInputError(f"{what} is a number, not {number!r}")
    return float(number)


def _numbers(given: Any, count: int, rule: str) -> tuple[float, ...] | None:
    """None for what was not seen, which trackers also report as NaN."""
    if given is None:
        return None
    try:
        numbers = () if isinstance(given, str) else tuple(map(float, given))
    except (TypeError, ValueError, OverflowError):
        numbers = ()
    if len(numbers) != count or any(abs(number) > LARGEST for number in numbers):
        raise BadInputError(f"{rule}, not {given!r:.80}")
    return None if any(map(math.isnan, numbers)) else numbers


def _plane(given: Any, what: str) -> Array:
    if not isinstance(given, np.ndarray) or given.ndim != 2 or not given.size or given.dtype.kind not in "uif":
        raise BadInputError(f"a scene's {what} is an array of numbers shaped (height, width)")
    return np.nan_to_num(given, posinf=0, neginf=0)  # A copy, for cameras reuse their buffers.


def _grey(given: Any) -> Array | None:
    if given is None:
        return None
    grey = _plane(given, "grey")
    if grey.dtype == np.uint16:
        grey = grey >> 8
    return (grey * 255 if grey.dtype.kind == "f" and grey.max() <= 1 else grey).clip(0, 255).astype(np.uint8)


def _metres(given: Any) -> Array | None:
    if given is None:
        return None
    depth = _plane(given, "depth")
    return (depth if depth.dtype.kind == "f" and depth.max() <= FARTHEST else depth / 1000).astype(np.float32)
