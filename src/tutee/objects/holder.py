"""The person who may be holding something: where their hands are, and which pixels are their own."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from tutee.arrays import Floats, Mask
from tutee.body.arms import arm_of, showing
from tutee.body.figure import LAYOUT, ROW, Figure
from tutee.body.skeleton import Skeleton
from tutee.geometry import unit
from tutee.learning.verdict import Arm
from tutee.objects.view import View

PALM = 0.08
"""Metres from the wrist to the middle of a grip."""
HEAD, LIMB = 0.1, 0.045
"""Radii in metres."""
FINGERS = 0.14
"""Metres from the grip within which a skin-coloured pixel is taken for a finger."""
SKIN_TINT, SKIN_SHADE = 0.13, 0.8
"""How far a hand may be from the face in the logarithms of its colour ratios, and of its brightness."""
LEAST_SHOULDERS = 0.15
"""Metres between the shoulder joints. A toddler's are wider, and a picture's on a package are not."""
PRINTED_RING = (0.1, 0.2)
"""Metres from the silhouette, at the person's own scale, between which their surroundings are looked at."""
PRINTED = 0.6
"""The share of those surroundings that must be of the foreground object for the person to be a picture on it."""
CONVEX = 0.93
"""The share of its convex hull that a package fills. The blur round a distant person is more ragged."""

_UPPER_BODY = slice(ROW["left_knee"])
_SHOULDERS = [ROW["left_shoulder"], ROW["right_shoulder"]]
_TORSO = [*_SHOULDERS, ROW["right_hip"], ROW["left_hip"]]


@dataclass(frozen=True)
class Hand:
    side: str
    grip: Floats
    """x and y in pixels."""
    arm: Arm | None


@dataclass(frozen=True, eq=False)
class Holder:
    view: View
    figure: Figure

    @cached_property
    def metre(self) -> float:
        """Pixels in a metre at the person's distance."""
        pixels, world = (
            points[_UPPER_BODY, :2].var(axis=0).sum() for points in (self.figure.pixels, self.figure.world)
        )
        return float(np.sqrt(pixels / world))

    def at(self, landmark: str) -> Floats:
        return self.figure.pixels[ROW[landmark], :2]

    def hands(self) -> list[Hand]:
        """Those that are raised or held out. What they hold often hides them, so guessed landmarks count here."""
        guessed, hands = Skeleton(self.figure.world, LAYOUT, size=(1, 1)), []
        for side in showing(guessed):
            elbow, wrist = (self.figure.world[ROW[f"{side}_{joint}"]] for joint in ("elbow", "wrist"))
            knuckles = (self.at(f"{side}_hand") + self.at(f"{side}_pinky")) / 2
            grip = (knuckles + self.at(f"{side}_wrist") + unit(wrist - elbow)[:2] * PALM * self.metre) / 2
            if ((grip >= 0) & (grip < self.view.rgb.shape[1::-1])).all():
                hands.append(Hand(side, grip, arm_of(guessed, side)))
        return hands

    def disc(self, centre: Floats, radius: float) -> Mask:
        """The pixels within so many metres of a point."""
        return self._stroke(np.array([centre, centre]), radius)

    def head(self) -> Mask:
        return self.disc((self.at("left_ear") + self.at("right_ear")) / 2, HEAD)

    def torso(self) -> Mask:
        return self._stroke(self.figure.pixels[_TORSO, :2], LIMB)

    def arm(self, side: str) -> Mask:
        """From the shoulder to the wrist."""
        shoulder, elbow, wrist = (self.at(f"{side}_{joint}") for joint in ("shoulder", "elbow", "wrist"))
        cuff = wrist + unit(elbow - wrist) * LIMB * self.metre
        return self._stroke(np.array([shoulder, elbow]), LIMB) | self._stroke(np.array([elbow, cuff]), LIMB)

    def fingers(self, hand: Hand) -> Mask:
        """What is near the grip and has the colour of the face."""
        near, rgb = self.disc(hand.grip, FINGERS), self.view.rgb
        face = rgb[self.disc(self.at("nose"), HEAD / 2) & ~self.disc(hand.grip, HEAD)]
        if not len(face):
            return np.zeros_like(near)
        ratios = np.log(rgb[near] + 8.0) - np.log(np.median(face, axis=0) + 8.0)
        shade = ratios.mean(axis=1)
        near[near.copy()] = (np.linalg.norm(ratios - shade[:, None], axis=1) < SKIN_TINT) & (abs(shade) < SKIN_SHADE)
        return near

    @cached_property
    def distance(self) -> float | None:
        """Metres from the camera to the shoulders, if the depth tells."""
        if self.view.depth is None:
            return None
        readings = self.view.depth[self._stroke(self.figure.pixels[_SHOULDERS, :2], LIMB / 2)]
        return float(np.median(readings[readings > 0])) if readings.any() else None

    def is_printed(self, foreground: Mask | None) -> bool:
        """Whether this is only a picture of a person: too small by its depth, or else amid a convex foreground."""
        if self.distance is not None:
            shoulders = np.linalg.norm(np.subtract(*self.figure.world[_SHOULDERS]))
            return bool(shoulders * self.metre * self.distance / self.view.intrinsics[0] < LEAST_SHOULDERS)
        if foreground is None:
            return False
        outline = max(cv2.findContours(foreground.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
        if cv2.contourArea(outline) < CONVEX * cv2.contourArea(cv2.convexHull(outline)):
            return False
        outside = ~self.figure.silhouette(*foreground.shape)
        away = cv2.distanceTransform(outside.view(np.uint8), cv2.DIST_L2, 3) / self.metre
        ring = (away > PRINTED_RING[0]) & (away < PRINTED_RING[1])
        return bool(ring.any() and foreground[ring].mean() > PRINTED)

    def _stroke(self, corners: Floats, radius: float) -> Mask:
        """A line or polygon, thickened by so many metres."""
        canvas, outline = np.zeros(self.view.rgb.shape[:2], np.uint8), np.rint(corners).astype(np.int32)
        cv2.fillConvexPoly(canvas, outline, (1,))
        cv2.polylines(canvas, [outline], True, (1,), int(np.clip(2 * radius * self.metre, 1, max(canvas.shape))))
        return canvas.view(bool)
