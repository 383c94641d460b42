import numpy as np
import pytest
import soxr

from examples.shake_boxes import rattle
from tests.touch.samples import THINGS, examples, exploration, shaken, torque
from tutee import Exploration, Tutee
from tutee.errors import BadInputError, NothingSeenError, TuteeError
from tutee.touch.sense import Feeling

EXAMPLES = examples()


@pytest.fixture(scope="module")
def touch():
    """Do not teach it more."""
    with Tutee() as robot:
        for name, own in EXAMPLES.items():
            robot.touch.teach(name, own)
        yield robot.touch


def lifted(values, rate=500):
    return Exploration({"lift": {"torque": values}}, {"torque": rate})


@pytest.mark.parametrize("method", Feeling.methods)
def test_any_subset_of_the_behaviours_is_enough(method):
    with Tutee(methods={"touch": method}) as robot:
        for name, own in EXAMPLES.items():
            robot.touch.teach(name, own)
        new = exploration(*THINGS["coins"], seed=99)
        for behaviours in (["lift"], ["shake"], ["crush", "shake"], []):
            verdict = robot.touch.recognize(new.only(*behaviours))
            assert verdict.label == "coins"
            assert {name.split("/")[0] for name in verdict.members} == set(behaviours or new.signals)


def test_an_unknown_object_is_strange(touch):
    assert touch.recognize(exploration(3.0, 6.0, "sand")).reason == "strange"


def test_one_behaviour_that_went_wrong_is_outvoted(touch):
    dropped = exploration(*THINGS["coins"], seed=99) | lifted(torque("lift", 40.0))
    assert touch.recognize(dropped).best == "coins"


@pytest.mark.parametrize(("rate", "seconds"), [(50, 1), (125, 1), (1000, 1), (10_000, 1), (500, 1.1)])
def test_torque_at_another_rate_or_pace(touch, rate, seconds):
    assert touch.recognize(lifted(torque("lift", 0.9, 5, rate, seconds), rate)).label == "coins"


def test_spikes_and_short_gaps_change_little(touch):
    clean = torque("lift", 0.9, 5)
    rough = np.pad(clean, ((3, 20), (0, 0)), constant_values=np.nan)
    rough[[50, 200, 333], [0, 3, 6]], rough[400:420], rough[90, 2] = 500, np.nan, np.nan
    before, after = touch.recognize(lifted(clean)), touch.recognize(lifted(rough))
    assert after.label == "coins"
    assert after.strangeness == pytest.approx(before.strangeness, abs=0.1)


def gap():
    values = torque("lift", 1)
    values[100:200, 4] = np.nan
    return values


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (lifted(torque("lift", 1)[:, :6]), "lift/torque is 6 channels, but the other examples have 7"),
        (lifted(torque("lift", 1).T), "lift/torque .* put time first"),
        (lifted(gap()), "lift/torque has gaps too large to bridge: channel 5"),
        (lifted(np.full((9, 7), np.inf)), "lift/torque holds a value that is infinite"),
        (lifted(np.zeros((9, 7, 2))), "lift/torque is float64 shaped"),
        (lifted([[1, 2], [3]]), "lift/torque is not an array"),
        (lifted(["a", "b"]), "lift/torque is str"),
        (Exploration({"shake": {"audio": np.ones(9000)}}), "shake/audio .* give its rate"),
        (Exploration({"shake": {"audio": np.ones(900)}}, {"audio": 1000}), "shake/audio .* too slow"),
        (np.zeros((9, 7)), "an Exploration or a file, not ndarray"),
    ],
)
def test_what_cannot_be_compared_is_refused_by_name(touch, given, words):
    before = touch.labels()
    for verb in (touch.recognize, touch.observe, lambda one: touch.teach("x", one), touch.lesson("x").show):
        with pytest.raises(BadInputError, match=words):
            verb(given)
    assert touch.labels() == before


def test_behaviours_that_were_never_taught(touch):
    tapped = Exploration({"tap": {"torque": torque("lift", 1)}})
    with pytest.raises(BadInputError, match=r"nothing was taught with tap/torque \(taught: crush/torque, "):
        touch.recognize(tapped)
    assert touch.recognize(tapped | shaken("rice")).label == "rice"


@pytest.mark.parametrize("empty", [np.zeros((0, 7)), np.full((5, 7), np.nan)])
def test_an_empty_signal_is_named(touch, empty):
    verdict = touch.recognize(lifted(empty))
    assert (verdict.reason, verdict.message[:20]) == ("nothing-seen", "lift/torque is empty")


def test_the_first_lesson_must_agree_with_itself(robot):
    with pytest.raises(BadInputError, match="6 channels"):
        robot.touch.teach("x", [lifted(torque("lift", 1)[:, :count]) for count in (6, 7, 7)])
    assert robot.touch.labels() == {}


@pytest.mark.parametrize(
    ("signals", "rates"),
    [
        ({"lift": np.zeros(3)}, {}),
        ({"a/b": {"x": [1]}}, {}),
        ({"": {"x": [1]}}, {}),
        ({"lift": {"x": [1], "X ": [1]}}, {}),
        *(({"lift": {"x": [1]}}, {"x": rate}) for rate in (0, -1, np.nan, np.inf, "500", True)),
    ],
)
def test_bad_explorations(signals, rates):
    with pytest.raises(TuteeError):
        Exploration(signals, rates)


