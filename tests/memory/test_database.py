"""The file: whose it is, what it survives, and what is refused."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.toy import Points, around, at
from tutee import Tutee, TuteeError

WRITER = """
import sys
from tests.toy import Points, around
from tutee import Tutee
points = Tutee(sys.argv[1]).add(Points())
for i in range(int(sys.argv[3])):
    points.teach(f"{sys.argv[2]} {i}", around((i, 0), 3))
    print(f"{sys.argv[2]} {i}", flush=True)
"""


def writer(path, name, lessons):
    command = [sys.executable, "-c", WRITER, path, name, str(lessons)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])


def labels(path):
    with Tutee(path) as robot:
        return robot.add(Points()).labels()


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.fixture
def path(tmp_path):
    with Tutee(path := tmp_path / "my memory?#.tutee") as robot:
        robot.add(Points()).teach("mug", around((0, 0), 200))
    return path


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_only_the_owner_can_read_it_or_its_side_files(tmp_path):
    (tmp_path / "empty.tutee").touch(0o644)
    with Tutee(tmp_path / "new.tutee") as new, Tutee(tmp_path / "empty.tutee") as empty:
        for robot in (new, empty):
            robot.add(Points()).teach("mug", at(0, 0))
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


def test_another_programs_changes_are_seen_at_once(path):
    with Tutee(path) as robot:
        points = robot.add(Points())
        assert points.recognize(at(1, 0)).best == "mug"
        writer(path, "far", 9).communicate()
        assert points.recognize(at(8, 0)).label == "far 8"
        with Tutee(path) as other:
            other.undo()
        assert points.recognize(at(8, 0)).best == "far 7"


def test_a_copy_of_the_one_file_is_whole_while_it_is_open(path):
    with Tutee(path) as robot:
        robot.add(Points()).teach("cup", at(5, 0))
        assert "cup" in labels(shutil.copy(path, path.with_name("copy")))


def test_recognition_goes_on_while_a_lesson_is_written(path):
    with Tutee(path) as robot, ThreadPoolExecutor(1) as pool:
        points = robot.add(Points())
        with robot.memory.step() as step:
            step.forget_label("points", "mug")
            assert pool.submit(points.recognize, at(0, 0)).result(timeout=20).label == "mug"


def test_threads_share_one_robot(points):
    def lesson(i):
        points.teach(f"p{i}", at(10 * i, 0))
        return points.recognize(at(10 * i, 0)).label

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lesson, range(60))) == [f"p{i}" for i in range(60)]


def test_a_full_disk_leaves_the_earlier_state(path):
    with Tutee(path) as robot:
        points = robot.add(Points())
        with robot.memory._database.writing() as db:
            db.execute("PRAGMA max_page_count = 1")  # SQLite then reports what it does on a full disk.
        with pytest.raises(TuteeError, match="the disk is full"):
            points.teach("cup", around((5, 0), 500))
        assert points.recognize(at(5, 0)).best == "mug"
    assert labels(path) == {"mug": 200}


def overwrite(path):
    data = bytearray(path.read_bytes())
    data[8192:-4096] = b"\xab" * (len(data) - 8192 - 4096)
    path.write_bytes(data)


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE theirs (x)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 20), "is not a tutee memory"),
        (lambda path: path.write_text("x"), "is not a tutee memory"),
        (foreign, "is not a tutee memory"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (overwrite, "is damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "is from a newer tutee"),
    ],
)
def test_a_foreign_damaged_or_newer_file_is_refused_and_left_alone(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(TuteeError, match=cause) as error:
        Tutee(path)
    assert path.name in str(error.value)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == {path: before}


def test_a_folder_is_no_memory(tmp_path):
    with pytest.raises(TuteeError, match="not a file"):
        Tutee(tmp_path)


def test_damaged_features_are_computed_again(path):
    sql(path, "UPDATE features SET data = x'00'")
    with Tutee(path) as robot:
        assert robot.add(Points()).recognize(at(0, 0)).label == "mug"


def test_a_damaged_example_is_named(path):
    sql(path, "DELETE FROM features WHERE example = 7")
    sql(path, "UPDATE parts SET data = x'00' WHERE example = 7")
    with Tutee(path) as robot:
        points = robot.add(Points())
        with pytest.raises(TuteeError, match=r"example 7 .* is damaged"):
            points.recognize(at(0, 0))
        points.forget(7)
        assert points.recognize(at(0, 0)).label == "mug"


def test_damage_deep_in_a_large_file_is_found_when_it_is_read_and_by_the_doctor(path, monkeypatch):
    monkeypatch.setattr("tutee.memory.database.CHECKED_WHOLE", 0)
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'features'").fetchone()
    with path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xab" * 4096)
    with Tutee(path) as robot:
        with pytest.raises(TuteeError, match="is damaged"):
            robot.add(Points()).recognize(at(0, 0))
        with pytest.raises(TuteeError, match="is damaged"):
            robot.memory.check()


def test_the_memory_can_be_read_while_features_are_computed_again(path):
    sql(path, "DELETE FROM features")
    with Tutee(path) as robot, ThreadPoolExecutor(1) as pool:
        seen = []

        class Slow(Points):
            def unpack(self, parts):
                seen.append(pool.submit(robot.teachers).result(timeout=20))
                return super().unpack(parts)

        assert robot.add(Slow()).recognize(at(0, 0)).label == "mug"
    assert seen == [{}] * 200


def test_teaching_and_recognition_go_on_during_an_export(path):
    with Tutee(path) as robot, ThreadPoolExecutor(1) as pool, robot.memory.read(long=True) as exporting:
        points = robot.add(Points())
        assert len(exporting.entries("points")) == 200
        pool.submit(points.teach, "cup", at(5, 0)).result(timeout=20)
        assert pool.submit(points.recognize, at(5, 0)).result(timeout=20).label == "cup"
        assert len(exporting.entries("points")) == 200
