import numpy as np
import pytest

from tutee import Person, Scene, Tutee, TuteeError
from tutee.greeting.deep.design import DESIGNS

pytest.importorskip("torch", reason="needs the deep extra")
from tutee.greeting.deep.learner import fused

BOXES = [(40, 100, 200, 400), (440, 100, 600, 400)]


def two_people(bright=None, time=0.0):
    grey = np.full((48, 64), 100, np.uint8)
    for index, (x1, y1, x2, y2) in enumerate(BOXES):
        grey[y1 // 10 : y2 // 10, x1 // 10 : x2 // 10] = 250 if index == bright else 20
    return Scene([Person(box=box) for box in BOXES], grey=grey, depth=np.full((48, 64), 2.0), time=time)


@pytest.mark.parametrize("method", DESIGNS)
def test_each_network_decides_and_its_weights_come_back(method, tmp_path):
    scene = two_people(0)
    with Tutee(methods={"greeting": method}) as robot, Tutee(methods={"greeting": method}, seed=1) as other:
        decision = robot.greeting.act(scene)
        if method.startswith("mdarqn"):
            assert decision.attention.shape == (7, 7)
            assert decision.attention.sum() == pytest.approx(1)
        assert robot.greeting.act(Scene()).action == "wait"
        assert other.greeting.values(scene) != decision.values
        robot.greeting.save(tmp_path / "weights.safetensors")
        other.greeting.load(tmp_path / "weights.safetensors")
        assert other.greeting.values(scene) == decision.values


def test_a_night_teaches_when_to_offer_and_attention_says_to_whom():
    random = np.random.default_rng(0)
    with Tutee(methods={"greeting": "mdarqn"}) as robot:
        robot.greeting.politeness = 1
        for _ in range(DESIGNS["mdarqn"].day):
            bright, action = random.choice([0, 1, None]), random.choice(["wait", "look", "wave", "handshake"])
            reward = (action == "handshake") * (-1 if bright is None else 1)
            robot.greeting.learn(two_people(bright), action, reward, target=bright or 0)
        decisions = [robot.greeting.act(two_people(bright)) for bright in (0, 1, None)]
        assert [(one.action, one.target) for one in decisions[:2]] == [("handshake", 0), ("handshake", 1)]
        assert decisions[2].action != "handshake"
        with robot.memory.read() as catalogue:
            assert max(len(str(record.body)) for record in catalogue.records("greeting")) < 500  # No frames.


def test_exploring_turns_to_movement():
    with Tutee(methods={"greeting": "mdarqn"}) as robot:
        targets = set()
        for time in range(10):
            targets.add(
                robot.greeting.act(two_people(1 if time % 2 else None, time), explore=time > 0).target if time else None
            )
            robot.greeting.watch(two_people(1 if time % 2 else None, time))
        assert targets - {None} == {1}


def test_fusion_keeps_the_order_of_negative_values():
    assert fused(np.array([[-1.0, -2, -3, -4], [-10, -20, -30, -40]])).argsort().tolist() == [3, 2, 1, 0]


def test_mistakes_are_named(tmp_path):
    (tmp_path / "junk").write_bytes(b"not weights")
    with Tutee(methods={"greeting": "mdarqn"}) as robot, Tutee(methods={"greeting": "mdqn"}) as other:
        other.greeting.save(tmp_path / "mdqn")
        for name, cause in [("junk", "safetensors"), ("missing", "missing"), ("mdqn", "this greeting method")]:
            with pytest.raises(TuteeError, match=cause):
                robot.greeting.load(tmp_path / name)
        with pytest.raises(TuteeError, match="grey="):
            robot.greeting.learn(Scene([Person(box=BOXES[0])]), "wave", 0)
        assert robot.undo() is None
