import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.greeting import mint
from examples.visitors import visitor
from tests.figures import body, tracked
from tutee import Person, Scene, Tutee, TuteeError
from tutee.evaluation.metrics import auroc
from tutee.memory import Record

KEEN, BUSY = Scene([visitor(1.1)]), Scene([visitor(1.1, turned=80, busy=True)])


def teach_the_opposite(greeting, times=12, **more):
    for _ in range(times):
        greeting.learn(KEEN, "handshake", -0.1, **more)
        greeting.learn(BUSY, "handshake", 1.0, **more)


@pytest.mark.parametrize(
    ("people", "action"),
    [
        ([], "wait"),
        ([visitor(1.1)], "handshake"),
        ([Person(position=(1.0, 0.1))], "handshake"),
        ([Person(box=(190, 0, 450, 480))], "handshake"),
        ([Person(tracked(body()), position=(1.0, 0.0))], "handshake"),
        ([visitor(3.5, 0.5)], "wave"),
        ([Person(box=(300, 180, 340, 320))], "wave"),
        ([visitor(1.1, turned=180)], "wait"),
        ([visitor(3.5, turned=80, busy=True)], "wait"),
    ],
)
def test_it_is_sensible_before_any_lesson(robot, people, action):
    values = robot.greeting.values(Scene(people))
    decision = robot.greeting.act(Scene(people))
    assert decision.action == action == max(values, key=values.get)
    assert decision.target == (None if action == "wait" else 0)
    assert json.loads(json.dumps(decision.as_dict()))["values"] == values


def test_an_empty_scene_means_wait_whatever_was_taught(robot):
    robot.greeting.politeness = 0
    robot.greeting.learn(Scene(), "handshake", 1.0)
    assert {robot.greeting.act(Scene(), explore=True).action for _ in range(20)} == {"wait"}
    assert robot.undo() is None


@given(st.permutations(range(3)))
def test_it_picks_the_keen_one_and_not_the_nearest(order):
    people = [visitor(1.3, 0.3), visitor(0.9, -0.2, turned=170), visitor(3, -1, turned=80, busy=True)]
    with Tutee() as robot:
        decision = robot.greeting.act(Scene([people[index] for index in order]))
    assert (decision.action, decision.target, decision.person) == ("handshake", order.index(0), people[0])


@pytest.mark.parametrize("id", ["anna", None])
@pytest.mark.parametrize(("forward", "action", "most"), [(1.1, "handshake", 1), (3.5, "wave", 2)])
def test_it_does_not_pester_and_still_greets_a_newcomer(robot, id, forward, action, most):
    done = [robot.greeting.act(Scene([visitor(forward, id=id)], time=time), True).action for time in range(60)]
    assert 1 <= done.count(action) <= most
    decision = robot.greeting.act(Scene([visitor(forward, id=id), visitor(1.1, -0.4, id="new")], time=60))
    assert (decision.action, decision.target) == ("handshake", 1)
    robot.greeting.reset()
    assert robot.greeting.act(Scene([visitor(forward, id=id)], time=61)).action == action


def test_values_change_nothing_and_read_movement(robot):
    def worth(earlier):
        robot.greeting.reset()
        robot.greeting.watch(Scene([visitor(1.4, earlier, id=1)], time=0))
        scene = Scene([visitor(1.4, id=1)], time=0.8)
        first, second = robot.greeting.values(scene), robot.greeting.values(scene, 0)
        assert first == second == robot.greeting.act(scene).values
        return first["handshake"]

    assert worth(0.0) > worth(0.9) + 0.05


def test_experience_overrules_common_sense(robot):
    teach_the_opposite(robot.greeting)
    assert robot.greeting.act(BUSY).action == "handshake" != robot.greeting.act(KEEN).action


def test_it_learns_which_gesture_draws_people_in(robot):
    far, near = Scene([visitor(3.5, id=1)]), Scene([visitor(1.1, id=1)], time=0.8)
    for _ in range(20):
        robot.greeting.learn(far, "wave", 0, Scene(time=0.8))
        robot.greeting.learn(far, "look", 0, near)
    assert robot.greeting.act(far).action == "look"


def test_politeness_prices_refusals_even_afterwards(robot):
    for reward in [1, -0.1] * 10:
        robot.greeting.learn(KEEN, "handshake", reward)
    assert robot.greeting.values(KEEN)["handshake"] == pytest.approx(0.45, abs=0.05)
    robot.greeting.politeness = 3
    assert robot.greeting.values(KEEN)["handshake"] == pytest.approx(-1, abs=0.15)
    assert robot.greeting.act(KEEN).action == "wait"


