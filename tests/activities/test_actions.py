"""Built-in and taught actions, their boundaries, and what they cause."""

import pandas as pd
import pytest

from examples.draw_breakfast import PLACES
from tests.activities.samples import rows_of, said
from tutee import Demonstration, Tutee, TuteeError
from tutee.activities.staging import Stage

MOVES = {"push": (0, 0.15, 0), "pull": (0, -0.15, 0), "slide": (0.12, 0, 0), "lift": (0, 0, 0.15)}


def stir(stage, name="cup", seconds=2.5):
    return stage.move("stir", name, (0, 0, 0), seconds, (0.04, 0.04, 0)).rest()


def teach_last(robot, stage, solid=True):
    step = stage.steps[-1]
    robot.actions.teach(step.action, stage.demonstration(solid=solid).clip(step.start, step.end))


@pytest.mark.parametrize("method", ["boundaries", "hmm"])
@pytest.mark.parametrize("solid", [True, False])
@pytest.mark.parametrize("action", MOVES)
def test_built_in_moves(action, solid, method):
    stage = Stage({"cup": (-0.05, 0), "jam": (0.3, 0.2)}).rest(1.4).move(action, "cup", MOVES[action]).rest()
    with Tutee(methods={"actions": method}) as robot:
        step = max(robot.actions.segment(stage.demonstration(solid=solid)), key=lambda one: one.end - one.start)
        assert robot.actions.recognize(stage.demonstration(solid=solid)).label == action
    assert str(step) == f"{action} cup"
    assert (step.start, step.end) == pytest.approx((stage.steps[0].start, stage.steps[0].end), abs=0.5)


@pytest.mark.parametrize(("hand", "action"), [(-0.06, "push"), (0.06, "pull")])
def test_the_hand_says_whether_it_is_a_push_or_a_pull(robot, hand, action):
    table = pd.DataFrame(rows_of(Stage({"box": (0, 0)}).rest().move("", "box", (0.2, 0, 0)).rest().demonstration()))
    both = pd.concat([table, table.assign(object="hand", x=table.x + hand)])
    for form in (both, both.drop(columns=["w", "h"]), both.assign(y=-both.z).drop(columns="z")):
        assert said(robot.actions.segment(form)) == [f"{action} box"]


def test_hiding_is_told_from_a_lapse_and_from_a_covered_camera(robot):
    assert said(robot.actions.segment(Stage(PLACES).rest().hide("cup").demonstration())) == ["hide cup", "reveal cup"]
    assert robot.actions.segment(Stage(PLACES).rest().hide("cup", 0.7).demonstration()) == []
    table = pd.DataFrame(rows_of(Stage(PLACES).rest(6).demonstration()))
    assert robot.actions.segment(table[~table.time.between(1, 4)]) == []


def test_jitter_and_wild_frames_are_no_action(robot):
    table = pd.DataFrame(rows_of(Stage({"cup": (0, 0)}).rest(5).demonstration(jitter=0.002)))
    table.loc[::25, "x"] += 0.5
    assert robot.actions.segment(table) == robot.actions.segment(table.drop(columns=["w", "h"])) == []


def test_a_move_is_followed_through_occlusion(robot):
    stage = Stage(PLACES).rest().pour("milk", "cup")
    table, pour = pd.DataFrame(rows_of(stage.demonstration())), stage.steps[1]
    seen = table[~((table.object == "milk") & table.time.between(pour.start, pour.end))].sample(
        frac=0.7, random_state=0
    )
    assert said(robot.actions.segment(seen)) == ["lift milk", "pour milk > cup", "place milk"]


@pytest.mark.parametrize("solid", [True, False])
def test_one_clip_teaches_an_action_beside_the_built_in_ones(robot, solid):
    teach_last(robot, stir(Stage(PLACES, 1).rest()), solid)
    stage = stir(Stage(PLACES, 2).rest().pour("milk", "cup"), "bowl", 3.5).move("push", "plate", (0, 0.12, 0)).rest()
    steps = robot.actions.segment(shown := stage.demonstration(solid=solid))
    assert said(steps) == ["lift milk", "pour milk > cup", "place milk", "stir bowl", "push plate"]
    assert (steps[3].start, steps[3].end) == pytest.approx((stage.steps[3].start, stage.steps[3].end), abs=0.5)
    assert [robot.actions.recognize(shown.clip(one.start, one.end)).label for one in stage.steps[3:]] == [
        "stir",
        "push",
    ]
    robot.actions.rename("stir", "whisk")
    assert robot.actions.segment(shown)[3].action == "whisk"


