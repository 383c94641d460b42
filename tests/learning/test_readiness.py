import pytest

from tests.toy import around, at
from tutee import TuteeError


def until_enough(lesson, examples):
    return next(count for count, example in enumerate(examples, 1) if lesson.show(example).enough)


def test_a_varied_thing_takes_more_examples_than_a_plain_one(robot, points):
    with points.lesson("plain", "Ann") as plain, points.lesson("varied") as varied:
        assert until_enough(plain, around((0, 0), 30)) == 4 < until_enough(varied, around((20, 0), 30, spread=1.5))
        assert points.labels() == {}
    assert points.labels()["plain"] == 1 < points.labels()["varied"]
    assert robot.undo() == "taught 'plain' from 1 example"


def test_a_camera_keeps_what_is_held_and_new_as_one_take(points):
    frames = [None, *(at(x, 0) for x in range(-5, 0)), *[at(0, 0)] * 15, *[at(0, 2)] * 45]
    with points.lesson("a") as lesson:
        steps = [lesson.show(frame, 100 + i / 15) for i, frame in enumerate(frames)]
    assert [steps[0].advice, steps[20].advice, steps[-1].advice] == ["nothing-seen", "hold", "enough"]
    assert sum(step.kept for step in steps) == 2
    assert len({entry.take for entry in points.examples()}) == 1
    assert points.recognize(at(-3, 0)).reason == "strange"


def test_it_says_what_a_lesson_looks_like(points):
    points.teach("cup", at(0, 0))
    assert points.lesson("mug").show(at(0.2, 0)).message.startswith("This looks like your cup.")
    assert points.lesson("CUP").show(at(0.2, 0)).looks_like is None


@pytest.mark.parametrize(("meanwhile", "left"), [("forget", {}), ("rename", {"b": 2})])
def test_a_lesson_respects_what_became_of_its_first_part(points, meanwhile, left):
    with points.lesson("a") as lesson:
        lesson.show(at(0, 0))
        lesson.save()
        points.forget("a") if meanwhile == "forget" else points.rename("a", "b")
        lesson.show(at(5, 0))
    assert points.labels() == left


def test_a_lesson_that_fails_or_is_cancelled_stores_nothing(points):
    def interrupted():
        with points.lesson("a") as lesson:
            lesson.show(at(0, 0))
            raise KeyError

    with pytest.raises(KeyError):
        interrupted()
    with points.lesson("a") as lesson:
        lesson.show(at(0, 0))
        lesson.cancel()
    with pytest.raises(TuteeError, match="saw nothing"):
        points.lesson("a").finish()
    assert points.labels() == {}
