import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tutee import Tutee
from tutee.cli import main
from tutee.errors import BadInputError, NotFoundError
from tutee.sim.arm.arm import Arm
from tutee.sim.arm.experiment import lessons
from tutee.sim.arm.things import Thing, things
from tutee.touch import spectrogram

pytest.importorskip("mujoco", reason="needs the sim extra")

BOX = Thing("box", 0.3, 3000, 0.4)
BASE, SHOULDER = 0, 1


def box_path(arm, behaviour):
    arm.perform(behaviour)
    start = arm.model.joint("box").qposadr[0]
    return arm.positions[:, start : start + 3]


def signals(behaviour, **changes):
    return Arm(replace(BOX, **changes)).perform(behaviour).signals[behaviour]


def torque(behaviour, joint, during, **changes):
    """The same seed gives the same drift, so differences are the object's."""
    values = signals(behaviour, **changes)["torque"][:, joint]
    return np.median(values[int(during[0] * len(values)) : int(during[1] * len(values))])


@pytest.mark.parametrize("thing", [*things(5), Thing("a", 1, 200, 1.2, "foam", "bolts"), Thing("b", 0.05, 20_000, 0.1)])
def test_the_behaviours_really_happen(thing):
    arm = Arm(thing)
    lift, shake, drop, push = (box_path(arm, behaviour) for behaviour in ("lift", "shake", "drop", "push"))
    assert lift[0, 2] < 0.005 < 0.12 < lift[-1, 2]
    assert shake[:, 2].min() > 0.1
    assert np.count_nonzero(np.diff(shake[:, 2] > 0.17)) == 8
    assert drop[-1, 2] < 0.04 < 0.12 < drop[0, 2]
    assert push[-1, 1] - push[0, 1] > 0.08
    arm.perform("crush")
    assert arm.positions[:, arm.model.joint("lid").qposadr[0]].max() > 0.002


def test_seven_torques_at_500_hz_and_sound_of_the_same_length():
    felt = Arm(BOX).perform("lift")
    assert felt.rates == {"torque": 500, "audio": 16_000}
    steps, joints = felt.signals["lift"]["torque"].shape
    assert (joints, len(felt.signals["lift"]["audio"])) == (7, 32 * steps)


def test_torques_follow_mass_stiffness_and_friction():
    more = torque("lift", SHOULDER, (0.85, 1), mass=0.3) - torque("lift", SHOULDER, (0.85, 1), mass=0.7)
    assert more == pytest.approx(0.4 * 9.81 * 0.5, rel=0.05)  # The weight times the reach.
    assert torque("crush", SHOULDER, (0.55, 0.65), stiffness=8000) > torque("crush", SHOULDER, (0.55, 0.65)) + 5
    assert torque("push", BASE, (0.4, 0.7), friction=0.8) > torque("push", BASE, (0.4, 0.7), friction=0.2) + 0.5


def test_sound_comes_from_contacts():
    def loudness(behaviour, **changes):
        return spectrogram.loudness(spectrogram.spectrogram(signals(behaviour, **changes)["audio"], 16_000))

    assert loudness("shake", contents="marbles").max() > loudness("shake").max() + 6
    arm = Arm(BOX)
    landing = np.argmax(box_path(arm, "drop")[:, 2] < 0.001) / 500
    assert loudness("drop").argmax() / 100 == pytest.approx(landing, abs=0.05)


def test_jobs_can_be_sent_away_and_the_seed_decides():
    def far(work, jobs):
        return [pickle.loads(pickle.dumps(work))(job) for job in pickle.loads(pickle.dumps(jobs))[::-1]][::-1]

    here, there = ([one for lesson in lessons(things(2), 2, mapper=way) for one in lesson.inputs] for way in (map, far))
    for first, second in zip(here, there, strict=True):
        assert np.array_equal(first.signals["push"]["audio"], second.signals["push"]["audio"])
    assert not np.array_equal(here[0].signals["lift"]["torque"], here[1].signals["lift"]["torque"])


def test_bad_arguments():
    with pytest.raises(NotFoundError, match="known: crush, drop, lift, push, shake"):
        Arm(BOX).perform("throw")
    with pytest.raises(BadInputError, match="kg"):
        replace(BOX, mass=300)
    assert len({thing.name for thing in things(1000)}) == 1000


def test_the_loop_asks_first_and_recognises_later(tmp_path, capsys):
    assert main(["sim", "arm", "--objects", "3", "--rounds", "2", "--json", "--picture", str(tmp_path / "a.png")]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["named"], line["learned"]) for line in lines[:3]] == [(None, 3)] * 3
    assert [line["named"] for line in lines[3:]] == [line["object"] for line in lines[3:]]
    assert all(1 <= len(line["behaviours"]) < 5 for line in lines[3:])
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1200, 960)
    assert not (tmp_path / "default.tutee").exists()


def test_the_experiment(tmp_path, capsys):
    arguments = ["--objects", "3", "--trials", "2", "--workers", "1", "--memory", str(tmp_path / "arm.tutee")]
    assert main(["sim", "arm", "--experiment", *arguments, "--plot", str(tmp_path / "a.svg")]) == 0
    assert "simulated accuracy" in capsys.readouterr().out
    assert "modalities" in (tmp_path / "a.svg").read_text("utf-8")
    with Tutee(tmp_path / "arm.tutee") as robot:
        assert list(robot.touch.labels().values()) == [2, 2, 2]
