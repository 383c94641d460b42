import subprocess
import sys

from examples.draw_people import person
from examples.draw_photos import photo
from tests.films import film
from tests.ros.network import ROOT
from tutee import Tutee


def run(example, *arguments, folder, typed=""):
    command = [sys.executable, ROOT / "examples" / example, *arguments]
    done = subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_robot_without_ros_learns_what_it_is_shown_and_told(tmp_path):
    video = film(tmp_path / "cola.mp4", [photo(0, 0)[0]] * 5)
    said = run("robot_without_ros.py", video, folder=tmp_path, typed="this is cola\nwhat is this?\n")
    assert "cola" in said[-1]
    with Tutee(tmp_path / "robot.tutee") as robot:
        assert list(robot.objects.labels()) == ["cola"]


def test_a_pose_is_learned_once_and_switches_the_lamp(tmp_path):
    rest, up, other = person(10, 10), person(160, 160), person(90, 10)
    first = film(tmp_path / "first.mp4", [rest] * 3 + [up] * 16 + [rest] * 4, rate=5)
    assert run("pose_switch.py", first, folder=tmp_path)[1] == "Learned."
    later = film(tmp_path / "later.mp4", [other] * 4 + [rest] * 2 + [up] * 4, rate=5)
    assert run("pose_switch.py", later, folder=tmp_path) == ["The lamp is on.", "The lamp is off."]


def test_the_sixth_subject_keeps_the_contract(tmp_path):
    known, unknown = run("sixth_subject.py", folder=tmp_path)
    assert known == "This is friend."
    assert unknown.startswith("I don't know")
