import pytest

from tests.figures import OUT, UP, body, lesson, tracked
from tutee import Tutee, TuteeError
from tutee.poses.limbs import extended_filter, plain_filter


def test_the_three_forms_are_averaged_over_teachers(robot):
    poses = robot.poses
    poses.tell_limbs(["Right arm", "head"], teacher="t1")
    poses.tell_limbs("right_hand", important=False, teacher="t2")
    poses.tell_limbs("head", rank=1, teacher="t3")
    poses.tell_limbs("head", rank=4, teacher="t3")
    said = poses.limb_importance()
    assert [said[joint] for joint in ("right_elbow", "right_hand", "head", "left_foot")] == [1, 0.5, 0.875, 0]
    robot.forget_teacher("t1")
    assert poses.limb_importance()["right_elbow"] == 0.5


def test_the_published_filters(robot):
    robot.poses.tell_limbs(["head", "neck"])
    assert plain_filter(said := robot.poses.limb_importance()) == {"head", "neck"}
    assert extended_filter(said) == {"head", "neck", "left_shoulder", "right_shoulder"}


def confounded(robot):
    """The teacher happened to move both arms; the query has the left arm of one pose and the right arm of the other."""
    robot.poses.teach("a", lesson(left=UP, right=UP))
    robot.poses.teach("b", lesson(left=OUT, right=OUT))
    return tracked(body(left=UP, right=OUT))


@pytest.mark.parametrize("method", ["random-forest+filter", "svm+extended-filter", "directions"])
def test_an_answer_settles_what_the_examples_leave_open(method):
    with Tutee(methods={"poses": method}) as robot:
        query, chances = confounded(robot), []
        for limb in ("left arm", "right arm"):
            robot.poses.tell_limbs(limb)
            chances.append(robot.poses.recognize(query).scores["a"])
            robot.undo()
    assert chances[0] > 0.5 > chances[1]


def test_the_examples_overrule_a_wrong_answer(robot):
    robot.poses.teach("left up", lesson(left=UP))
    robot.poses.teach("left out", lesson(left=OUT))
    robot.poses.tell_limbs("legs")
    assert robot.poses.recognize(tracked(body(left=OUT, seed=77))).label == "left out"
    assert next(iter(robot.poses.decisive_limbs().items())) == ("left arm", pytest.approx(1, abs=0.05))


def test_an_answer_about_one_pose_does_not_filter_the_others(robot):
    confounded(robot)
    robot.poses.tell_limbs("head", pose="A")
    assert robot.poses.limb_importance()["left_hand"] == 0.5
    robot.poses.forget("b")
    assert robot.poses.limb_importance()["left_hand"] == 0
    assert list(robot.poses.decisive_limbs("a")) in (["left arm", "right arm"], ["right arm", "left arm"])


@pytest.mark.parametrize(
    "answer",
    [
        {"named": "tail"},
        {"named": []},
        {"named": "head", "rank": 6},
        {"named": "head", "rank": 2, "important": True},
        {"named": "head", "important": "no"},
        {"named": "head", "pose": "x"},
    ],
)
def test_bad_answers_store_nothing(robot, answer):
    with pytest.raises(TuteeError):
        robot.poses.tell_limbs(**answer)
    assert robot.undo() is None
