"""Calling a false sighting nothing."""

import pytest

from examples.draw_photos import photo
from tests.talk.conftest import Teacher
from tutee import Tutee
from tutee.memory import Record
from tutee.objects.dismissals import TOPIC

TAUGHT, SIGHTING = photo(0, 0)[0], photo(0, 8)[0]


@pytest.fixture
def objects(robot):
    robot.objects.teach("cola", TAUGHT)
    assert robot.objects.recognize(SIGHTING).label == "cola"
    return robot.objects


def test_it_is_not_named_again_and_the_taught_thing_still_is(objects):
    objects.dismiss(SIGHTING)
    assert objects.recognize(SIGHTING).reason == objects.observe(SIGHTING).reason == "nothing-seen"
    assert objects.find(SIGHTING) == []
    assert (objects.recognize(TAUGHT).label, objects.labels()) == ("cola", {"cola": 1})


def test_it_can_be_undone(robot, objects):
    objects.dismiss(SIGHTING)
    assert robot.undo() == "dismissed a false sighting"
    assert objects.recognize(SIGHTING).label == "cola"


def test_teaching_the_same_view_overrules_it(objects):
    objects.dismiss(SIGHTING)
    objects.teach("lemonade", SIGHTING)
    assert objects.recognize(SIGHTING).label == "lemonade"


def test_it_is_kept_in_the_file(tmp_path):
    with Tutee(tmp_path / "m.tutee") as robot:
        robot.objects.dismiss(SIGHTING)
        robot.objects.teach("cola", TAUGHT)
    with Tutee(tmp_path / "m.tutee") as robot:
        assert robot.objects.recognize(SIGHTING).reason == "nothing-seen"


@pytest.mark.parametrize("body", ["text", [1.0], [[0.1]] * 768, [1e30] * 768, None])
def test_a_damaged_record_is_ignored(robot, objects, body):
    with robot.memory.step() as step:
        step.record("objects", Record(TOPIC, body))
    assert objects.recognize(SIGHTING).label == "cola"


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["what is this?", "no, that's nothing"]),
        ("en", ["what is this?", "no", "there is nothing there"]),
        ("en", ["I'm not holding anything"]),
        ("es", ["¿qué es esto?", "no es nada"]),
    ],
)
def test_by_talking(language, sentences):
    with Tutee(language=language) as robot:
        robot.objects.teach("cola", TAUGHT)
        me = Teacher(robot)
        me.show(robot.objects, SIGHTING)
        for sentence in sentences:
            me.say(sentence)
        assert robot.objects.observe(SIGHTING, me.time).reason == "nothing-seen"
        assert robot.objects.labels() == {"cola": 1}


def test_with_nothing_in_view_nothing_is_stored(robot):
    Teacher(robot).say("that's nothing")
    assert robot.undo() is None
