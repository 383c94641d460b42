"""`format1.tutee` is a released memory with every subject in it, from drawn and made-up examples. It never changes."""

import contextlib
import json
import random
import shutil
import sqlite3
from pathlib import Path

import pytest

from examples.draw_photos import photo
from tests.activities import samples
from tests.figures import UP, lesson
from tests.touch.samples import shaken
from tests.toy import Points
from tutee import Person, Scene, Tutee, TuteeError, View
from tutee.triggers import triggers_of

TAUGHT = {
    "objects": {"cola": 1, "té verde": 1},
    "poses": {"left up": 2, "wings": 2},
    "touch": {"coins": 1, "rice": 1},
    "actions": {"knock": 1, "stir": 1},
    "activities": {"coffee": 1, "toast": 1},
}


@pytest.fixture(scope="module")
def new():
    rgb, mask = photo(0, 1, (160, 120))
    return {
        "objects": ("cola", View(rgb, mask=mask)),
        "poses": ("left up", lesson(1, seed=9, left=UP)[0]),
        "touch": ("rice", shaken("rice", 9)),
        "actions": ("stir", samples.actions()["stir"][1]),
        "activities": ("coffee", samples.activities()["coffee"][1]),
    }


def copy_in(folder):
    return shutil.copyfile(Path(__file__).with_name("format1.tutee"), folder / "m.tutee")


@pytest.mark.parametrize("cache", ["as it was", "from another release"])
def test_format_1_opens_whole(tmp_path, new, cache):
    with contextlib.closing(sqlite3.connect(path := copy_in(tmp_path))) as db, db:
        db.execute("UPDATE features SET recipe = 'gone' WHERE ?", (cache != "as it was",))
    with Tutee(path) as robot:
        assert {name: subject.labels() for name, subject in robot.subjects().items()} == TAUGHT
        for name, (label, example) in new.items():
            assert robot.subject(name).recognize(example).best == label
        assert (robot.objects.label("coke").kind, robot.teachers()) == ("drinks", {"t1": 4, "t2": 6})
        assert robot.poses.limb_importance()["left_elbow"] > 0.5
        assert [(one.label, one.value, one.armed) for one in triggers_of(robot.poses)] == [("wings", "Hello", True)]
        assert (robot.activities.markers.names(), robot.activities.markers.camera().marker_size) == ({"0": "cup"}, 0.05)
        assert robot.activities.explain("toast").core[0] == "cut bread"
        assert robot.greeting.summary() == {"steps": 2, "offers": 1, "accepted": 1}
        assert "what do you know?" in [line.get("text") for line in robot.journal()]
        assert (robot.undo(), robot.add(Points()).labels()) == ("forgot 'origin' and its 2 examples", {"origin": 2})
        assert robot.touch.teach("rice", new["touch"][1])


JUNK = [None, True, -1, 0, 1e30, -1e308, 10**30, "", "x", "../x", [], [[]], [None], {}, {"x": {}}, [1e30] * 3]


def spoiled(value, chance):
    """With one place in it replaced or left out."""
    if not (isinstance(value, list | dict) and value) or chance.random() < 0.1:
        return chance.choice(JUNK)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = spoiled(value[key], chance)
    if chance.random() < 0.1:
        del value[key]
    return value


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    with Tutee(copy_in(folder := tmp_path_factory.mktemp("export"))) as robot:
        robot.export(folder / "export")
    return folder / "export"


@pytest.mark.parametrize("name", [*TAUGHT, "greeting"])
def test_a_spoiled_export_is_refused_or_leaves_a_robot_that_works(export, new, name, tmp_path):
    for seed in range(40):
        chance, folder = random.Random(seed), shutil.copytree(export, tmp_path / str(seed))
        manifest = json.loads((folder / "memory.json").read_text("utf-8"))
        own = manifest["subjects"][name]
        target = chance.choice(sorted((folder / name).iterdir()) + own["records"] * 2)
        if isinstance(target, dict):
            target["body"] = spoiled(target["body"], chance)
        elif target.suffix == ".json":
            target.write_text(json.dumps(spoiled(json.loads(target.read_text("utf-8")), chance)))
        else:
            data, at = target.read_bytes(), chance.randrange(target.stat().st_size)
            target.write_bytes(data[:at] + chance.randbytes(8) + data[at + 8 :] * (seed % 3 > 0))
        (folder / "memory.json").write_text(json.dumps(manifest | {"subjects": {name: own}}))
        with Tutee() as robot:
            try:
                robot.import_(folder)
            except TuteeError:
                assert robot.undo() is None
                continue
            if name == "greeting":
                answer = robot.greeting.act(Scene([Person(position=(1, 0))])).as_dict(), robot.greeting.curve()
            else:
                answer = robot.subject(name).recognize(new[name][1]).as_dict(), robot.activities.markers.names()
            assert json.dumps(answer, allow_nan=False), seed