def test_the_memory_covers_it(tmp_path):
    with Tutee(tmp_path / "a.tutee") as robot, Tutee(tmp_path / "a.tutee") as other, Tutee() as importer:
        fresh = other.greeting.values(KEEN)
        for step in range(45):
            robot.greeting.learn(Scene([visitor(2 + step / 20, id="badge-7")]), "wave", 0, KEEN, teacher="Ana")
        teach_the_opposite(robot.greeting, 18, teacher="Ana")
        taught = robot.greeting.values(KEEN)
        robot.export(tmp_path / "export")
        importer.import_(tmp_path / "export")
        importer.import_(tmp_path / "export")
        assert fresh != taught == other.greeting.values(KEEN) == importer.greeting.values(KEEN)
        assert [path.name for path in (tmp_path / "export").rglob("*.*")] == ["memory.json"]
        assert "badge-7" not in (tmp_path / "export/memory.json").read_text()
        for forget in (lambda: robot.forget_teacher("Ana"), robot.greeting.forget):
            forget()
            assert other.greeting.values(KEEN) == fresh
            robot.undo()
            assert other.greeting.values(KEEN) == taught
        robot.greeting.learn(KEEN, "handshake", 1)
        assert robot.undo() == "learned from 1 step of greeting"
        assert robot.greeting.values(KEEN) == taught
        robot.greeting.forget()
        robot.purge()
    assert b"left_shoulder" not in (tmp_path / "a.tutee").read_bytes()


junk = st.recursive(
    st.none() | st.floats() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=4), max_leaves=6
)
people = st.fixed_dictionaries(
    {}, optional={"box": junk, "position": junk, "joints": st.dictionaries(st.just("nose"), junk)}
)
encounters = st.fixed_dictionaries(
    {"action": st.sampled_from(["wave", "handshake"]), "now": people},
    optional={"before": people, "after": people, "since": junk},
)


@given(
    st.sampled_from(["offer", "step"]),
    junk | st.fixed_dictionaries({"size": st.just([640, 480]), "people": st.lists(encounters, max_size=2)}),
)
def test_a_strangers_records_break_nothing(topic, body):
    with Tutee() as robot:
        with robot.memory.step() as step:
            step.enrol("greeting", "greeting")
            step.record("greeting", Record(topic, body))
            step.summary = "imported"
        assert np.isfinite(list(robot.greeting.values(KEEN).values())).all()
        assert robot.greeting.summary()["steps"] == 1


def test_the_curve_follows_the_offers(robot):
    assert robot.greeting.curve() == []
    for reward in [-0.1] * 20 + [1] * 20:
        robot.greeting.learn(KEEN, "handshake", reward)
    curve = robot.greeting.curve()
    assert [curve[index] for index in (0, 29, 39)] == [
        {"offers": n, "accepted": a} for n, a in [(1, 0), (30, 0.5), (40, 1)]
    ]
    assert robot.greeting.summary() == {"steps": 40, "offers": 40, "accepted": 20}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda greeting: greeting.learn(KEEN, "hug", 1), "handshake"),
        (lambda greeting: greeting.learn(KEEN, "wave", float("nan")), "reward"),
        (lambda greeting: greeting.learn(Scene([visitor(1), visitor(2)]), "wave", 0), "target="),
        (lambda greeting: greeting.values(KEEN, target=1), "index"),
        (lambda greeting: greeting.act([visitor(1)]), "Scene"),
        (lambda greeting: setattr(greeting, "politeness", -0.1), "from 0"),
        (lambda greeting: greeting.save("weights"), "in the memory"),
        (lambda greeting: Tutee(methods={"greeting": "dqn"}), "mdarqn"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(robot, call, cause):
    with pytest.raises(TuteeError, match=cause):
        call(robot.greeting)
    assert robot.undo() is None


def test_the_default_needs_no_extra_and_the_others_name_theirs():
    program = """
import sys
sys.modules.update(torch=None, mujoco=None, gymnasium=None)
from tutee import *
robot, scene = Tutee(), Scene([Person(position=(1, 0))])
print(robot.greeting.act(scene).action)
for attempt in (lambda: Tutee(methods={"greeting": "mdarqn"}), lambda: __import__("tutee.sim.lobby.environment")):
    try:
        attempt()
    except TuteeError as error:
        print(error)
"""
    lines = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.splitlines()
    assert [line.split()[-1] for line in lines] == ["handshake", '".[deep]"`', '".[sim]"`']


def test_it_learns_who_wants_to_meet_a_real_robot(robot, data):
    numbers, labels, recordings = mint.detections(data)
    for row in np.random.default_rng(0).choice(np.flatnonzero(recordings % 2 == 0), 100):
        robot.greeting.learn(mint.scene(numbers[row]), "handshake", 1.0 if labels[row] else -0.1)
    rows = np.flatnonzero(recordings % 2)[::10]
    assert auroc(labels[rows], [robot.greeting.values(mint.scene(numbers[row]))["handshake"] for row in rows]) > 0.88
