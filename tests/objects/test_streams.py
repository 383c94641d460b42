"""Curiosity about objects."""

import numpy as np

from examples.draw_photos import photo
from tests.toy import play

BLANK = np.full((240, 320, 3), 140, np.uint8)


def shown(*numbers):
    return [frame for turn, number in enumerate(numbers) for frame in [photo(number, 20 + turn)[0]] * 5 + [BLANK] * 4]


def test_a_recurring_object_is_asked_about_and_then_announced(robot):
    robot.objects.teach("known", [photo(0, view)[0] for view in range(3)])
    verdicts = play(robot.objects, shown(0, 11, 12, 11, 11), rate=5)
    assert [(e.kind, e.label) for v in verdicts for e in v.events] == [("began", "known"), ("ended", "known")]
    (question,) = (verdict.question for verdict in verdicts if verdict.question)
    robot.objects.answer(question, "new")
    assert [robot.objects.recognize(photo(number, 40)[0]).label for number in (11, 12)] == ["new", None]


def test_a_lesson_drops_repeats_and_asks_for_another_side(robot):
    with robot.objects.lesson("cola") as lesson:
        steps = [lesson.show(photo(0, 0)[0], i / 5) for i in range(12)]
    assert (steps[-1].count, steps[-1].message) == (1, "Show me another side.")


def test_one_printed_thing_does_not_lend_its_name_to_others_of_its_kind(robot):
    robot.objects.teach("cola", [photo(0, view)[0] for view in range(3)])
    labels = [robot.objects.stream().observe(photo(number, 21)[0]).label for number in range(12)]
    assert (labels[0], labels[1:].count(None) >= 10) == ("cola", True)


def test_a_stream_notices_at_once_when_the_thing_goes(robot):
    verdicts = play(robot.objects, [photo(0, 0)[0], photo(0, 0)[0], BLANK, photo(0, 1)[0]])
    assert [verdict.region is not None for verdict in verdicts] == [True, True, False, True]
