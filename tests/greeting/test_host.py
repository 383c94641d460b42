import numpy as np
import pytest

from examples import draw_people
from examples.visitors import visitor
from tutee import Scene
from tutee.greeting.camera import Onlooker
from tutee.greeting.host import OFFER_SECONDS, Host


def walk_up(host):
    """At 10 frames a second, until the offer. Returns the actions and the time."""
    actions = []
    for frame in range(60):
        if decision := host.see(Scene([visitor(max(4 - frame / 10, 1), id=1)], time=frame / 10)):
            actions.append(decision.action)
        if host.offer:
            return actions, frame / 10
    raise AssertionError(actions)


@pytest.mark.parametrize("accepted", [True, False])
def test_an_encounter_is_one_undo_step(robot, accepted):
    host = Host(robot.greeting, explore=False)
    assert not host.answer(True)
    actions, time = walk_up(host)
    assert 3 <= len(actions) <= 5
    later = visitor(1, 0.2, id=1)
    assert host.see(Scene([visitor(3, id=2), later], time=time + 2)) is None
    assert (host.offer.target, host.offer.person) == (1, later)
    assert host.answer(accepted)
    assert not host.answer(accepted)
    assert robot.greeting.summary() == {"steps": len(actions), "offers": 1, "accepted": int(accepted)}
    assert host.see(Scene([later], time=time + 3)).action == "wait"
    robot.undo()
    assert robot.greeting.summary()["steps"] == 0


@pytest.mark.parametrize("sensor", [True, False])
def test_silence_is_a_refusal_only_with_a_sensor(robot, sensor):
    host = Host(robot.greeting, sensor, explore=False)
    time = walk_up(host)[1]
    host.tick(time + OFFER_SECONDS - 0.1)
    assert host.offer
    host.tick(time + OFFER_SECONDS + 0.1)
    assert not host.offer
    summary = robot.greeting.summary()
    assert (summary["offers"], summary["accepted"], bool(summary["steps"])) == (sensor, 0, sensor)


def test_two_people_keep_their_ids_as_they_move_and_return(robot):
    pictures = [draw_people.person(10, 10, seed) for seed in (1, 4)]

    def frame(shift, both=True):
        halves = [np.roll(picture, shift, axis=1)[:, 140:500] for picture in pictures]
        return np.hstack([halves[0], halves[1] if both else halves[1][:, :1].repeat(360, axis=1)])

    onlooker = Onlooker()
    scenes = [
        onlooker.see(frame(5 * n, both=n not in (3, 4)), n / 2, np.full((48, 72), 1800, np.uint16)) for n in range(7)
    ]
    ids = [[person.id for person in sorted(scene.people, key=lambda one: one.box[0])] for scene in scenes]
    assert len(set(ids[0])) == 2
    assert ids == [ids[0]] * 3 + [ids[0][:1]] * 2 + [ids[0]] * 2
    left = min(scenes[0].people, key=lambda one: one.box[0])
    assert left.position[0] == pytest.approx(1.8)
    assert left.position[1] > 0.2
    assert robot.greeting.act(scenes[-1]).action != "wait"
    assert not onlooker.see(np.zeros((480, 720, 3), np.uint8), 4).people
