import json

import pytest

from tests.toy import Points, around, at
from tutee import Tutee, TuteeError
from tutee.errors import SkippedWarning
from tutee.learning.lesson import Lesson


def test_every_reason(points):
    assert points.recognize(at(0, 0)).reason == "nothing-taught"
    points.teach("a", at(0, 0))
    points.teach("b", at(1, 0))
    verdicts = [points.recognize(given) for given in (at(0, 0), None, at(30, 0), at(0.5, 0))]
    assert [(v.label, v.reason) for v in verdicts] == [
        ("a", None),
        (None, "nothing-seen"),
        (None, "strange"),
        (None, "unsure"),
    ]
    assert [v.best for v in verdicts] == ["a", None, "b", "a"]
    assert verdicts[1].message == "I can't see a point."
    assert json.loads(json.dumps(verdicts[2].as_dict()))["strangeness"] > 1


def test_an_unseen_thing_is_not_certain_even_with_one_label(points):
    points.teach("a", around((0, 0), 5))
    assert points.recognize(at(9, 9)).confidence < 0.01


def test_evidence_is_the_nearest_examples_of_the_answer(points):
    far, near = points.teach("a", [at(0, 0), at(0.5, 0)], teacher="Ann")
    points.teach("b", at(3, 0))
    assert [(e.id, e.teacher) for e in points.recognize(at(0.6, 0)).evidence] == [(near, "Ann"), (far, "Ann")]


def test_one_teachers_examples_alone(points):
    points.teach("hello", at(0, 0), teacher="Ann")
    points.teach("stop", at(0.1, 0), teacher="Bo")
    assert [points.recognize(at(0, 0), teacher=name).label for name in ("ann", "BO")] == ["hello", "stop"]
    with pytest.raises(TuteeError, match="known: Ann, Bo"):
        points.recognize(at(0, 0), teacher="Cy")


def test_takes(points):
    points.teach("a", around((0, 0), 2))
    points.teach("a", around((0, 0), 2), together=True)
    assert [entry.take for entry in points.examples()] == [1, 2, 3, 3]


def test_an_empty_input_is_named_and_costs_the_others_nothing(points):
    with pytest.warns(SkippedWarning, match="can't see"):
        assert len(points.teach("a", [at(0, 0), None, at(0, 1)])) == 2
    with pytest.raises(TuteeError, match="can't see"):
        points.teach("b", [None])


def test_several_lessons_are_one_step(robot, points):
    learned = points.teach_many([Lesson("a", [at(0, 0), None]), Lesson("b", [at(5, 0)]), Lesson("A", [at(0, 1)])])
    assert (learned.ids, len(learned.skipped)) == ({"a": [1, 3], "b": [2]}, 1)
    assert robot.undo() == "taught 2 labels from 3 examples"


def test_unknown_subjects_and_methods_list_the_known_ones(robot):
    with pytest.raises(TuteeError, match="known: committee, ocular"):
        Tutee(methods={"objects": "magic"})
    with pytest.raises(TuteeError, match="known: actions, activities, objects"):
        Tutee(methods={"smells": "nose"})
    robot.add(Points())
    with pytest.raises(TuteeError, match="already"):
        robot.add(Points())
