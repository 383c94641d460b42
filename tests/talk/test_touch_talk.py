"""Talking about what is felt and heard."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.shake_boxes import rattle
from tests.talk.voices import spoken
from tests.touch.samples import shaken
from tutee import Exploration
from tutee.talk import understand
from tutee.talk.speech.bursts import Bursts
from tutee.talk.talker import Talker


def feel(me, exploration):
    me.robot.touch.observe(exploration, me.time)
    return me.wait(0.1).text


def test_what_was_just_felt_is_learned_and_the_next_thing_is_not(me):
    feel(me, shaken("rice", 0))
    assert me.say("this is rice") == "I have learned rice."
    feel(me, shaken("coins", 0))
    assert me.say("these are my coins") == "I have learned coins."
    assert me.robot.touch.labels() == {"coins": 1, "rice": 1}
    feel(me, shaken("rice", 1))
    assert me.say("what is this?") == "This is rice."
    assert me.say("no, it's sand") == "Thank you: sand."
    assert (me.robot.touch.labels()["sand"], me.robot.objects.labels()) == (1, {})


@pytest.mark.parametrize(
    ("language", "teach", "ask", "replies"),
    [
        ("en", "this is the sound of rice", "what does this sound like?", ["Shake it, please.", "This is rice."]),
        ("es", "esto es el sonido del rice", "¿a qué suena esto?", ["Agítalo, por favor.", "Esto es rice."]),
    ],
)
def test_it_asks_for_shakes(teacher_of, language, teach, ask, replies):
    me = teacher_of(language=language)
    assert me.say(teach).endswith(replies[0])
    *again, learned = (feel(me, shaken("rice", seed)) for seed in range(3))
    assert again[0] == again[1] != learned
    assert len({entry.take for entry in me.robot.touch.examples("rice")}) == 3
    assert [me.say(ask), feel(me, shaken("rice", 9))] == replies


def test_shakes_can_be_called_off(me):
    me.say("this is what rice sounds like")
    feel(me, shaken("rice", 0)), feel(me, shaken("rice", 1))
    assert (me.say("never mind"), me.robot.touch.labels()) == ("All right, I won't keep that.", {})
    me.say("this is what rice sounds like")
    assert me.wait(40).text == "I felt and heard nothing, so I learned nothing."


def test_it_asks_for_the_behaviour_that_would_settle_it(me):
    def boxed(contents, seed):
        weight = np.random.default_rng(seed).normal(1, 0.02, (50, 2))
        return Exploration({"lift": {"torque": weight}}, rates={"torque": 50}) | shaken(contents, seed)

    for first, contents in ((0, "rice"), (10, "coins")):
        me.robot.touch.teach(contents, [boxed(contents, seed) for seed in range(first, first + 4)])
    feel(me, boxed("coins", 20).only("lift"))
    assert me.say("what is this?") == "I'm not sure yet. Shake it, please."
    assert feel(me, boxed("coins", 20).only("shake")) == "This is coins."


def test_the_feel_settles_what_looks_alike_and_is_forgotten_with_it(me):
    for contents in ("rice", "coins"):
        me.hold(0)
        feel(me, shaken(contents, 0))
        me.say(f"this is my {contents} box"), me.say("stop")
    assert me.robot.touch.labels().keys() == me.robot.objects.labels().keys() == {"rice box", "coins box"}
    for contents in ("rice", "coins"):
        me.hold(0)
        feel(me, shaken(contents, 5))
        assert me.say("what is this?") == f"This is {contents} box."
    me.say("forget the rice box"), me.say("yes")
    me.say("forget the sound of the coins box"), me.say("yes")
    assert (me.robot.touch.labels(), list(me.robot.objects.labels())) == ({}, ["coins box"])


def test_a_microphone_gives_shakes_and_not_speech(robot):
    talker, quiet = Talker(robot.conversation()), np.random.default_rng(0).normal(0, 0.001, 24000)
    sound = [quiet, spoken("This is the sound of coins.", 16000), quiet, spoken("Hold on a moment.", 16000), quiet]
    sound += [rattle("coins", seed, after=1.5) for seed in range(2)]
    for chunk in np.array_split(whole := np.concatenate(sound), len(whole) // 1600):
        talker.listen(chunk, 16000)
    assert robot.touch.labels() == {"coins": 2}
    assert robot.touch.recognize(shaken("coins", 7)).label == "coins"


@given(st.sampled_from([8000, 16000, 44100]), st.integers(200, 9000), st.floats(0.03, 0.9))
def test_each_shake_is_one_burst_and_a_click_is_none(rate, chunk, gain):
    click = np.random.default_rng(0).normal(0, 0.001, 2 * rate)
    click[rate : rate + rate // 100] = 0.5 * (-1) ** np.arange(rate // 100)
    sound, bursts = np.concatenate([click, *[rattle("coins", 1, rate, after=1, gain=gain)] * 2]), Bursts()
    found = [bursts.feed(sound[at : at + chunk], rate, voiced=False) for at in range(0, len(sound), chunk)]
    assert [2 < len(samples) / rate < 3 for samples, _ in filter(None, found)] == [True, True]


@pytest.mark.parametrize("text", ["that sounds good", "play the sound of rain", "I feel tired", "turn the sound off"])
def test_other_talk_of_sound_teaches_nothing(text):
    assert understand(text).kind not in ("teach", "start")


def test_the_first_thing_sensed_does_not_make_the_clock_jump(robot):
    robot.hear("this is the sound of rice")
    robot.objects.observe(np.zeros((48, 64, 3), np.uint8), time=1e6)
    assert robot.tick().text == ""
    robot.touch.observe(shaken("rice", 0), time=1e6 + 1)
    assert [robot.tick().text, robot.tick(1e6 + 60).text] == ["Once more, please.", "I have learned rice."]
