"""tutee's own joints, and how each tracker's map onto them. Left and right are always the person's own."""

from dataclasses import dataclass

SIDES = ("left", "right")
_PAIRED = ("eye", "ear", "shoulder", "elbow", "wrist", "hand", "hip", "knee", "ankle", "foot")

JOINTS = ("head", "neck", "torso", "pelvis", "nose", *(f"{side}_{joint}" for joint in _PAIRED for side in SIDES))
INDEX = {name: i for i, name in enumerate(JOINTS)}


def opposite(name: str) -> str:
    """The same joint or limb on the other side."""
    side, _, rest = name.partition("_")
    return f"{SIDES[1 - SIDES.index(side)]}_{rest}" if side in SIDES else name


@dataclass(frozen=True)
class Layout:
    joints: tuple[str, ...]
    """In the tracker's order. Those that are not in `JOINTS` are not used."""
    axes: tuple[int, int, int]
    """The signs that turn its axes into ours: x to the right in the picture, y up, z towards the camera."""
    doubts_resting_arms: bool = False
    """Whether it gives confidence 0 to an arm that hangs against the body, while placing it well enough."""
    normalised: bool = False
    """Whether x and y are always shares of the picture's width and height."""


def _side(side: str, joints: str) -> list[str]:
    return [f"{side}_{joint}" for joint in joints.split()]


def _each(joints: str, sides: tuple[str, str] = SIDES) -> list[str]:
    """All of one side, then all of the other."""
    return [name for side in sides for name in _side(side, joints)]


def _pairs(joints: str) -> list[str]:
    return [f"{side}_{joint}" for joint in joints.split() for side in SIDES]


_DEPTH_CAMERA = (-1, 1, -1)
"""x to the sensor's left, y up, z away."""
_PICTURE = (1, -1, -1)
"""x right, y down, z away."""
_KINECT_LIMBS = (*_each("shoulder elbow wrist hand"), *_each("hip knee ankle foot"))

LAYOUTS = {
    "openni15": Layout(
        ("head", "neck", "torso", *_each("shoulder elbow hand"), *_each("hip knee foot")),
        _DEPTH_CAMERA,
        doubts_resting_arms=True,
    ),
    "kinect20": Layout(("pelvis", "torso", "neck", "head", *_KINECT_LIMBS), _DEPTH_CAMERA),
    "kinect25": Layout(
        ("pelvis", "torso", "neck", "head", *_KINECT_LIMBS, "spine_shoulder", *_each("hand_tip thumb")), _DEPTH_CAMERA
    ),
    "azure32": Layout(
        (
            *("pelvis", "torso", "chest", "neck"),
            *_each("clavicle shoulder elbow wrist hand hand_tip thumb"),
            *_each("hip knee ankle foot"),
            *("head", "nose", *_each("eye ear")),
        ),
        _PICTURE,
    ),
    "coco17": Layout(("nose", *_pairs("eye ear shoulder elbow wrist hip knee ankle")), _PICTURE),
    "mediapipe33": Layout(
        (
            *("nose", *_each("eye_inner eye eye_outer")),
            *_pairs("ear mouth shoulder elbow wrist pinky hand thumb hip knee ankle heel foot"),
        ),
        _PICTURE,
    ),
    "ros4hri18": Layout(
        (
            *("nose", "neck"),
            *_each("shoulder elbow wrist", ("right", "left")),
            *_each("hip knee ankle", ("right", "left")),
            *_pairs("eye ear"),
        ),
        _PICTURE,
        normalised=True,
    ),
    "tutee23": Layout(JOINTS, (1, 1, 1)),
}
