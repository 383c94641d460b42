"""One person's joints at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tutee.arrays import Floats
from tutee.body.joints import INDEX, JOINTS, LAYOUTS, SIDES, Layout
from tutee.errors import BadInputError, NotFoundError

SEEN = 0.3
"""The confidence from which a joint counts as seen. Kinect's inferred joints (0.5) pass, and guesses do not."""
RESTING = 0.5
"""The cosine of the widest angle from straight down at which an arm hangs."""


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Skeleton:
    """`points` are (joints, 2) or (joints, 3) in the tracker's own order, axes and units. NaN means not seen.

    `confidence` has one number for each joint, 0 for not seen. `orientations` are quaternions (x, y, z, w). Where x and
    y are shares of the picture, `size` is its (width, height).
    """

    joints: Floats
    """In the order of `JOINTS`, with x to the right in the picture, y up and z towards the camera; NaN z in 2D."""
    confidence: Floats
    orientations: Floats | None

    def __init__(
        self,
        points: Any,
        layout: str = "openni15",
        confidence: Any = None,
        orientations: Any = None,
        size: Sequence[float] | None = None,
    ) -> None:
        if str(layout).lower() not in LAYOUTS:
            raise NotFoundError("joint layout", layout, LAYOUTS)
        layout = layout.lower()
        tracker = LAYOUTS[layout]
        count = len(tracker.joints)
        given = _numbers(points, f"the points of {layout}", (count, 3), (count, 2))
        if given.shape[1] == 3 and np.isnan(given[:, 2]).all():
            given = given[:, :2]
        if layout in ("coco17", "ros4hri18") and confidence is None and _third_is_confidence(given, tracker):
            given, confidence = given[:, :2], given[:, 2]
        sure = np.ones(count) if confidence is None else _numbers(confidence, "the confidences", (count,))
        given = _in_pixels(given, tracker, layout, size, sure >= SEEN)
        if tracker.doubts_resting_arms and (sure < SEEN).any():
            sure = _with_resting_arms(given, sure, tracker)
        turns = None if orientations is None else _numbers(orientations, "the orientations", (count, 4))
        lost = ~given.any(axis=1)  # Trackers report a joint that they lack at exactly the origin.
        if lost.sum() > 1 or tracker.joints[int(lost.argmax())] not in ("pelvis", "torso", "neck"):
            given[lost] = np.nan
        self._set(tracker.joints, given * tracker.axes[: given.shape[1]], sure, turns)

    @classmethod
    def from_joints(cls, joints: Mapping[str, Sequence[float]], y_up: bool = True) -> Self:
        """From any subset of `JOINTS` by name. z, if given, is the distance from the camera.

        Trackers disagree on the direction of x, so it is taken from the joints: the person is assumed to face the
        camera rather than away from it.
        """
        for name in joints:
            if name not in INDEX:
                raise NotFoundError("joint", name, JOINTS)
        count = len(joints)
        points = _numbers(list(joints.values()), "the joints", (count, 3), (count, 2))
        points *= (1, 1 if y_up else -1, -1)[: points.shape[1]]
        skeleton = cls.__new__(cls)
        skeleton._set(tuple(joints), points, np.ones(count), None)
        widths = (
            np.subtract(*(skeleton[f"{side}_{joint}"][0] for side in SIDES)) for joint in ("shoulder", "hip", "eye")
        )
        if next((width for width in widths if np.isfinite(width)), 0) < 0:
            skeleton.joints[:, 0] *= -1
        return skeleton

    @classmethod
    def of(cls, joints: Floats, confidence: Floats | None = None, orientations: Floats | None = None) -> Self:
        """From arrays that are in tutee's own order and axes already."""
        skeleton = cls.__new__(cls)
        sure = np.ones(len(JOINTS)) if confidence is None else confidence
        vars(skeleton).update(joints=joints, confidence=sure * np.isfinite(joints[:, 0]), orientations=orientations)
        return skeleton

    def _set(self, names: Sequence[str], points: Floats, confidence: Floats, orientations: Floats | None) -> None:
        rows = [row for row, name in enumerate(names) if name in INDEX]
        ours = [INDEX[names[row]] for row in rows]
        joints, sure, turns = np.full((len(JOINTS), 3), np.nan), np.zeros(len(JOINTS)), np.zeros((len(JOINTS), 4))
        joints[ours, : points.shape[1]], sure[ours] = points[rows], np.nan_to_num(confidence[rows]).clip(0, 1)
        joints[~np.isfinite(joints)] = np.nan
        joints[np.isnan(joints[:, :2]).any(axis=1) | (sure < SEEN)] = np.nan
        if not np.nan_to_num(joints[:, 2]).any():
            joints[:, 2] = np.nan
        if orientations is not None:
            turns[ours] = np.nan_to_num(orientations[rows], posinf=0, neginf=0)
        vars(self).update(vars(self.of(joints, sure, None if orientations is None else turns)))

    def __getitem__(self, joint: str) -> Floats:
        point: Floats = self.joints[INDEX[joint]]
        return point

    @property
    def seen(self) -> tuple[str, ...]:
        return tuple(name for name, sure in zip(JOINTS, self.confidence, strict=True) if sure)

    def __repr__(self) -> str:
        return f"Skeleton({len(self.seen)} joints, {3 if np.isfinite(self.joints[:, 2]).any() else 2}D)"


