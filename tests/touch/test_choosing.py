import pytest

from tests.touch.samples import exploration, shaken
from tutee import Exploration, Tutee
from tutee.errors import BadInputError, NotFoundError
from tutee.learning.combining import combine
from tutee.learning.verdict import Evidence, Verdict

# Lifting leaves a pair. One pair differs only in its contents, and the other only in its stiffness.
BOXES = {
    "rice": (0.3, 1.0, "rice"),
    "coins": (0.3, 1.0, "coins"),
    "soft": (1.0, 1.0, "rice"),
    "hard": (1.0, 3.0, "rice"),
    "heavy": (2.0, 1.0, "rice"),
}


def box(name):
    return exploration(*BOXES[name], seed=999)


def teach(robot, count=5):
    for number, (name, thing) in enumerate(BOXES.items()):
        robot.touch.teach(name, [exploration(*thing, seed=10 * number + take) for take in range(count)])
    return robot.touch


@pytest.fixture(scope="module")
def touch():
    with Tutee() as robot:
        yield teach(robot)


def seen(strangeness=0.5, **scores):
    best = max(scores, key=scores.get)
    return Verdict(best, None, scores[best], strangeness, scores, evidence=(Evidence(1, best, None),))


@pytest.mark.parametrize(
    ("name", "tried"), [("heavy", ("lift",)), ("coins", ("lift", "shake")), ("hard", ("lift", "crush"))]
)
def test_it_tries_what_tells_the_remaining_labels_apart_and_stops(touch, name, tried):
    verdict, behaviours, felt = touch.explore(box(name).only)
    assert (verdict.label, behaviours, tuple(felt.signals)) == (name, tried, tried)


def test_advice(touch):
    advice = touch.next_behaviour(box("coins").only("lift"))
    assert advice.message == advice.as_dict()["message"] == "Shake it, please."
    assert advice.gains["shake"] > 0.7 > 0.3 > advice.gains["crush"]
    assert touch.next_behaviour(box("coins").only("lift", "shake")).message == "This is coins."
    assert touch.next_behaviour(box("coins").only("lift"), among=["Lift"]).behaviour is None
    assert touch.next_behaviour(box("heavy").only("lift"), sure=1).behaviour is not None


def test_one_example_of_each_is_enough_to_choose(robot):
    assert robot.touch.next_behaviour().verdict.reason == "nothing-taught"
    assert teach(robot, 1).next_behaviour(box("coins").only("lift")).behaviour == "shake"


def test_a_stranger_is_not_named_and_a_silent_try_is_not_repeated(touch):
    assert touch.explore(exploration(5, 9, "marbles").only).verdict.reason == "strange"
    silent = Exploration({"shake": {"audio": [0.0] * 9000}}, {"audio": 16_000})
    assert touch.explore(lambda _: silent, ["shake"]).verdict.reason == "nothing-seen"


def test_bad_arguments(touch):
    with pytest.raises(NotFoundError, match="known: crush, lift, shake"):
        touch.next_behaviour(among=["tap"])
    with pytest.raises(BadInputError, match="probability"):
        touch.next_behaviour(sure=95)
    with pytest.raises(BadInputError, match="should return an Exploration"):
        touch.explore(lambda _: shaken("rice"))


def test_sight_decides_what_to_try(touch):
    verdict, tried, _ = touch.explore(box("hard").only, seen=seen(soft=0.5, hard=0.5, rice=0, coins=0, heavy=0))
    assert (verdict.label, tried, list(verdict.members)) == ("hard", ("crush",), ["objects", "touch"])


def test_observing_gathers_the_behaviours_of_one_object(touch):
    stream = touch.stream()
    assert stream.observe(box("coins").only("crush"), 0).message == "Lift it, please."
    stream.observe(box("coins").only("lift"), 2)
    verdict = stream.observe(box("coins").only("shake"), 4)
    assert (verdict.label, len(verdict.members)) == ("coins", 3)
    verdict = stream.observe(box("heavy").only("lift"), 6)
    assert [(event.kind, event.label) for event in verdict.events] == [("ended", "coins"), ("began", "heavy")]
    assert list(stream.observe(box("coins").only("shake"), 60).members) == ["shake/audio"]
    assert [event.kind for event in stream.reset()] == ["ended"]


def test_a_stranger_that_comes_again_is_asked_about_and_learned(robot):
    robot.touch.teach("rice", [shaken("rice", seed) for seed in range(3)])
    first, second = (robot.touch.observe(shaken("marbles", seed), 5 * seed) for seed in range(2))
    assert (first.reason, first.question, second.question.kind) == ("strange", None, "what")
    assert len(robot.touch.answer(second.question, "marbles")) == 2
    assert robot.touch.recognize(shaken("marbles", 9)).label == "marbles"


def test_two_doubts_make_one_answer():
    verdict = combine({"objects": seen(a=0.5, b=0.5, c=0.0), "touch": seen(c=0.5, b=0.48, a=0.02)})
    assert verdict.label == "b"
    assert verdict.confidence > 0.9
    assert sum(verdict.scores.values()) == pytest.approx(1)
    assert combine({"objects": seen(a=0.7, b=0.3), "touch": seen(b=0.7, a=0.3)}, {"touch": 2}).best == "b"


def test_a_label_that_only_one_subject_knows():
    assert combine([seen(mug=0.99, can=0.01), seen(2.0, can=1.0)]).label == "mug"
    assert combine([seen(mug=0.99, can=0.01), seen(can=0.9, tin=0.1)]).best == "mug"
    assert combine([seen(2.0, mug=1.0), seen(rice=0.9, coins=0.1)]).label == "rice"
    assert combine([seen(mug=1.0), seen(rice=1.0)]).reason == "unsure"
    assert combine([seen(2.0, mug=1.0), seen(3.0, rice=1.0)]).reason == "strange"


def test_a_subject_with_nothing_to_say_is_left_out():
    one, untaught, unseen = seen(a=1.0), Verdict(reason="nothing-taught"), Verdict(reason="nothing-seen")
    assert combine([untaught, one, unseen]) is one
    assert combine([untaught, unseen]).reason == combine([]).reason == "nothing-seen"
