"""Changes and undoing them."""

import pytest

from tests.toy import Points, around, at
from tutee import Tutee, TuteeError
from tutee.memory import Record


@pytest.fixture
def taught(points):
    points.teach("mug", around((0, 0), 2), teacher="Ann", kind="crockery")
    points.teach("cup", around((5, 0), 3), teacher="Bo")
    return points


def contents(subject):
    with subject.memory.read() as catalogue:
        return (
            catalogue.counts("points"),
            catalogue.entries("points"),
            catalogue.teachers(),
            catalogue.records("points"),
        )


@pytest.mark.parametrize(
    ("change", "said", "labels"),
    [
        (lambda r, s: s.teach("pot", at(9, 9), "Cy"), "taught 'pot' from 1 example", {"cup": 3, "mug": 2, "pot": 1}),
        (lambda r, s: s.rename("MUG", "Mug"), "renamed 'mug' to 'Mug'", {"cup": 3, "Mug": 2}),
        (lambda r, s: s.rename("mug", "CUP"), "merged 'mug' into 'cup'", {"cup": 5}),
        (lambda r, s: s.merge("cup", "mug"), "merged 'cup' into 'mug'", {"mug": 5}),
        (lambda r, s: s.move([1, 2], "pot"), "moved 2 examples to 'pot'", {"cup": 3, "pot": 2}),
        (lambda r, s: s.forget("mug"), "forgot 'mug' and its 2 examples", {"cup": 3}),
        (lambda r, s: s.forget(3), "forgot 1 example", {"cup": 2, "mug": 2}),
        (lambda r, s: r.forget_teacher("bo"), "forgot the teacher 'Bo' and their 3 examples", {"mug": 2}),
        (lambda r, s: s.annotate("mug", kind=""), "annotated 'mug'", {"cup": 3, "mug": 2}),
    ],
)
def test_each_change_is_one_step_that_undo_takes_back(robot, taught, change, said, labels):
    before = contents(taught)
    change(robot, taught)
    assert taught.labels() == labels
    assert taught.recognize(at(0, 0)).scores.keys() == labels.keys()
    assert robot.undo() == said
    assert contents(taught) == before


@pytest.mark.parametrize(
    "change",
    [
        lambda r, s: s.forget("pot"),
        lambda r, s: s.forget([1, 99]),
        lambda r, s: s.forget([]),
        lambda r, s: s.forget(2**70),
        lambda r, s: s.forget(None),
        lambda r, s: s.rename("pot", "pan"),
        lambda r, s: s.rename("mug", " "),
        lambda r, s: s.merge("mug", "pot"),
        lambda r, s: r.forget_teacher("Cy"),
        lambda r, s: s.teach("pot", []),
        lambda r, s: s.teach("pot", at(1, 1), teacher=""),
        lambda r, s: s.teach("pot", at(1, 1), kind="\x00"),
    ],
)
def test_a_failed_change_leaves_everything_and_no_step(robot, taught, change):
    before = contents(taught)
    with pytest.raises(TuteeError):
        change(robot, taught)
    assert contents(taught) == before
    assert robot.undo() == "taught 'cup' from 3 examples"


def test_an_unknown_name_lists_the_known_ones(taught):
    with pytest.raises(TuteeError, match=r"no label 'pot' \(known: cup, mug\)"):
        taught.forget("pot")


def test_undo_runs_out_and_ids_are_never_used_twice(robot, taught):
    assert [bool(robot.undo()) for _ in range(3)] == [True, True, False]
    assert taught.teach("mug", at(0, 0)) == [6]


def test_records_follow_their_label_and_teacher(robot, taught):
    with robot.memory.step() as step:
        step.record("points", Record("note", {"a": 1}, "mug", "Bo"))
        step.record("points", Record("note", 2, None, "Cy"))
        step.summary = "noted"
    taught.rename("mug", "pot")
    assert Record("note", {"a": 1}, "pot", "Bo") in contents(taught)[3]
    taught.forget("pot")
    assert contents(taught)[3] == [Record("note", 2, None, "Cy")]
    robot.forget_teacher("Cy")
    assert contents(taught)[2:] == ({"Bo": 3}, [])


def test_subjects_that_share_names_rename_together_and_forget_apart(robot, taught):
    class Feel(Points):
        name, shares_names_with = "feel", "points"

    feel = robot.add(Feel())
    feel.teach("MUG", at(1, 1))
    feel.rename("mug", "pot")
    assert taught.labels() == {"cup": 3, "pot": 2}
    taught.forget("pot")
    assert feel.labels() == {"pot": 1}
    assert feel.label("pot").kind == "crockery"


def test_purge_leaves_no_trace_of_a_forgotten_teacher(tmp_path):
    def traces():
        everything = b"".join(file.read_bytes() for file in tmp_path.iterdir()).lower()
        return [word for word in (b"zelda", b"secret", b"private", b"31415.9265") if word in everything]

    with Tutee(tmp_path / "m.tutee") as robot, Tutee(tmp_path / "m.tutee") as other:
        points = robot.add(Points())
        points.teach("mug", around((0, 0), 50), teacher="Ann")
        points.teach("mug", at(31415.9265, 0), teacher="Zelda")
        points.teach("secret", around((9, 9), 50), teacher="Zelda")
        points.rename("secret", "private")
        assert other.teachers() == {"Ann": 50, "Zelda": 51}
        robot.forget_teacher("zelda")
        assert len(traces()) == 4
        assert robot.purge() == 51
        assert traces() == []
        assert robot.undo() is None
        assert points.recognize(at(0, 0)).label == "mug"
