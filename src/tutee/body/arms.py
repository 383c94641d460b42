"""Which hand shows something, and whether its arm is outstretched or folded. For any skeleton, in 2D or 3D."""

import numpy as np

from tutee.arrays import Floats
from tutee.body.joints import SIDES
from tutee.body.skeleton import Skeleton
from tutee.geometry import unit
from tutee.learning.verdict import Arm

ARM_SPAN = 1.5
"""An arm's length to the wrist, in shoulder widths."""
HANGING = 0.72
"""Arm lengths below the shoulder from which a hand is down: an arm that hangs reaches 1, and a level forearm 0.55."""
STRAIGHT = 125.0
"""Degrees at the elbow from which an arm is outstretched: between a right angle and a relaxed straight arm."""


def showing(skeleton: Skeleton) -> list[str]:
    """The sides whose hand is raised or held out, the higher first."""
    drops = {side: _drop(skeleton, side) for side in SIDES}
    return sorted((side for side in SIDES if drops[side] < HANGING), key=drops.__getitem__)


def arm_of(skeleton: Skeleton, side: str | None = None) -> Arm | None:
    """How that arm is held, or by default the higher one. None if it is down or not seen."""
    sides = [raised for raised in showing(skeleton) if side in (None, raised)]
    if not sides:
        return None
    shoulder, elbow, wrist = _arm(skeleton, sides[0])
    if np.isnan(elbow).any():  # A hand in view with its elbow out of view or behind it: only the reach can tell.
        reach = np.linalg.norm(wrist - shoulder) / _length(skeleton, sides[0])
        return "outstretched" if reach >= np.sin(np.radians(STRAIGHT / 2)) else "folded"
    return "outstretched" if unit(shoulder - elbow) @ unit(wrist - elbow) <= np.cos(np.radians(STRAIGHT)) else "folded"


def _drop(skeleton: Skeleton, side: str) -> float:
    """Arm lengths from the shoulder down to the wrist. NaN if that is not known."""
    shoulder, _, wrist = _arm(skeleton, side)
    return float((shoulder[1] - wrist[1]) / _length(skeleton, side))


def _length(skeleton: Skeleton, side: str) -> float:
    """In 2D an arm that points at the camera looks short, and then the shoulders give its length."""
    shoulder, elbow, wrist = _arm(skeleton, side)
    bones = np.linalg.norm(shoulder - elbow) + np.linalg.norm(elbow - wrist)
    if len(shoulder) == 2 or np.isnan(bones):
        width = np.linalg.norm((skeleton["left_shoulder"] - skeleton["right_shoulder"])[: len(shoulder)])
        bones = np.fmax(bones, width * (ARM_SPAN if np.isnan(bones) else 1))
    return float(bones) or np.nan


def _arm(skeleton: Skeleton, side: str) -> Floats:
    """Shoulder, elbow and wrist, without z unless all that are seen have it. Some trackers call the wrist the hand."""
    end = "wrist" if np.isfinite(skeleton[f"{side}_wrist"][0]) else "hand"
    points = np.array([skeleton[f"{side}_{joint}"] for joint in ("shoulder", "elbow", end)])
    return points if (np.isnan(points[:, 2]) == np.isnan(points[:, 0])).all() else points[:, :2]