def test_the_wait_before_and_after_an_uncut_recording_is_no_part_of_the_action(robot):
    robot.actions.teach("stir", stir(Stage(PLACES, 1).rest(4)).rest(3).demonstration())
    (step,) = robot.actions.segment(stir(Stage(PLACES, 2).rest(6)).rest(6).demonstration())
    assert (step.action, step.start, step.end) == ("stir", pytest.approx(6, abs=0.5), pytest.approx(8.5, abs=0.8))
    assert robot.actions.recognize(stir(Stage(PLACES, 3)).demonstration()).label == "stir"


def test_left_and_right_can_be_taught(robot):
    def swipe(way, seed):
        return Stage({"hand": (0, 0)}, seed).rest().move("", "hand", (way * 0.3, 0, 0)).rest().demonstration()

    robot.actions.teach("left", [swipe(-1, 0), swipe(-1, 1)])
    robot.actions.teach("right", [swipe(1, 0), swipe(1, 1)])
    assert [robot.actions.recognize(swipe(way, 5)).label for way in (-1, 1)] == ["left", "right"]


def test_words_are_no_clip(robot):
    with pytest.raises(TuteeError, match="from tracks"):
        robot.actions.teach("stir", Demonstration.from_actions(["stir"]))


def test_a_stream_names_the_action_that_is_going_on(robot):
    events, stage = [], Stage(PLACES).rest().move("push", "cup", (0, 0.15, 0), 1.5).rest(2)
    robot.actions.on("push", events.append)
    for time, positions in robot.actions.sense.replay(stage.demonstration()):
        verdict = robot.actions.observe(positions, time)
    assert [event.kind for event in events] == ["began", "ended"]
    assert events[0].time < stage.steps[0].end
    assert verdict.reason == "nothing-seen"


def clip_with(*states, seed=0):
    rows = rows_of(Stage({"hand": (0, 0)}, seed).rest(4).demonstration())
    changes = [row for one, other, a, b, at in states for row in ((0, at, one, other, a), (at, 4, one, other, b))]
    return Demonstration.from_tracks(rows, changes)


def test_rules_name_the_effect_and_not_what_happened_meanwhile(robot):
    for seed, name in enumerate(["bottle_1", "bottle_2", "box"]):
        meanwhile = [("lamp", None, "off", "on", 1.2)] * (seed == 0)
        shown = clip_with(
            (name, None, "closed", "open", 1), ("hand", name, "free", "holding", 3), *meanwhile, seed=seed
        )
        robot.actions.teach("open", shown.clip(0.5, 2))
        robot.actions.teach("take", shown.clip(2.5, 3.5))
    opening, taking = robot.actions.rules()
    assert str(opening) == "open changes bottle/box from closed to open (3 of 3 times)"
    assert (taking.kind, taking.subjects, taking.objects) == ("relation", ("hand",), ("bottle", "box"))
    assert robot.actions.rules("milk_bottle_7") == [opening, taking]
    assert robot.actions.rules("lamp") == []


def test_an_action_may_do_different_things_to_different_kinds(robot):
    for seed in range(3):
        robot.actions.teach("press", clip_with((f"lamp_{seed}", None, "off", "on", 1), seed=seed))
        robot.actions.teach("press", clip_with((f"lid_{seed}", None, "shut", "open", 1), seed=seed))
    assert [(rule.subjects, rule.after) for rule in robot.actions.rules()] == [(("lamp",), "on"), (("lid",), "open")]


def test_without_a_table_the_states_are_those_that_the_tracks_show(cook):
    found = {(rule.action, rule.before, rule.after) for rule in cook.activities.rules()}
    assert found >= {("lift", "down", "raised"), ("place", "raised", "down"), ("stack", "apart", "on")}
    assert not any(action == "pour" for action, *_ in found)
