"""Programs that change a memory while a test kills them, or while their disk fills."""

import json
import random
import sys
from pathlib import Path

from tests.toy import Points, around
from tutee import Tutee, TuteeError

IMPORTED = {f"imported {i}": 20 for i in range(3)}


def make_export(target):
    with Tutee() as robot:
        points = robot.add(Points())
        for i, (name, count) in enumerate(IMPORTED.items()):
            points.teach(name, around((i, 99), count))
        robot.export(target)


def churn(path, export, seed, pipe):
    """Sends (verb, the labels that it will leave) before each change, and None once it is acknowledged."""
    chance, robot = random.Random(seed), Tutee(path)
    points = robot.add(Points())
    for step in range(10_000):
        labels = points.labels()
        verb = chance.choice(["teach", "import", "purge"] + ["forget"] * min(len(labels) // 2, 3))
        name = chance.choice(sorted(labels)) if verb == "forget" else f"{seed} {step}"
        after, act = {
            "teach": (labels | {name: 30}, lambda: points.teach(name, around((step, seed), 30))),  # noqa: B023
            "forget": ({other: n for other, n in labels.items() if other != name}, lambda: points.forget(name)),  # noqa: B023
            "import": (labels | IMPORTED, lambda: robot.import_(export)),
            "purge": (labels, robot.purge),
        }[verb]
        pipe.send((verb, after))
        act()
        pipe.send(None)


def write_and_forget(path, name):
    with Tutee(path) as robot:
        points = robot.add(Points())
        for i in range(20):
            points.teach(f"{name} {i}", around((i, 0), 3))
            if i % 2:
                points.forget(f"{name} {i}")


def fill(disk, export):
    """Prints what each change says on a full disk, and what the memory holds then and once there is room again."""
    path, ballast, said = disk / "m.tutee", disk / "ballast", {}
    with Tutee(path) as robot:
        points = robot.add(Points())
        points.teach("mug", around((0, 0), 200))
        points.teach("cup", around((5, 0), 200))
    with Tutee(path) as robot, ballast.open("wb", buffering=0) as file:
        points = robot.add(Points())
        file.write(bytes(2**23))
        changes = {
            "teach": lambda: points.teach("pen", around((9, 0), 200)),
            "forget": lambda: points.forget("mug"),
            "import": lambda: robot.import_(export),
            "export": lambda: robot.export(disk / "export.zip"),
            "purge": robot.purge,
        }
        for verb, change in changes.items():
            try:
                change()
            except TuteeError as error:
                said[verb] = str(error)
        full = points.labels(), points.recognize(around((0, 0), 1)[0]).label
    ballast.unlink()
    with Tutee(path) as robot:
        (points := robot.add(Points())).teach("pen", around((9, 0), 2))
        print(json.dumps([said, full, points.labels()]))


if __name__ == "__main__":
    fill(*map(Path, sys.argv[1:]))
