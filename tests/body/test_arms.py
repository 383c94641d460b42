import numpy as np
import pytest

from tutee.body.arms import arm_of, showing
from tutee.body.skeleton import Skeleton

DOWN = (0, -0.28, 0), (0, -0.54, 0)
SIDEWAYS = (0.28, 0, 0), (0.54, 0, 0)
FORWARD = (0, -0.04, -0.28), (0, -0.05, -0.54)
AT_CHEST = (0.02, -0.28, 0), (-0.12, -0.12, -0.15)


def body(left=DOWN, right=DOWN, axes=3, unit=1.0, without=(), end="wrist"):
    """Each arm is its elbow and wrist from the shoulder, with x outwards."""
    joints = {}
    for side, way, arm in (("left", 1, left), ("right", -1, right)):
        for joint, offset in zip(("shoulder", "elbow", end), ((0, 0, 0), *arm), strict=True):
            joints[f"{side}_{joint}"] = (unit * np.add((0.18, 1.4, 2), offset) * (way, 1, 1))[:axes]
    return Skeleton.from_joints({name: point for name, point in joints.items() if name not in without})


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize("axes", [2, 3])
@pytest.mark.parametrize(("arm", "held"), [(DOWN, None), (SIDEWAYS, "outstretched"), (AT_CHEST, "folded")])
def test_an_arm_is_read_in_any_unit_with_or_without_depth(arm, held, axes, unit):
    assert arm_of(body(right=arm, axes=axes, unit=unit)) == held
    assert showing(body(right=arm, axes=axes, unit=unit)) == (["right"] if held else [])


@pytest.mark.parametrize("axes", [2, 3])
def test_an_arm_towards_the_camera_is_not_down(axes):
    assert arm_of(body(FORWARD, axes=axes)) == "outstretched"


def test_the_higher_hand_comes_first():
    both = body(AT_CHEST, SIDEWAYS)
    assert showing(both) == ["right", "left"]
    assert (arm_of(both), arm_of(both, "left")) == ("outstretched", "folded")


def test_missing_joints():
    assert arm_of(body(SIDEWAYS, without=["left_elbow"])) == "outstretched"
    assert arm_of(body(AT_CHEST, without=["left_elbow"])) == "folded"
    assert arm_of(body(SIDEWAYS, end="hand")) == "outstretched"
    assert arm_of(body(SIDEWAYS, without=["left_wrist"])) is None
    assert arm_of(Skeleton(np.full((15, 3), np.nan))) is None
