"""Starts processes on real rclpy, in a network of their own that has only the loopback interface."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
ROS = Path(os.environ.get("TUTEE_ROS") or ROOT / ".ros")
MISSING = "needs real rclpy: run .ci/ros, or set TUTEE_ROS to the folder that it made"


def available():
    return (ROS / "ready").exists()


def sourced(*, optional=True):
    """The variables that ROS's setup.bash would set; with or without the optional message packages."""
    prefixes = [ROS, ROS / "optional"][: 1 + optional]
    packages = [folder for prefix in prefixes for folder in prefix.glob("lib/python*/site-packages")]
    libraries = [*(prefix / "lib" for prefix in prefixes), *packages[0].glob("ros_*.libs")]
    paths = {"PYTHONPATH": [ROOT, *packages], "LD_LIBRARY_PATH": libraries, "AMENT_PREFIX_PATH": prefixes}
    return os.environ | {name: os.pathsep.join(map(str, folders)) for name, folders in paths.items()}


def isolated(*arguments, logs, **options):
    """Runs Python with these arguments. Whatever it starts shares its network, and nothing else does.

    Shared memory is its own too, or Fast DDS would find other nodes on this machine through it.
    """
    setup = 'ip link set lo up && mount -t tmpfs tmpfs /dev/shm && exec "$@"'
    command = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-c", setup, "sh", sys.executable, *arguments]
    own = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_LOG_DIR": str(logs), "TUTEE_ROS_ISOLATED": "1"}
    return subprocess.run(command, env=sourced() | own, cwd=ROOT, **options)