@pytest.mark.parametrize("shape", [(12,), (10, 3), (30, 1), (6, 200)])
@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_ready_made_features_of_any_shape_and_unit(robot, shape, unit):
    random = np.random.default_rng(0)
    patterns = random.normal(size=(4, *shape))

    def felt(number):
        return Exploration({"Squeeze": {"pads": unit * (patterns[number] + random.normal(0, 0.1, shape))}})

    for number in range(3):
        robot.touch.teach(str(number), [felt(number) for _ in range(number + 1)])
    assert [robot.touch.recognize(felt(number)).label for number in range(4)] == ["0", "1", "2", None]


def test_labels_that_were_taught_with_different_behaviours(robot):
    robot.touch.teach("rice", [one.only("shake") for one in EXAMPLES["rice"]])
    robot.touch.teach("coins", [one.only("lift") for one in EXAMPLES["coins"]])
    assert [robot.touch.recognize(exploration(*THINGS[name], seed=99)).label for name in THINGS] == [
        "rice",
        "coins",
        None,
    ]


def test_many_repeats_bring_the_curved_opinion(robot):
    """Two objects whose courses lie on rings round one centre, which no mean tells apart."""
    random = np.random.default_rng(0)

    def felt(radius):
        angle = random.uniform(0, 2 * np.pi)
        ring = radius * np.array([np.cos(angle), np.sin(angle)])
        return Exploration({"squeeze": {"angle": ring + random.normal(0, 0.05, (10, 2))}})

    for radius in (1, 2):
        robot.touch.teach(str(radius), [felt(radius) for _ in range(55)])
    assert [verdict.best for verdict in robot.touch.recognize_many(map(felt, [1, 2] * 20))] == ["1", "2"] * 20


def test_many_labels_from_one_example_each(robot):
    random = np.random.default_rng(0)
    patterns = random.normal(size=(20, 10, 7))
    taught, asked = ([lifted(one + random.normal(0, 0.5, one.shape), None) for one in patterns] for _ in range(2))
    for number, one in enumerate(taught):
        robot.touch.teach(str(number), one)
    assert [verdict.label for verdict in robot.touch.recognize_many(asked)] == list(map(str, range(20)))


@pytest.mark.parametrize("count", [1, 3])
def test_shaking_at_a_microphone(robot, count):
    for contents in ("rice", "coins"):
        robot.touch.teach(contents, [shaken(contents, seed) for seed in range(count)])
    ways = [{"gain": 0.04}, {"gain": 0.9}, {"before": 3, "after": 0}, {"seconds": 1, "room": 0}, {"seconds": 4}]
    for how in [*ways, {"rate": 44_100, "seconds": 1}]:
        assert [robot.touch.recognize(shaken(one, 9, **how)).label for one in ("rice", "coins")] == ["rice", "coins"]
    assert robot.touch.listen(soxr.resample(rattle("rice", 9), 16_000, 8000), 8000).label == "rice"
    assert robot.touch.recognize(shaken("marbles")).reason == "strange"


def test_sound_as_integers_and_in_stereo(touch):
    samples = shaken("rice", 9).signals["shake"]["audio"]
    whole = (np.column_stack([samples, samples]) * 32767).astype(np.int16)
    strangeness = [touch.listen(given, 16_000).strangeness for given in (samples, whole, whole.tolist())]
    assert strangeness == pytest.approx([strangeness[0]] * 3, abs=0.01)


@pytest.mark.parametrize("level", [0, 1e-4, 5e-3])
def test_silence_is_nothing(touch, level):
    room = np.pad(np.random.default_rng(0).normal(0, level, 40_000), (4000, 0))
    silent = Exploration({"shake": {"audio": room}}, {"audio": 16_000})
    assert touch.recognize(silent).reason == "nothing-seen"
    with pytest.raises(NothingSeenError, match="can't hear"):
        touch.teach("x", silent)
    assert "shake/audio" in touch.recognize(silent | EXAMPLES["rice"][0].only("lift")).members


def test_names_are_shared_with_objects(robot, demo):
    robot.objects.teach("Rice", demo / "new.jpg")
    robot.touch.teach("rice", shaken("rice"))
    robot.objects.rename("rice", "basmati")
    assert robot.touch.labels() == {"basmati": 1}


def test_a_lesson_knows_when_it_has_had_enough(robot):
    with robot.touch.lesson("rice") as lesson:
        assert any(lesson.show(shaken("rice", seed)).enough for seed in range(10))
    assert robot.touch.recognize(shaken("rice", 99)).label == "rice"


def test_real_objects(data):
    from benchmarks.touch.accuracy import outcome
    from benchmarks.touch.data import TUNING, cy101

    assert outcome(cy101(data, TUNING), [([0, 1, 2, 3], [4])]).accuracy > 0.85


def test_a_thing_that_is_like_another_known_one_in_each_signal_is_strange(robot):
    def felt(means, seed):
        noise = np.random.default_rng(seed).normal(size=(3, 8))
        return Exploration({"lift": {f"sensor {i}": mean + noise[i] for i, mean in enumerate(means)}})

    known = np.random.default_rng(0).normal(0, 1.3, (20, 3, 8))
    for number, means in enumerate(known):
        robot.touch.teach(str(number), [felt(means, 10 * number + take) for take in range(5)])
    mixed = [felt([known[(n + i) % 20, i] for i in range(3)], 500 + n) for n in range(20)]
    again = [felt(means, 600 + n) for n, means in enumerate(known)]
    new, old = ([verdict.reason for verdict in robot.touch.recognize_many(own)] for own in (mixed, again))
    assert new.count("strange") >= 12
    assert old.count("strange") <= 2
