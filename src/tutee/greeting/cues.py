"""The signs by which people show what they want, as numbers.

They are free of the tracker's units. 0 is ordinary or not known, and 1 is a difference that anyone would notice.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats
from tutee.body.joints import JOINTS, SIDES
from tutee.greeting.history import BRIEFEST, Sighting
from tutee.greeting.place import EDGE, SHOULDERS, TRUNK, box_of, place_of
from tutee.greeting.scene import Person

LARGEST = 3.0
"""No cue is larger, whatever a tracker gets wrong."""
FAR = 1e6
"""In any tracker's units, no joint is farther out than this, and no metre shorter than its inverse."""
HIPS = 0.22
"""Metres across."""

Point = Sequence[float]


class Bearing(NamedTuple):
    """How someone holds themselves."""

    facing: float = 0.0
    """Their shoulders are square to the robot."""
    squared: float = 0.0
    """And their hips."""
    face: float = 0.0
    """How much of it is in view."""
    gaze: float = 0.0
    """It is turned to the robot."""
    aside: float = 0.0
    """It is turned to the right of the picture."""
    ears: float = 0.0
    """Both are in view."""
    craned: float = 0.0
    """Their nose is far to one side of their chest."""
    upright: float = 0.0
    """And far above it."""
    bowed: float = 0.0
    busy: float = 0.0
    """Both hands are held before the chest, as with a phone or a parcel."""
    raised: float = 0.0
    """The higher hand."""
    stride: float = 0.0
    spread: float = 0.0
    """Of their feet, and of their hands."""


class Cues(NamedTuple):
    near: float
    in_reach: float
    left: float
    off_centre: float
    broad: float
    approaching: float
    crossing: float
    gazed: float
    """A moment ago."""
    waves: float
    offers: float


NAMES = (*Cues._fields, *Bearing._fields)


def weights(**given: float) -> Floats:
    """A number for each cue, which is 0 unless it is given."""
    return np.array([given.get(name, 0.0) for name in NAMES])


def cues(sighting: Sighting) -> list[float]:
    """In the order of `NAMES`."""
    size, person = sighting.size, sighting.person
    place, box, bearing = place_of(person, size), box_of(person, size), _bearing(person, size)
    distance, angle = max(math.hypot(*place), 0.3), math.atan2(place[1], place[0])
    approaching = crossing = 0.0
    gazed = bearing.gaze
    if sighting.before and sighting.seconds >= BRIEFEST:
        earlier, gazed = place_of(sighting.before, size), _bearing(sighting.before, size).gaze
        approaching = (math.hypot(*earlier) - distance) / sighting.seconds / 0.6
        crossing = abs(math.atan2(earlier[1], earlier[0]) - angle) * distance / sighting.seconds / 0.5 - 0.6
    own = Cues(
        near=math.log(2 / distance) / 0.5,
        in_reach=math.tanh((1.6 - distance) / 0.3),
        left=angle / 0.4,
        off_centre=abs(angle) / 0.25 - 1,
        broad=math.log((box[2] - box[0]) / (box[3] - box[1]) / 0.35) / 0.4 if box else 0,
        approaching=approaching,
        crossing=crossing,
        gazed=gazed,
        waves=sighting.waves,
        offers=sighting.offers,
    )
    return [min(max(float(cue), -LARGEST), LARGEST) for cue in (*own, *bearing)]


def _bearing(person: Person, size: Sequence[float]) -> Bearing:
    if person.skeleton is None:
        return Bearing()
    at: dict[str, Point] = dict(zip(JOINTS, person.skeleton.joints[:, :2].clip(-FAR, FAR).tolist(), strict=True))
    sure = dict(zip(JOINTS, person.skeleton.confidence.tolist(), strict=True))
    shoulders, hips = _middle(at, "shoulder"), _middle(at, "hip")
    metre = _first(math.dist(shoulders, hips) / TRUNK, math.dist(at["left_shoulder"], at["right_shoulder"]) / SHOULDERS)
    if not metre > 1 / FAR:
        return Bearing()

    def across(joint: str) -> float:
        return (at[f"left_{joint}"][0] - at[f"right_{joint}"][0]) / metre

    hands = [(_first(at[f"{s}_wrist"][1], at[f"{s}_hand"][1]) - shoulders[1]) / metre for s in SIDES]
    hands = [hand for hand in hands if math.isfinite(hand)] or [math.nan]
    box = box_of(person, size)
    # Some trackers are sure of a face that they see from behind.
    face = (sure["nose"] + sure["left_eye"] + sure["right_eye"]) / 3 * (not across("shoulder") < -SHOULDERS / 2)
    # A depth camera's skeleton has a head and no face, and a near person's face is above the picture.
    knowable = face > 0 or not (sure["head"] or (box and box[1] <= EDGE * size[1]))
    aside = (at["nose"][0] - _first(_middle(at, "ear")[0], shoulders[0])) / metre / 0.1
    found = Bearing(
        facing=(min(across("shoulder") / SHOULDERS, 1.2) - 0.6) / 0.4,
        squared=(min(across("hip") / HIPS, 1.2) - 0.6) / 0.4,
        face=(face - 0.7) / 0.35 if knowable else 0,
        gaze=1 - 2 * min(abs(aside), 1) if face else -knowable,
        aside=math.tanh(aside),
        ears=(min(sure["left_ear"], sure["right_ear"]) - 0.5) / 0.25 if knowable else 0,
        craned=abs(at["nose"][0] - shoulders[0]) / metre / 0.04 - 1,
        upright=((at["nose"][1] - shoulders[1]) / metre - 0.2) / 0.05,
        bowed=(_middle(at, "ear")[1] - at["nose"][1]) / metre / 0.05,
        busy=2 * math.exp(-(((min(hands) + 0.22) / 0.15) ** 2)),
        raised=(max(hands) + 0.5) / 0.25,
        stride=abs(across("ankle")) / 0.2 - 1,
        spread=abs(across("wrist")) / 0.2 - 2,
    )
    return Bearing(*(cue if math.isfinite(cue) else 0.0 for cue in found))


def _middle(at: dict[str, Point], joint: str) -> Point:
    """Of a pair of joints, or the one that is seen."""
    left, right = at[f"left_{joint}"], at[f"right_{joint}"]
    return [_first((a + b) / 2, a, b) for a, b in zip(left, right, strict=True)]


def _first(*numbers: float) -> float:
    """That is known."""
    return next((number for number in numbers if math.isfinite(number)), math.nan)
