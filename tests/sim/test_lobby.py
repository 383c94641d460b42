import json
import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("mujoco", reason="needs the sim extra")
pytest.importorskip("gymnasium", reason="needs the sim extra")
import typer
from gymnasium.utils.env_checker import check_env

from tutee import TuteeError
from tutee.cli.lobby import lobby as command
from tutee.greeting.decision import HANDSHAKE, LOOK, WAIT, WAVE
from tutee.greeting.deep.design import DESIGNS
from tutee.recordings.video import sampled
from tutee.sim.lobby import training
from tutee.sim.lobby.environment import Lobby
from tutee.sim.lobby.playing import Player, play
from tutee.sim.lobby.policies import DistanceRule, Random, oracle
from tutee.sim.lobby.scoring import marks
from tutee.sim.lobby.training import Run, trained
from tutee.sim.lobby.walker import KEEN, Walker


@pytest.fixture(scope="module")
def blind():
    return Lobby(None)


@pytest.fixture(scope="module")
def opengl():
    try:
        with closing(Lobby()) as lobby:
            lobby.reset()
    except TuteeError as error:
        pytest.skip(str(error))


def test_gymnasiums_checker_passes(opengl):
    with closing(Lobby(render_mode="rgb_array")) as lobby:
        check_env(lobby)
        assert lobby.render().shape == (480, 640, 3)


def test_frames_and_tracker_agree_on_where_people_are(opengl):
    errors = []
    with closing(Lobby()) as lobby:
        lobby.reset(seed=1)
        for _ in range(30):
            depth = lobby.step((WAIT, 0))[0]["depth"]
            for person in lobby.scene.people:
                x, y = (person.skeleton["left_hip"] + person.skeleton["right_shoulder"])[:2] / 10
                errors += [abs(depth[int(-y), int(x)] - person.position[0])] if np.isfinite(x) else []
    assert len(errors) > 20
    assert np.median(errors) < 0.25


def test_random_play_is_about_as_welcome_as_it_was_for_the_real_robot(blind):
    score = play(blind, Random(), range(8))
    assert score.accepted / score.offers == pytest.approx(0.18, abs=0.04)


def test_no_field_of_a_scene_reveals_willingness():
    first, second = Lobby(None), Lobby(None)
    for lobby in (first, second):
        lobby.reset(seed=3)
    for _ in range(20):
        for walker in second.crowd.walkers:
            walker.willing = not walker.willing
        for lobby in (first, second):
            lobby.step((WAIT, 0))
        assert repr(first.scene) == repr(second.scene)
        for one, other in zip(first.scene.people, second.scene.people, strict=True):
            np.testing.assert_array_equal(one.skeleton.joints, other.skeleton.joints)


def test_gestures_draw_the_willing_in_and_pestering_drives_them_off():
    def share(actions, state, willing=True):
        walkers = [Walker(0, willing, replace(KEEN, visits=0), np.random.default_rng(seed)) for seed in range(100)]
        for walker in walkers:
            assert not any(map(walker.addressed, actions))
        return np.mean([walker.state == state for walker in walkers])

    assert share([WAVE], "coming") > share([LOOK], "coming") > share([WAVE], "coming", False) > share([], "coming")
    assert share([WAVE] * 3, "leaving") == share([HANDSHAKE] * 2, "leaving") == 1


def test_the_default_beats_the_distance_rule_and_learns_a_reversed_lobby(blind, robot):
    scores = [play(blind, one, range(2)).per_hundred for one in (DistanceRule(), Player(robot.greeting), oracle)]
    assert scores == sorted(scores)
    before, after = (training.result(Run(steps=steps, reverse=True, episodes=2)).score for steps in (0, 600))
    assert after.per_hundred > max(2 * before.per_hundred, 6)


def test_the_oracles_decisions_are_all_right_and_random_ones_are_not(blind):
    best, chance = (marks(blind, policy, [0]) for policy in (oracle, Random(5)))
    assert best.right == best.chosen
    assert best.due == chance.due
    assert chance.right.total() < 0.6 * chance.chosen.total()


def test_interrupted_training_goes_on_to_the_same_weights(opengl, tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="needs the deep extra")
    monkeypatch.setitem(DESIGNS, "mdarqn", replace(DESIGNS["mdarqn"], day=20, night=3, exploring=30))
    for name in ("EPISODE", "CHECKPOINT"):
        monkeypatch.setattr(training, name, 20)
    seen = []

    def interrupt(done, total):
        if done == 20:
            raise KeyboardInterrupt

    whole, parted = (Run("mdarqn", 60, folder=tmp_path / name) for name in ("whole", "parted"))
    with pytest.raises(KeyboardInterrupt), trained(parted, interrupt):
        pass
    with trained(parted, lambda done, total: seen.append(done)) as (_, curve), trained(whole) as (_, straight):
        assert (seen, curve) == ([20, 40, 60], straight)
    assert len({(run.folder / run.name / "weights.safetensors").read_bytes() for run in (whole, parted)}) == 1


def test_the_command_compares_plots_and_films(opengl, tmp_path, capsys):
    app = typer.Typer()
    app.command()(command)
    options = "--steps 30 --episodes 1 --video 2 --politeness 0.1 --politeness 50 --workers 1 --json"
    app([*options.split(), "--out", str(tmp_path)], standalone_mode=False)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["policy"] for line in lines] == [
        "random",
        "always handshake",
        "distance rule",
        "oracle",
        *["default"] * 2,
    ]
    assert lines[-1]["offers"] < lines[-2]["offers"]
    assert len(list(sampled(tmp_path / "default.mp4"))) == 8
    assert all((tmp_path / name).stat().st_size for name in ("learning.png", "politeness.png"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems come with OpenGL")
def test_missing_opengl_gets_its_install_command():
    program = "import sys; sys.modules['OpenGL'] = None; from tutee.sim.lobby.environment import Lobby; Lobby().reset()"
    environment = {name: value for name, value in os.environ.items() if name != "MUJOCO_GL"}
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment).stderr
    assert "apt install libosmesa6" in said.splitlines()[-1]
