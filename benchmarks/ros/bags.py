"""Reading bags: peak memory and CPU time by size, beside `rosbags`' own reader. Set BAG_GIGABYTES for a larger one."""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.objects import data
from benchmarks.report import heading, row
from tests.recordings.bagging import filmed, write

GIGABYTES = float(os.environ.get("BAG_GIGABYTES", "1"))
FRAME = 640 * 480 * 3
MEASURED = """
import pathlib, re, sys, time, numpy
path = pathlib.Path(sys.argv[1])
from tutee.recordings import bags
from tutee.recordings.bags import decoding
from rosbags.highlevel import AnyReader
start = time.process_time()
{}
peak = re.search("VmHWM:(.*)kB", pathlib.Path("/proc/self/status").read_text())[1]
print(time.process_time() - start, int(peak) >> 10)
"""
THEIRS = """
with AnyReader([path]) as reader:
    for number, (topic, _, raw) in enumerate(reader.messages()):
        if number % {} == 0:
            image = reader.deserialize(raw, topic.msgtype)
            image.data.reshape(image.height, image.width, 3)
"""


def _measured(code, path):
    done = subprocess.run([sys.executable, "-c", MEASURED.format(code), path], check=True, capture_output=True)
    seconds, megabytes = done.stdout.split()
    return f"{float(seconds):.2f} s, {int(megabytes)} MB"


def run(folder):
    pictures = [scene[0] for scene in data.mosd_scenes(folder, "test")[:10]]
    heading("bag", "size", "every frame", "rosbags", "the 60 frames of a lesson", "rosbags")
    for form in ("bag", "mcap", "db3"):
        for gigabytes in (0.1, GIGABYTES):
            count = round(gigabytes * 1e9 / FRAME)
            with tempfile.TemporaryDirectory() as scratch:
                path = write(Path(scratch, "run"), filmed(islice(cycle(pictures), count), rate=30), form)
                readers = [
                    "for _ in bags.captures(path): pass",
                    THEIRS.format(1),
                    "for _ in bags.captures(path, 30, 60): pass",
                    THEIRS.format(-(-count // 60)),
                ]
                _measured(readers[0], path)  # So that the first does not fill the page cache for the others.
                row(form, f"{gigabytes:g} GB", *(_measured(code, path) for code in readers))
