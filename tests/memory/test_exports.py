import json
import shutil
import zipfile

import pytest

from tests.toy import Points, around, at
from tutee import Tutee, TuteeError
from tutee.memory import Label, Record


@pytest.fixture
def exported(robot, points, tmp_path):
    points.teach("../mug", around((0, 0), 3), "Ann", kind="crockery", together=True)
    points.teach("чашка", around((5, 0), 2))
    points.annotate("чашка", aliases=["cup"])
    points.teach("forgotten", at(9, 9), "Zelda")
    points.forget("forgotten")
    with robot.memory.step() as step:
        step.record("points", Record("note", [1], "cup", "Ann"))
        step.summary = "noted"
    assert robot.export(tmp_path / "out") == 5
    return tmp_path / "out"


@pytest.fixture
def other():
    with Tutee() as robot:
        robot.add(Points())
        yield robot


@pytest.mark.parametrize("form", ["folder", "zip", "zipped by hand"])
def test_an_export_carries_everything_but_the_forgotten(robot, points, exported, other, form):
    source = exported
    if form == "zip":
        robot.export(source := exported.with_suffix(".ZIP"))
    elif form == "zipped by hand":
        source = shutil.make_archive(exported.with_name("mine"), "zip", exported.parent, exported.name)
    assert other.import_(source) == 5
    copy = other.subject("points")
    assert copy.examples() == points.examples()
    assert [copy.label("../mug"), copy.label("cup")] == [Label("../mug", "crockery"), Label("чашка", None, ("cup",))]
    with other.memory.read() as catalogue:
        assert catalogue.records("points") == [Record("note", [1], "чашка", "Ann")]
    assert "Zelda" not in (exported / "memory.json").read_text("utf-8")


def test_import_merges_as_one_step_and_adds_nothing_twice(exported, other):
    points = other.subject("points")
    points.teach("Чашка", at(5, 1))
    assert [other.import_(exported), other.import_(exported)] == [5, 0]
    assert points.labels() == {"../mug": 3, "Чашка": 3}
    assert other.undo() == "imported 5 examples"
    assert points.labels() == {"Чашка": 1}


def test_a_subject_that_this_program_lacks_is_kept(exported, tmp_path):
    with Tutee(tmp_path / "m.tutee") as robot:
        robot.import_(exported)
        assert robot.add(Points()).recognize(at(5, 0)).label == "чашка"


def test_export_overwrites_nothing(robot, exported):
    with pytest.raises(TuteeError, match="exists already"):
        robot.export(exported)


def edit(change):
    def spoil(folder):
        manifest = json.loads((folder / "memory.json").read_text("utf-8"))
        change(manifest, manifest["subjects"]["points"]["examples"][-1])
        (folder / "memory.json").write_text(json.dumps(manifest))

    return spoil


def link_outside(folder):
    (folder.parent / "private.json").write_text("[1, 2]")
    (folder / "points/000005.point.json").unlink()
    (folder / "points/000005.point.json").symlink_to(folder.parent / "private.json")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (edit(lambda whole, last: whole.update(tutee_export=2, subjects=[])), "newer tutee"),
        (edit(lambda whole, last: last.update(parts=["/../../etc/passwd"])), "parts"),
        (edit(lambda whole, last: last.update(label="")), "cannot be empty"),
        (edit(lambda whole, last: last.update(id=1)), "one id"),
        (edit(lambda whole, last: whole["subjects"].update({"..": {"vocabulary": "x"}})), "subjects"),
        (lambda folder: (folder / "memory.json").write_text("[" * 100_000), "memory.json"),
        (lambda folder: (folder / "memory.json").unlink(), "memory.json"),
        (lambda folder: (folder / "points/000005.point.json").unlink(), "000005"),
        (lambda folder: (folder / "points/000005.point.json").write_text("{"), "cannot import"),
        (link_outside, "not a file inside"),
    ],
)
def test_a_bad_export_is_refused_whole(exported, other, spoil, cause):
    spoil(exported)
    with pytest.raises(TuteeError, match=cause):
        other.import_(exported)
    assert other.subject("points").labels() == {}


def test_a_zip_bomb_is_refused(other, tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("memory.json", b" " * 50_000_000)
    with pytest.raises(TuteeError, match="times its size"):
        other.import_(tmp_path / "bomb.zip")


def test_many_names_for_one_file_do_not_fill_the_disk(exported, tmp_path, monkeypatch):
    (exported / "points/000001.point.json").write_text("[0, 0]" + " " * 2**20)
    for id in range(2, 6):
        (link := exported / f"points/00000{id}.point.json").unlink()
        link.hardlink_to(exported / "points/000001.point.json")
    monkeypatch.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(".")._replace(free=9 * 2**20))
    with Tutee(tmp_path / "m.tutee") as robot:
        with pytest.raises(TuteeError, match="more than the 3 MB that the disk has room for"):
            robot.import_(exported)
        assert robot.undo() is None


def test_nothing_in_a_zip_is_written_out_or_run(exported, other, tmp_path):
    archive = shutil.make_archive(tmp_path / "deep" / "out", "zip", exported)
    with zipfile.ZipFile(archive, "a") as file:
        for name in ("../escaped.py", str(tmp_path / "absolute.py"), "points/sitecustomize.py"):
            file.writestr(zipfile.ZipInfo(name), "raise SystemExit")
    before = set(tmp_path.rglob("*"))
    assert other.import_(archive) == 5
    assert set(tmp_path.rglob("*")) == before
