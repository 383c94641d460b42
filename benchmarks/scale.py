"""Every feature through the library, the command line, the studio and ROS, on a tiny memory and on a very large one."""

import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import cv2

from benchmarks.filling import LARGE, TINY, example, fill
from benchmarks.report import heading, milliseconds, row
from benchmarks.ros.scale import ros
from examples.draw_people import person
from tests.studio.rig import Studio
from tutee import Tutee
from tutee.touch.files import write_exploration

_SCRATCH = tempfile.TemporaryDirectory(prefix="tutee-scale-")


@cache
def memories():
    """The two files. Do not change them."""
    paths = [Path(_SCRATCH.name, f"{name}.tutee") for name in ("tiny", "large")]
    for path, sizes in zip(paths, (TINY, LARGE), strict=True):
        fill(path, sizes)
    return paths


def once(work):
    return milliseconds(lambda _: work(), [0])


def library(path):
    with Tutee(path) as robot:
        for name in LARGE:
            yield from _subject(robot, name)
        robot.hear("what do you know?")
        yield "hear", milliseconds(robot.hear, ["what is this?", "what do you know?", "never mind"])
        yield "tick", milliseconds(robot.tick, [None] * 9)
        yield "purge", once(robot.purge)
        yield "export", once(lambda: robot.export(path.with_name("export")))


def _subject(robot, name):
    subject, new = robot.subject(name), [example(name, 1, seed) for seed in range(900, 905)]

    def then_answer(change):
        return once(lambda: (change(), subject.recognize(new[0])))

    yield f"{name}: first answer", then_answer(lambda: None)
    yield f"{name}: recognize", milliseconds(subject.recognize, new)
    if subject.sense.sees or subject.sense.felt:
        yield f"{name}: observe", milliseconds(lambda i: subject.observe(new[i % 5], i / 10), range(15))
    yield f"{name}: teach, to the next answer", then_answer(lambda: subject.teach(f"{name} 1", new[1:2]))
    yield f"{name}: forget, to the next answer", then_answer(lambda: subject.forget(f"{name} 2"))
    yield f"{name}: undo, to the next answer", then_answer(robot.undo)


def _files(folder):
    cv2.imwrite(str(folder / "objects.jpg"), example("objects", 1, 900)[..., ::-1])
    cv2.imwrite(str(folder / "poses.jpg"), person(90, 10)[..., ::-1])
    write_exploration(example("touch", 1, 900), folder / "touch.npz")
    (folder / "activities.txt").write_text("\n".join(map(str, example("activities", 1, 900).steps)))
    return {path.stem: path for path in sorted(folder.iterdir()) if path.stem in LARGE}


def command_line(path):
    files = _files(path.parent)
    commands = [["show"], *(["recognize", name, file] for name, file in files.items())]
    commands += [
        ["teach", "objects", files["objects"], "--name", "new"],
        ["rename", "objects", "new", "newer"],
        ["undo"],
    ]
    for command in commands:
        whole = [sys.executable, "-m", "tutee", *command, "--memory", path]
        yield "tutee " + " ".join(command[:2]), once(lambda: subprocess.run(whole, check=True, capture_output=True))  # noqa: B023


def studio(path):
    files, start = _files(path.parent), time.perf_counter()
    with Studio(path) as served:

        def timed(method, where, **how):
            return milliseconds(
                lambda _: served.http.request(method, f"/api/{where}", **how).raise_for_status(), range(3)
            )

        yield "studio: start", 1000 * (time.perf_counter() - start)
        yield "studio: state", timed("GET", "state")
        yield "studio: hear", timed("POST", "hear", json={"text": "what is this?"})
        yield "studio: list the poses", timed("GET", "subjects/poses/labels")
        for name, file in files.items():
            upload = {"files": (file.name, file.read_bytes())}
            yield f"studio: recognize {name}", timed("POST", f"subjects/{name}/recognize", files=upload)


def run(data, interfaces=(library, command_line, studio, ros)):
    heading("milliseconds", "15 labels, 60 examples", "1,000 labels, 100,000 examples")
    for interface in interfaces:
        times = []
        for path in memories():
            with tempfile.TemporaryDirectory() as scratch:
                times.append(dict(interface(Path(shutil.copy(path, scratch)))))
        for what in times[0]:
            row(what, *(f"{own[what]:,.1f}" if own[what] < 10 else f"{own[what]:,.0f}" for own in times))
    row("the file, in MB", *(f"{path.stat().st_size / 2**20:.0f}" for path in memories()))
