"""Image to verdict over ROS at 30 frames a second, beside the library call and the bare transport."""

import tempfile

from tests.ros import network


def run(data):
    if not network.available():
        print(f"Skipped: it {network.MISSING}.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        network.isolated("-m", "benchmarks.ros.timing", data.resolve(), scratch, logs=scratch, check=True)
