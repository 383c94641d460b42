"""Novelty, questions and the budget."""

import json

import pytest

from tests.toy import Points, Show, around, at
from tutee import Budget, Tutee, TuteeError, Verdict
from tutee.learning import doubt
from tutee.learning.curiosity import DETECTOR_NAMES, STRATEGY_NAMES

NEW, OTHER = at(0, 9), at(9, 9)


@pytest.fixture
def show(points):
    points.teach("a", at(0, 0))
    points.teach("b", at(1, 0))
    return Show(points)


def test_oddities_are_noise_and_two_novelties_build_up_side_by_side(robot, points, show):
    assert show(at(20, 0), NEW, at(0, 0), OTHER, at(-20, 0), at(0, -20)) == []
    first, second = show(NEW + 0.1, at(30, 30), OTHER + 0.1)
    assert (first.kind, points.labels()) == ("what", {"a": 1, "b": 1})
    points.answer(json.loads(json.dumps(second.as_dict())), "other", teacher="Ann")
    points.answer(first.id, "new")
    assert len({entry.take for entry in points.examples("new")}) == 2
    assert [points.recognize(thing).label for thing in (NEW, OTHER)] == ["new", "other"]
    assert show(NEW, OTHER, NEW) == []
    assert robot.undo().startswith("taught 'new'")


def test_one_long_appearance_is_one_sighting(points, show):
    assert show(NEW, seconds=60, pause=0.1) + show(NEW, seconds=5) == []
    assert len(show(NEW)) == 1


def test_it_asks_with_nothing_taught(points):
    (question,) = Show(points)(NEW, NEW)
    points.answer(question, "first")
    assert points.recognize(NEW).label == "first"


def test_what_is_taught_meanwhile_is_no_longer_new(points, show):
    show(NEW)
    points.teach("new", NEW + at(0, 0.7))
    assert show(NEW - at(0, 0.5)) == []


@pytest.mark.parametrize("thing", [NEW, at(0.5, 0)])
@pytest.mark.parametrize("decline", [True, False])
def test_a_declined_or_ignored_question_is_not_repeated(points, show, thing, decline):
    (question,) = show(thing, thing)
    if decline:
        assert points.answer(question, None) == []
    assert show(thing, thing, thing, pause=100) == []
    assert points.answer(question, "after all")


def test_kinds_of_question_and_their_answers(robot, points, show):
    assert show(at(0, 0)) == []
    (which,) = show(at(0.48, 0))
    assert (which.kind, which.text) == ("which", "Is this a or b?")
    with pytest.raises(TuteeError, match="with yes"):
        points.answer(which, True)
    points.answer(which, "B")
    assert points.recognize(at(0.48, 0)).label == "b"
    with pytest.raises(TuteeError, match="no open question"):
        points.answer(which, "a")
    robot.asking = "always"
    (is_it,) = show(at(0, 0.1))
    assert is_it.text == "Is this a?"
    assert points.answer(is_it, "Yes")
    assert points.labels().keys() == {"a", "b"}


def test_the_budget_belongs_to_the_robot_and_refills(robot, points):
    class More(Points):
        name = "more"

    robot.budget, shows = Budget(burst=2, every=100), [Show(points), Show(robot.add(More()))]
    assert len(shows[0](NEW, NEW, OTHER, OTHER)) == 2
    shows[1].time = shows[0].time
    assert shows[1](NEW, NEW) == []
    shows[1].time += 100
    assert len(shows[1](NEW)) == 1


@pytest.mark.parametrize("settings", [{"asking": "never"}, {"budget": Budget(burst=0)}])
def test_it_can_be_told_never_to_ask(settings):
    with Tutee(**settings) as robot:
        assert Show(robot.add(Points()))(NEW, NEW, NEW) == []


def test_the_dial_works_at_once(robot, points, show):
    reasons = []
    for robot.curiosity in (1, 2, 0):
        reasons.append([points.recognize(thing).reason for thing in (at(-0.7, 0), at(-1.5, 0))])
    assert reasons == [[None, "strange"], ["strange", "strange"], [None, None]]


@pytest.mark.parametrize(
    "settings", [{"curiosity": -1}, {"curiosity": "high"}, {"asking": "x"}, {"novelty": "x"}, {"budget": 3}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(TuteeError):
        Tutee(**settings)


@pytest.mark.parametrize("name", DETECTOR_NAMES)
def test_every_detector_tells_new_from_known_and_asks_when_it_recurs(name):
    with Tutee(novelty=name) as robot:
        points = robot.add(Points())
        points.teach("a", at(0, 0))
        assert points.recognize(at(0, 0)).label == "a"
        points.teach("a", around((0, 0), 60))
        points.teach("b", around((3, 0), 60))
        known = points.recognize_many(around((3, 0), 50, seed=1))
        assert sum(verdict.label == "b" for verdict in known) > 30
        assert points.recognize(NEW).reason == "strange"
        assert [question.kind for question in Show(points)(OTHER, NEW, NEW)] == ["what"]


def test_measures_of_doubt():
    sure, torn = {"a": 1.0, "b": 0.0}, {"a": 0.5, "b": 0.5}
    agreed = Verdict("a", None, 1.0, scores=sure, members={"x": sure, "y": sure})
    split = Verdict("a", None, 0.5, scores=torn, members={"x": sure, "y": {"a": 0.0, "b": 1.0}})
    both_torn = Verdict("a", None, 0.5, scores=torn, members={"x": torn, "y": torn})
    for measure, wanted in ((doubt.margin, [0, 1, 1]), (doubt.entropy, [0, 1, 1]), (doubt.divergence, [0, 1, 0])):
        assert [measure(verdict) for verdict in (agreed, split, both_torn)] == pytest.approx(wanted)
    assert tuple(doubt.STRATEGIES) == STRATEGY_NAMES
