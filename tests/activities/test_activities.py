"""Learning, recognising and explaining activities."""

import json
from itertools import permutations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.draw_breakfast import BREAKFASTS, PLACES, performed
from tests.activities import samples
from tests.activities.test_actions import stir, teach_last
from tutee import Demonstration, Tutee, TuteeError
from tutee.activities.explanation import Plan
from tutee.activities.staging import Stage

steps = Demonstration.from_actions


@pytest.mark.parametrize("name", BREAKFASTS)
def test_one_scripted_demonstration_is_enough_for_natural_ones(cook, name):
    for seed in range(4):
        assert (
            cook.activities.recognize(performed(name, seed, natural=True).demonstration(solid=seed % 2)).label == name
        )


def test_mirroring_scale_speed_and_dropped_rows_do_not_matter(cook):
    t = pd.DataFrame(samples.rows_of(performed("bread and flakes", 3, natural=True).demonstration()))
    millimetres = t.assign(**{axis: t[axis] * 1000 for axis in "xyzwh"})
    for table in (t.assign(x=-t.x), millimetres, t.assign(time=t.time * 2), t.sample(frac=0.8, random_state=0)):
        assert cook.activities.recognize(table).label == "bread and flakes"


def test_something_else_is_strange_and_doing_nothing_is_no_activity(cook):
    other, still = Stage(PLACES).rest().pour("jam", "cup").pour("flakes", "plate"), Stage(PLACES).rest(3)
    assert cook.activities.recognize(other.demonstration()).reason == "strange"
    verdict = cook.activities.recognize(still.demonstration())
    assert (verdict.label, verdict.message) == (None, "Nothing was done: nothing moved.")


def test_the_null_activity(cook):
    cook.activities.teach("null", [performed("fiddling", seed).demonstration() for seed in range(4)])
    assert cook.activities.recognize(Stage(PLACES).rest(3).demonstration()).label == "null"
    assert cook.activities.recognize(performed("fiddling", 9).demonstration()).best == "null"
    assert cook.activities.recognize(performed("bread and coffee", 9, True).demonstration()).label == "bread and coffee"


def test_order_counts_where_nothing_else_differs(robot):
    robot.activities.teach("dress", steps(["socks", "trousers", "shoes", "coat"]))
    robot.activities.teach("undress", steps(["coat", "shoes", "trousers", "socks"]))
    assert robot.activities.recognize(steps(["Coat", "shoes", "yawn", "socks"])).label == "undress"


def test_each_teacher_may_mean_something_else(robot):
    robot.activities.teach("breakfast", steps(["pour coffee", "pour milk"]), teacher="t1")
    robot.activities.teach("break", [steps(["pour_coffee", "pour_milk"])] * 2, teacher="t2")
    query = steps(["pour coffee", "pour milk"])
    assert [robot.activities.recognize(query, who).label for who in ("t1", "t2", None)] == [
        "breakfast",
        "break",
        "break",
    ]


def test_activities_follow_the_actions_that_are_taught_later(robot):
    def wipe(stage):
        return stage.move("wipe", "cup", (0, 0, 0), 2.5, (0.05, 0, 0)).rest()

    for name, way in (("mixing", stir), ("cleaning", wipe)):
        robot.activities.teach(name, way(Stage(PLACES, 1).rest()).demonstration())
    assert robot.activities.explain("mixing").core == ("shake cup",)
    teach_last(robot, stir(Stage(PLACES, 2).rest()))
    teach_last(robot, wipe(Stage(PLACES, 2).rest()))
    assert robot.activities.explain("mixing").core == ("stir cup",)
    assert robot.activities.recognize(wipe(Stage(PLACES, 3).rest()).demonstration()).label == "cleaning"
    robot.undo(), robot.undo()
    assert robot.activities.explain("mixing").core == ("shake cup",)


def test_a_bad_demonstration_is_blamed_and_left_out(robot):
    known = samples.activities()
    for name, own in known.items():
        robot.activities.teach(name, own)
    bad = robot.activities.teach("coffee", steps(["cut bread", "toast bread", "spread butter"]), teacher="t9")
    (suspect,) = robot.activities.suspects()
    assert (list(suspect.ids), suspect.looks_like, suspect.discounted) == (bad, "toast", True)
    assert "cut bread" not in robot.activities.explain("coffee").incidental


@pytest.fixture
def tea(robot):
    robot.activities.teach(
        "tea",
        [
            steps(["take cup", "boil water", "add bag", "pour water", "stir"]),
            steps(["boil water", "take cup", "wipe table", "add bag", "pour water", "stir"]),
            steps(["take cup", "add bag", "boil water", "pour water", "add sugar", "stir"]),
        ],
    )
    return robot.activities


