"""The raised hands of the person in view, from their pose: where to look for a small thing, and how its arm is held."""

from dataclasses import dataclass

import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.body.arms import arm_of, showing
from tutee.body.figure import LAYOUT, ROW, Figure
from tutee.body.skeleton import Skeleton
from tutee.body.tracker import Tracker
from tutee.errors import NothingSeenError
from tutee.learning.verdict import Arm
from tutee.objects.scene import Proposal
from tutee.pretrained.runtime import HAS_LITERT

HIDDEN = 0.15
"""Metres from a hand within which a thing may hide the arm."""
ARM_FRAMES = 6
"""Frames for which one reading of the pose says how the arm is held. Arms change slowly."""
_UPPER_BODY = slice(ROW["left_knee"])


@dataclass(frozen=True)
class Hand:
    grip: Floats
    """x and y in pixels."""
    joints: Floats
    """The same of its shoulder, elbow and wrist."""
    metre: float
    """Pixels in a metre at the person's distance."""
    arm: Arm | None

    @property
    def bare_arm(self) -> Floats:
        """Pixels along the arm, up to where a held thing may hide it."""
        steps = np.linspace(self.joints[:-1], self.joints[1:], 8, axis=1).reshape(-1, 2)
        return np.asarray(steps[np.linalg.norm(steps - self.grip, axis=1) > HIDDEN * self.metre])


class Holder:
    """For one photo, or for the successive frames of one camera. `thorough` also searches tiles, for far people."""

    def __init__(self, *, thorough: bool) -> None:
        self._tracker = Tracker(zoom=thorough)
        self._hands: list[Hand] | None = None
        self._reuses = 0

    def hands(self, rgb: Pixels) -> list[Hand] | None:
        """Those that are raised or held out. None if nobody is found."""
        try:
            self._hands = _raised(self._tracker.see(rgb)) if HAS_LITERT else None
        except NothingSeenError:
            self._hands = None
        self._reuses = ARM_FRAMES
        return self._hands

    def arm(self, rgb: Pixels, thing: Proposal) -> Arm | None:
        """Of the raised hand that is nearest to the thing, by the latest reading of the pose."""
        hands = self._hands if self._reuses else self.hands(rgb)
        self._reuses -= 1
        return min(hands, key=lambda hand: thing.gap(hand.grip)).arm if hands else None


def _raised(figure: Figure) -> list[Hand]:
    pixels, world = (points[_UPPER_BODY, :2].var(axis=0).sum() for points in (figure.pixels, figure.world))
    skeleton = Skeleton(figure.world, LAYOUT, size=(1, 1))  # A thing often hides its hand, so guesses count here.
    metre, hands = float(np.sqrt(pixels / world)), []
    for side in showing(skeleton):
        points = figure.pixels[[ROW[f"{side}_{joint}"] for joint in ("hand", "shoulder", "elbow", "wrist")], :2]
        hands.append(Hand(points[0], points[1:], metre, arm_of(skeleton, side)))
    return hands
