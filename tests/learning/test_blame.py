import pytest

from tests.toy import around, at

SPOT = at(0.3, 0.3)


@pytest.fixture
def wrong(points):
    for x in (0, 5):
        points.teach(f"at {x}", around((x, 0), 8))
    return tuple(points.teach("at 5", [SPOT, SPOT + 0.01], teacher="Bo", together=True))


def test_a_wrong_take_is_discounted_and_listed_but_kept(points, wrong):
    assert points.recognize(SPOT).label == "at 0"
    (suspect,) = points.suspects()
    assert (suspect.ids, suspect.label, suspect.looks_like, suspect.teacher) == (wrong, "at 5", "at 0", "Bo")
    assert suspect.discounted
    assert points.labels() == {"at 0": 8, "at 5": 10}
    points.move(wrong, "at 0")
    assert points.suspects() == []


def test_a_person_can_stand_by_it(robot, points, wrong):
    points.vouch(wrong[0])
    assert points.recognize(SPOT).best == "at 5"
    assert wrong not in [suspect.ids for suspect in points.suspects()]
    robot.undo()
    assert points.recognize(SPOT).label == "at 0"


def test_a_correction_takes_effect_against_any_majority(points, wrong):
    points.forget(wrong)
    points.correct(SPOT, "at 5")
    assert points.recognize(SPOT).best == "at 5"


def test_corrections_count_against_what_misled(points):
    points.teach("a", [at(0, 0), at(0, 0.2), at(0, -0.2)])
    misleading, *_ = points.teach("b", [at(0.8, 0), at(1.8, 0), at(1.8, 0.2), at(1.8, -0.2)])
    assert points.suspects() == []
    points.correct(at(0.65, 0.3), "a")
    assert [(s.ids, s.corrections) for s in points.suspects()] == [((misleading,), 1)]


def test_easily_confused_pairs(points):
    for name, x in (("a", 0), ("b", 0.1), ("c", 9)):
        points.teach(name, around((x, 0), 10, seed=len(name) + int(10 * x)))
    assert [pair[:2] for pair in points.confusions()] == [("a", "b")]


def test_an_unusual_view_and_a_young_label_are_left_alone(points):
    points.teach("a", around((0, 0), 8))
    points.teach("b", [*around((9, 0), 8), at(-3, 0)])
    points.teach("young", [at(0.3, 0.3), at(0, 9)])
    assert [points.recognize(thing).best for thing in (at(-3, 0), at(0.3, 0.3))] == ["b", "young"]
    assert "young" not in {suspect.label for suspect in points.suspects()}
