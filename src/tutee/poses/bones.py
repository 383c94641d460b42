"""A skeleton as the directions of its bones, which do not depend on units, body size or where the person stands."""

from typing import NamedTuple

import numpy as np

from tutee.arrays import Array, Floats
from tutee.body.joints import INDEX, JOINTS, LAYOUTS, SIDES, opposite


class Bone(NamedTuple):
    start: str
    end: str
    length: float
    """Metres, on a typical adult."""
    tolerance: tuple[float, float, float]
    """How much people who mean the same pose differ in its x, y and z, as parts of a unit vector."""
    joints: str
    """The joints that people would name for it."""


def _limbs(side: str) -> dict[str, Bone]:
    def bone(start: str, end: str, length: float, tolerance: float, joints: str) -> Bone:
        named = " ".join(f"{side}_{joint}" for joint in joints.split())
        return Bone(f"{side}_{start}", f"{side}_{end}", length, (tolerance, tolerance, tolerance), named)

    return {
        f"{side}_upper_arm": bone("shoulder", "elbow", 0.28, 0.4, "shoulder elbow"),
        f"{side}_forearm": bone("elbow", "wrist", 0.25, 0.5, "elbow hand"),
        f"{side}_thigh": bone("hip", "knee", 0.42, 0.35, "hip knee"),
        f"{side}_shin": bone("knee", "ankle", 0.4, 0.35, "knee foot"),
    }


MEASURED = {
    "shoulders": Bone(
        "right_shoulder", "left_shoulder", 0.36, (0.12, 0.06, 0.13), "torso left_shoulder right_shoulder"
    ),
    "spine": Bone("between_hips", "between_shoulders", 0.48, (0.08, 0.08, 0.15), "torso neck"),
    "neck": Bone("between_shoulders", "between_ears", 0.2, (0.2, 0.25, 0.4), "head neck"),
    "gaze": Bone("between_ears", "nose", 0.12, (0.25, 0.25, 0.4), "head"),
    **_limbs("left"),
    **_limbs("right"),
}
EITHER_ARM = {"raised_arm": (0.12, 0.2, 0.2), "other_arm": (0.3, 0.3, 0.3), "raised_forearm": (0.18, 0.3, 0.3)}
"""With their tolerances. People point with either arm, so these ignore which one is raised."""

NAMES = (*MEASURED, *EITHER_ARM)
TOLERANCE = np.array([*(bone.tolerance for bone in MEASURED.values()), *EITHER_ARM.values()]).ravel()
SIDED = np.repeat([name in MEASURED for name in NAMES], 3)
"""Which of the numbers say which arm does what."""

CLEARLY_HIGHER = 0.55
"""The difference in height, in arm lengths, at which one arm is the raised one."""
FORESHORTENED = 0.75
"""In 2D, a bone that looks shorter than this share of its length points at the camera, and its vector shrinks."""

_BETWEEN = ("shoulder", "hip", "ear")
_POINTS = {name: i for i, name in enumerate((*JOINTS, *(f"between_{joint}s" for joint in _BETWEEN)))}
_LEFT, _RIGHT = ([INDEX[f"{side}_{joint}"] for joint in _BETWEEN] for side in SIDES)
_STAND_INS = [
    (f"{side}_{joint}", f"{side}_{other}") for side in SIDES for joint, other in (("wrist", "hand"), ("ankle", "foot"))
]
_WANTED, _INSTEAD = (np.array([INDEX[name] for name in names]) for names in zip(*_STAND_INS, strict=True))
_START, _END = np.array([(_POINTS[bone.start], _POINTS[bone.end]) for bone in MEASURED.values()]).T
_LENGTHS = np.array([bone.length for bone in MEASURED.values()])
_RULERS = np.array([i for i, name in enumerate(MEASURED) if name not in ("neck", "gaze")])
_ARM_BONES = np.array([NAMES.index(f"{side}_{bone}") for side in SIDES for bone in ("upper_arm", "forearm")])
_NECK = NAMES.index("neck")
_UPPER_BODY = np.array([INDEX[name] for name in LAYOUTS["openni15"].joints[:9]])
_HANGING = np.array([0.0, -1.0, 0.0])
_MIRRORED = np.arange(3 * len(NAMES)).reshape(-1, 3)[[NAMES.index(opposite(name)) for name in NAMES]].ravel()
_MIRROR_SIGN = np.array([(1, -1, -1) if name == "shoulders" else (-1, 1, 1) for name in NAMES], np.float32).ravel()


