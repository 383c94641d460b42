"""Skeletons from pictures, through the camera tracker."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from tutee.body.figure import ROW
from tutee.body.skeleton import Skeleton
from tutee.body.tracker import Tracker
from tutee.errors import BadInputError, NothingSeenError
from tutee.learning.verdict import Region
from tutee.recordings.pictures import read_picture


class Pictured(Skeleton):
    """A skeleton that knows where in its picture it was. The picture itself is not kept."""

    region: Region


def skeleton_in(picture: Any) -> Skeleton:
    try:
        return follower()(picture)
    except NothingSeenError as error:
        if isinstance(picture, str | os.PathLike):
            raise NothingSeenError(f"{picture}: {error}") from error
        raise


def follower() -> Callable[[Any], Skeleton]:
    """Reads the frames of one camera, and keeps to one person."""
    tracker = Tracker()

    def read(picture: Any) -> Skeleton:
        if isinstance(picture, list | dict) or (
            isinstance(picture, np.ndarray) and picture.ndim < 3 and min(picture.shape) < 8
        ):
            raise BadInputError("joints need their layout: give Skeleton(points, layout) or Skeleton.from_joints(...)")
        rgb, span = read_picture(getattr(picture, "rgb", picture))
        figure = tracker.see(rgb)
        skeleton = Pictured.of(figure.skeleton.joints, figure.skeleton.confidence)
        x1, y1, x2, y2 = (round(edge * span) for edge in figure.box)
        pixels = (figure.pixels[:, :2] * span).round(1).tolist()
        joints = {name: (pixels[ROW[name]][0], pixels[ROW[name]][1]) for name in skeleton.seen}
        vars(skeleton)["region"] = Region(
            (x1, y1, x2, y2), figure.silhouette(*rgb.shape[:2]), span=span, arm=figure.arm, joints=joints
        )
        return skeleton

    return read
