"""The scenarios need rclpy and a network of their own, so another pytest runs them."""

import subprocess
import sys

import pytest

from tests.ros import network
from tutee.cli import main


@pytest.mark.skipif(not network.available(), reason=network.MISSING)
@pytest.mark.parametrize("scenarios", sorted(network.ROOT.glob("tests/ros/on_*.py")), ids=lambda path: path.stem)
def test_on_real_rclpy(scenarios, tmp_path):
    arguments = [
        "-m",
        "pytest",
        "-q",
        "--tb=short",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path / 't'}",
        scenarios,
    ]
    done = network.isolated(*arguments, logs=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout


def test_without_ros_it_says_what_to_do(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "rclpy", None)
    assert main(["ros", "--ros-args", "-r", "image:=/camera"]) == 2
    assert "setup.bash" in capsys.readouterr().err
    assert main(["ros", "image:=/camera"]) == 2
    assert "follow --ros-args" in capsys.readouterr().err
