"""Poses on stick figures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.figures import ACROSS, DOWN, FORWARD, ORDERS, OUT, UP, body, lesson, points, tracked
from tutee import Skeleton, Tutee, TuteeError

POSES = {
    "left up": {"left": UP},
    "right up": {"right": UP},
    "both up": {"left": UP, "right": UP},
    "wings": {"left": OUT, "right": OUT},
}


def taught(robot, layout="openni15", poses=POSES):
    for name, pose in poses.items():
        robot.poses.teach(name, lesson(layout=layout, **pose))
    return robot.poses


@pytest.fixture(scope="module")
def four():
    with Tutee() as robot:
        yield taught(robot)


def only(joints, keep):
    return Skeleton.from_joints({name: point[:2] for name, point in joints.items() if keep(name)})


@pytest.mark.parametrize("teaching", ORDERS)
def test_taught_through_one_tracker_and_recognised_through_every_other(robot, teaching):
    poses = taught(robot, teaching)
    for asking in ORDERS:
        assert [poses.recognize(tracked(body(**pose, seed=99), asking)).label for pose in POSES.values()] == list(POSES)


def test_trackers_can_be_mixed_in_one_memory(robot):
    for (name, pose), layout in zip(POSES.items(), ["coco17", "kinect25", "mediapipe33", "ros4hri18"], strict=True):
        robot.poses.teach(name, lesson(layout=layout, **pose))
    for asking in ORDERS:
        assert [robot.poses.recognize(tracked(body(**pose), asking)).label for pose in POSES.values()] == list(POSES)


@given(st.floats(0.01, 2000), st.tuples(*[st.floats(-50, 50)] * 3), st.sampled_from(["openni15", "coco17"]))
def test_units_size_and_place_do_not_matter(four, scale, shift, layout):
    given = points(body(left=(1, 1, 0.3), right=UP), layout)
    plain, moved = (four.recognize(Skeleton(p, layout)) for p in (given, scale * (given + shift[: given.shape[1]])))
    assert moved.scores == pytest.approx(plain.scores, abs=1e-3)
    assert moved.strangeness == pytest.approx(plain.strangeness, abs=1e-3)


@pytest.mark.parametrize("others", [{}, {"wings": POSES["wings"]}, {"standing": {}}])
@pytest.mark.parametrize("layout", ["openni15", "coco17"])
def test_one_hand_up_does_not_make_the_other_known(robot, others, layout):
    poses = taught(robot, layout, {"left up": {"left": UP}, **others})
    assert poses.recognize(tracked(body(left=UP, seed=5), layout)).label == "left up"
    assert poses.recognize(tracked(body(right=UP), layout)).reason == "strange"


def test_twins_teach_each_other_whatever_they_are_called(robot):
    poses = taught(robot, poses={"甲": {"right": OUT}, "乙": {"right": ACROSS}, "丙": {"right": FORWARD}})
    assert poses.recognize(tracked(body(left=OUT))).label == "乙"
    assert poses.recognize(tracked(body(left=ACROSS))).label == "甲"


def test_tilted_wings_are_still_wings(four):
    assert four.recognize(tracked(body(left=(1, 0.3, 0), right=OUT))).label == "wings"


def test_standing_idle_is_not_a_gesture(four):
    assert four.recognize(tracked(body())).reason == "strange"


def test_turning_is_a_pose(robot):
    poses = taught(robot, poses={"left": {"turn": 60}, "right": {"turn": -60}, "front": {}})
    assert [poses.recognize(tracked(body(turn=turn), "azure32")).label for turn in (50, -70, 5)] == [
        "left",
        "right",
        "front",
    ]


def test_someone_at_a_desk_can_teach(robot):
    def seated(left=DOWN, right=DOWN, seed=0):
        joints = body(left, right, seed=seed)
        return only(joints, lambda name: joints[name][1] > 1.3)

    for name, pose in {**POSES, "resting": {}}.items():
        robot.poses.teach(name, [seated(**pose, seed=i) for i in range(5)])
    assert [robot.poses.recognize(seated(**pose, seed=9)).label for pose in [*POSES.values(), {}]] == [
        *POSES,
        "resting",
    ]
    assert robot.poses.recognize(tracked(body(left=UP))).label == "left up"


@pytest.mark.parametrize(
    ("hidden", "said"),
    [
        (("elbow", "wrist", "hand"), "I can't see your arms."),
        (("right_elbow", "right_wrist", "right_hand"), "I can't see your right arm."),
    ],
)
def test_hidden_arms_get_no_guess(four, hidden, said):
    verdict = four.recognize(only(body(left=UP, right=UP), lambda name: not name.endswith(hidden)))
    assert (verdict.label, verdict.message) == (None, said)
    assert verdict.confidence <= 0.5


@pytest.mark.parametrize(
    "skeleton",
    [
        Skeleton(np.full((15, 3), np.nan)),
        Skeleton(np.zeros((15, 3))),
        Skeleton(np.ones((15, 3))),
        only(body(), "head".__eq__),
    ],
)
def test_too_few_joints_are_neither_learned_nor_named(four, skeleton):
    assert four.recognize(skeleton).reason == "nothing-seen"
    with pytest.raises(TuteeError, match="can't see"):
        four.teach("x", skeleton)


def test_bare_numbers_are_not_guessed_at(four):
    with pytest.raises(TuteeError, match="Skeleton"):
        four.recognize(np.ones((15, 3)))


def test_a_list_of_skeletons_is_one_take(four):
    assert len({entry.take for entry in four.examples()}) == 4


def test_one_correction_counts_among_many_takes(robot):
    for seed in range(450):
        robot.poses.teach("wave", lesson(1, left=UP, seed=seed))
    robot.poses.teach("rest", lesson())
    robot.poses.teach("wave", tracked(body(right=FORWARD)))
    assert robot.poses.recognize(tracked(body(right=FORWARD, seed=3))).label == "wave"


def test_only_the_skeleton_of_a_photo_is_kept(robot, data, tmp_path):
    from benchmarks.poses.data import gestures

    photos = {name: [s.given for s in gestures(data) if s.label == name] for name in ("left", "right", "up")}
    for name, own in photos.items():
        robot.poses.teach(name, own[:2])
    verdicts = [robot.poses.recognize(own[-1]) for own in photos.values()]
    assert [verdict.label for verdict in verdicts] == list(photos)
    assert all(0.005 < verdict.region.mask.mean() < 0.5 for verdict in verdicts)
    robot.export(tmp_path / "out")
    assert {file.suffix for file in (tmp_path / "out/poses").iterdir()} == {".json"}


def test_it_says_why_it_sees_nobody(four):
    assert "dark" in four.recognize(np.zeros((240, 320, 3), np.uint8)).message
