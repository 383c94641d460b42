"""Curiosity about poses."""

import numpy as np

from tests.figures import FORWARD, OUT, UP, body, lesson, tracked
from tests.toy import Show, play

IDLE = tracked(body())


def test_idle_is_nothing_until_it_is_taught(robot):
    robot.poses.teach("wings", lesson(left=OUT, right=OUT))
    assert {verdict.reason for verdict in play(robot.poses, lesson(20))} == {"nothing-seen"}
    assert Show(robot.poses, tracked(body(left=OUT, right=OUT)))(IDLE, IDLE, IDLE) == []
    robot.poses.teach("standing", lesson())
    assert play(robot.poses, lesson(20), start=99)[-1].label == "standing"


def test_arms_on_their_way_up_do_not_trigger_wings(robot):
    robot.poses.teach("wings", lesson(left=OUT, right=OUT))
    robot.poses.teach("hands up", lesson(left=UP, right=UP))
    angles = [*[0.1] * 15, *np.linspace(0.1, 3, 30), *[3] * 30, *np.linspace(3, 0.1, 30), *[0.1] * 30]
    frames = [tracked(body(arm := (np.sin(a), -np.cos(a), 0), arm, seed=i)) for i, a in enumerate(angles)]
    events = [(event.kind, event.label) for verdict in play(robot.poses, frames, 30) for event in verdict.events]
    assert events == [("began", "hands up"), ("ended", "hands up")]


def test_a_recurring_pose_is_asked_about_and_learned(robot):
    robot.poses.teach("wings", lesson(left=OUT, right=OUT))
    show = Show(robot.poses, IDLE)
    (question,) = show(
        *(tracked(body(**pose, seed=i)) for i, pose in enumerate([{"left": UP}, {"right": FORWARD}, {"left": UP}]))
    )
    robot.poses.answer(question, "hello")
    assert robot.poses.recognize(tracked(body(left=UP, seed=9))).label == "hello"


def test_it_asks_which_limbs_matter_after_a_look_alike(robot):
    robot.poses.teach("wings", lesson(left=OUT, right=OUT))
    for name, arm in (("hands up", UP), ("plane", (1, 0.2, 0))):
        with robot.poses.lesson(name) as open_lesson:
            open_lesson.show(tracked(body(arm, arm)))
        assert bool(open_lesson.question) == (name == "plane")
    assert open_lesson.question.text == "Which limbs matter for plane?"
    robot.poses.answer(open_lesson.question, ["arms"])
    assert robot.poses.limb_importance()["left_hand"] == 1