def test_explaining(tea):
    explanation = tea.explain("Tea")
    assert explanation.core == ("take cup", "boil water", "add bag", "pour water", "stir")
    assert explanation.incidental == ("wipe table", "add sugar")
    assert set(explanation.swappable) == {("take cup", "boil water"), ("boil water", "add bag")}
    assert ("take cup", "stir") in explanation.before
    assert "may change places: take cup and boil water" in json.loads(json.dumps(explanation.as_dict()))["text"]
    with pytest.raises(TuteeError, match="known: tea"):
        tea.explain("coffee")


def test_what_is_next_and_what_was_skipped(tea):
    assert tea.explain("tea", []).next == ("take cup", "boil water")
    assert set(tea.explain("tea", ["take cup", "yawn"]).next) == {"boil water", "add bag"}
    hasty = tea.explain(None, ["take cup", "boil water", "pour water"])
    assert (hasty.skipped, hasty.next, hasty.progress) == (
        ("add bag",),
        ("stir",),
        ["Skipped: add bag.", "Next: stir."],
    )
    assert tea.explain("tea", ["take cup", "boil water"], finished=True).skipped == ("add bag", "pour water", "stir")
    assert tea.explain("tea", ["add bag", "take cup"]).out_of_order == (("take cup", "add bag"),)


def test_steps_on_unrelated_objects_may_change_places_after_one_demonstration(cook):
    explanation = cook.activities.explain("bread and coffee")
    assert ("lift bread", "lift coffee") in explanation.swappable
    assert ("lift coffee", "pour coffee > cup") in explanation.before


@given(st.lists(st.lists(st.sampled_from("abcde"), max_size=7), min_size=1, max_size=6))
def test_no_demonstration_breaks_the_order_that_is_learned_from_it(performances):
    timelines = [steps(one).steps for one in performances]
    plan = Plan("x", timelines)
    assert plan.explanation == Plan("x", timelines[::-1]).explanation
    assert not any(plan.of(one, finished=False).out_of_order for one in timelines)


def test_every_order_shown_leaves_no_constraint():
    assert Plan("x", [steps(one).steps for one in permutations("abc")]).explanation.before == ()


@pytest.mark.parametrize("method", ["steps", "hmm"])
def test_it_is_recognised_while_it_goes_on(method):
    with Tutee(methods={"activities": method}) as robot:
        for name, own in samples.activities().items():
            robot.activities.teach(name, own)
        verdicts = [robot.activities.observe(step, 2.0 * i) for i, step in enumerate(["cut bread", "toast bread"])]
        assert verdicts[-1].label == "toast"
        assert robot.activities.observer.progress.next == ("spread butter",)


def test_a_stream_of_positions_waits_until_it_can_tell_and_starts_afresh_after_a_pause(cook):
    events, stage = [], performed("bread and coffee", 5).rest(8)
    cook.activities.on(None, events.append)
    for time, positions in cook.activities.sense.replay(stage.demonstration()):
        verdict = cook.activities.observe(positions, time)
    assert [(event.kind, event.label) for event in events] == [
        (kind, "bread and coffee") for kind in ("began", "ended")
    ]
    coffee = next(step for step in stage.steps if step.objects == ("coffee",))
    assert coffee.start < events[0].time < stage.steps[-3].start
    assert (verdict.reason, cook.activities.observer.timeline) == ("nothing-seen", [])


def test_it_asks_about_an_activity_that_it_keeps_seeing(cook):
    questions = []
    for turn in range(2):
        stage = Stage({"pan": (0.1, 0), "egg": (-0.2, 0)}, turn).rest().pour("egg", "pan").rest(21)
        for time, positions in list(cook.activities.sense.replay(stage.demonstration()))[::3]:
            questions += filter(None, [cook.activities.observe(positions, 100 * turn + time).question])
    cook.activities.answer(*questions, "omelette")
    assert cook.activities.explain("omelette").core == ("lift egg", "pour egg > pan", "place egg")


@pytest.mark.parametrize("wrong", [3, {"cup": (1,)}, {"cup": "here"}, {"": (1, 2)}, [{"object": "cup"}], None])
def test_a_wrong_instant_is_refused(robot, wrong):
    with pytest.raises(TuteeError):
        robot.activities.observe(wrong, 0)


def test_previews_keep_text_as_text(robot):
    sense = robot.activities.sense
    assert b"&lt;script&gt;" in sense.preview(sense.pack(steps(["<script>"])))[0]
    assert sense.preview(sense.pack(performed("bread and coffee").demonstration()))[0].count(b"<polyline") == len(
        PLACES
    )