def directions(joints: Floats) -> tuple[Floats, Array]:
    """Two rows, in tolerances: the bones in space, and as a picture shows them. NaN is unknown. Also which were seen.

    An arm that is not seen is taken to hang, as it does under a desk or behind the body.
    """
    bones = _vectors(joints)
    squares = bones * bones
    flat = squares[:, 0] + squares[:, 1]
    lengths = np.sqrt([flat + squares[:, 2], flat])
    seen = lengths[1] > 0
    scale = np.fmax.reduce(lengths[1, _RULERS] / _LENGTHS[_RULERS])
    lengths[1] = np.fmax(lengths[1], FORESHORTENED * scale * _LENGTHS)
    lengths[:, ~seen] = np.nan

    both = np.empty((2, len(NAMES), 3))
    both[:, : len(MEASURED)] = bones / lengths[..., None]
    arms = both[:, _ARM_BONES]
    arms[:, ~seen[_ARM_BONES]] = _HANGING
    both[:, _ARM_BONES] = arms
    whole = (arms[:, ::2] + arms[:, 1::2]) / 2
    # How clearly the left arm is the higher one. It is flat round level, or tilted wings would flip from side to side.
    left = 0.5 + 0.5 * np.tanh(((whole[:, 0, 1:2] - whole[:, 1, 1:2]) / CLEARLY_HIGHER) ** 3)
    both[:, -3] = whole[:, 1] + left * (whole[:, 0] - whole[:, 1])
    both[:, -2] = whole[:, 0] + whole[:, 1] - both[:, -3]
    both[:, -1] = arms[:, 3] + left * (arms[:, 1] - arms[:, 3])
    both[1, :, 2] = np.nan
    if np.isnan(lengths[0]).all():
        both[0] = both[1]
    return (both.reshape(2, -1) / TOLERANCE).astype(np.float32), seen


def _vectors(joints: Floats) -> Floats:
    points = np.concatenate([joints, (joints[_LEFT] + joints[_RIGHT]) / 2])
    points[_WANTED] = np.where(np.isnan(points[_WANTED, :1]), points[_INSTEAD], points[_WANTED])
    bones = points[_END] - points[_START]
    if np.isnan(bones[_NECK, 0]):
        bones[_NECK] = points[INDEX["head"]] - points[_START[_NECK]]
    return bones


def any_bone(joints: Floats) -> bool:
    """Whether both ends of some bone are seen, and apart."""
    return bool((np.abs(_vectors(joints)[:, :2]) > 0).any())


def upper_body(joints: Floats) -> Floats:
    """The nine joints of the published novelty detectors, from the torso."""
    return np.asarray((joints[_UPPER_BODY] - joints[_UPPER_BODY[2]]).ravel(), np.float32)


def mirrored(vectors: Floats) -> Floats:
    """The same poses with left and right swapped."""
    return vectors[..., _MIRRORED] * _MIRROR_SIGN


AT_REST = np.array([(0, -1, 0) if "arm" in name else (np.nan,) * 3 for name in NAMES]).ravel() / TOLERANCE
"""Both arms hanging, whatever the rest does."""

LIMB_OF = {
    name: {"shoulders": "torso", "spine": "torso", "neck": "head", "gaze": "head"}.get(name)
    or f"{name.partition('_')[0]} {'arm' if 'arm' in name else 'leg'}"
    for name in MEASURED
}


def limb_names(chosen: Array) -> str:
    """Some of the measured bones in words, such as "left arm and legs"."""
    limbs = dict.fromkeys(limb for limb, wanted in zip(LIMB_OF.values(), chosen, strict=True) if wanted)
    both = {limb for limb in ("arm", "leg") if all(f"{side} {limb}" in limbs for side in SIDES)}
    return " and ".join(dict.fromkeys(f"{limb[-3:]}s" if limb[-3:] in both else limb for limb in limbs)) or "whole body"