def _numbers(given: Any, what: str, *shapes: tuple[int, ...]) -> Floats:
    try:
        array = np.array(given, np.float64)
    except (TypeError, ValueError):
        raise BadInputError(f"{what} must be numbers shaped {' or '.join(map(str, shapes))}") from None
    if array.shape not in shapes:
        raise BadInputError(f"{what} must be shaped {' or '.join(map(str, shapes))}, not {array.shape}")
    return array


def _with_resting_arms(points: Floats, confidence: Floats, tracker: Layout) -> Floats:
    """An arm whose elbow and hand are both well below a shoulder that is seen counts as seen."""
    for side in SIDES:
        arm = [tracker.joints.index(f"{side}_{joint}") for joint in ("shoulder", "elbow", "hand")]
        below = points[arm[0]] - points[arm[1:]]
        if confidence[arm[0]] >= SEEN and (below[:, 1] > RESTING * np.linalg.norm(below, axis=1)).all():
            confidence[arm] = np.fmax(confidence[arm], SEEN)
    return confidence


def _third_is_confidence(points: Floats, tracker: Layout) -> bool:
    """COCO's rows are x, y, visibility and ROS4HRI's are x, y, confidence. Beside pixels, depth is never that small."""
    if points.shape[1] < 3 or tracker.normalised:
        return bool(points.shape[1] == 3)
    known = np.nan_to_num(points)
    flags = np.isin(known[:, 2], (0, 1, 2)).all()
    return bool(flags or (known[:, 2].min() >= 0 and known[:, 2].max() <= 2 and known[:, :2].max() > 20))


def _in_pixels(points: Floats, tracker: Layout, layout: str, size: Sequence[float] | None, seen: Any) -> Floats:
    """Shares of the picture get its aspect back. Points that are in pixels or metres already stay as they are."""
    known = np.nan_to_num(points[seen, :2])
    # Shares stay near 0 to 1. MediaPipe's metres start from the hips, so they lie on both sides of 0.
    shares = tracker.normalised or (
        tracker.axes[1] < 0
        and layout != "azure32"
        and known.any()
        and np.median(known, axis=0).min() > 0.08
        and known.max() < 4
    )
    if not shares or (layout == "coco17" and points.shape[1] == 3):
        return points
    if size is None:
        if layout == "coco17":
            return points
        raise BadInputError(f"these {layout} points are shares of the picture, so give its size=(width, height) too")
    width, height = _numbers(size, "the size", (2,))
    if not (width > 0 and height > 0):
        raise BadInputError("the size is the picture's (width, height) in pixels")
    return np.asarray(points * (width, height, width)[: points.shape[1]])
