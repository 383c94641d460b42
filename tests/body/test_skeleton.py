import numpy as np
import pytest

from tests.figures import FORWARD, ORDERS, UP, body, points, tracked
from tutee import Skeleton, TuteeError

JOINTS = body(left=UP, right=FORWARD, noise=0)


@pytest.mark.parametrize("layout", ORDERS)
def test_left_and_right_are_the_persons_own_and_the_axes_agree(layout):
    skeleton = tracked(JOINTS, layout)
    width = skeleton["left_shoulder"][0] - skeleton["right_shoulder"][0]
    for joint in ("left_elbow", "right_elbow", "left_knee", "right_hip"):
        found = (skeleton[joint] - skeleton["right_shoulder"]) * 0.36 / width
        known = 2 if layout in ("coco17", "ros4hri18") else 3
        assert found[:known] == pytest.approx((JOINTS[joint] - JOINTS["right_shoulder"])[:known])


@pytest.mark.parametrize("layout", ["coco17", "ros4hri18"])
def test_a_third_column_of_confidence_is_not_depth(layout):
    rows = np.column_stack([flat := points(JOINTS, layout), np.ones(len(flat))])
    rows[0, 2] = 0
    skeleton = Skeleton(rows, layout, size=(640, 480))
    assert ("nose" in skeleton.seen, repr(skeleton)[-3:]) == (False, "2D)")


def test_mediapipes_picture_coordinates_get_their_aspect_back():
    shares = (points(JOINTS, "mediapipe33") * 200 + (320, 270, 0)) / (640, 480, 640)
    with pytest.raises(TuteeError, match="size"):
        Skeleton(shares, "mediapipe33")
    skeleton = Skeleton(shares, "mediapipe33", size=(640, 480))
    assert skeleton["right_elbow"] - skeleton["left_elbow"] == pytest.approx(
        200 * (JOINTS["right_elbow"] - JOINTS["left_elbow"])
    )


def test_every_way_of_saying_not_seen():
    given, confidence = points(JOINTS, "kinect20"), np.ones(20)
    given[5], given[6], given[7, 1], confidence[9] = np.nan, 0, np.inf, 0.1
    missing = set(tracked(JOINTS, "kinect20").seen) - set(Skeleton(given, "kinect20", confidence).seen)
    assert missing == {"left_elbow", "left_wrist", "left_hand", "right_elbow"}


def test_openni_doubts_a_hanging_arm_but_places_it():
    confidence = np.ones(15)
    confidence[[4, 5, 7, 8]] = 0
    seen = Skeleton(points(body(left=UP), "openni15"), confidence=confidence).seen
    assert ("right_hand" in seen, "left_hand" in seen) == (True, False)


@pytest.mark.parametrize(("signs", "y_up"), [((1, 1, -1), True), ((-1, 1, -1), True), ((1, -1, -1), False)])
def test_named_joints(signs, y_up):
    skeleton = Skeleton.from_joints({name: point * signs for name, point in JOINTS.items()}, y_up=y_up)
    assert skeleton["right_wrist"] == pytest.approx(JOINTS["right_wrist"])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Skeleton(np.ones((15, 3)), "kinect99"), "known: azure32"),
        (lambda: Skeleton(np.ones((17, 3))), r"openni15 must be shaped \(15, 3\)"),
        (lambda: Skeleton("text"), "must be numbers"),
        (lambda: Skeleton(np.ones((15, 3)), confidence=[1]), "confidences"),
        (lambda: Skeleton(np.ones((15, 3)), orientations=np.ones((15, 3))), "orientations"),
        (lambda: Skeleton(np.full((18, 2), 0.5), "ros4hri18"), "size"),
        (lambda: Skeleton.from_joints({"tail": (0, 0)}), "no joint 'tail'"),
        (lambda: Skeleton.from_joints({"head": (0, 0), "neck": (0, 0, 0)}), "joints"),
        (lambda: Skeleton.from_joints({}), "joints"),
    ],
)
def test_bad_skeletons_are_explained(make, cause):
    with pytest.raises(TuteeError, match=cause):
        make()
