"""Talking about demonstrations, and answering an offered hand."""

import numpy as np
import pytest

from examples.draw_breakfast import NAMES, frames, performed
from tests.activities import samples
from tutee import Person, Scene
from tutee.greeting.host import Host
from tutee.talk import Intent, understand

COFFEE, TOAST = ["take cup", "pour coffee", "pour milk", "stir cup"], ["take bread", "cut bread", "butter bread"]


def do(me, steps):
    for step in steps:
        me.robot.activities.observe(step, me.time)
        me.wait(1)


@pytest.mark.parametrize(
    ("text", "language", "kind", "name"),
    [
        ("Watch me make coffee.", "en", "start", "make coffee"),
        ("OK, let me show you how to set the table, please", "en", "start", "set the table"),
        ("watch me", "en", "start", None),
        ("mírame hacer café", "es", "start", "hacer café"),
        ("how do I make toast?", "en", "explain", "toast"),
        ("how do I get to the station?", "en", "other", None),
        ("what comes next?", "en", "next", None),
    ],
)
def test_sentences(text, language, kind, name):
    intent = understand(text, language, known=["toast"])
    assert (intent.kind, intent.name) == (kind, name)


def test_watch_me_and_done(me):
    assert me.say("watch me make coffee") == "I am watching. Say done when you have finished."
    do(me, COFFEE[:2])
    me.wait(200)  # The kettle takes its time.
    assert me.say("this is the milk") == ""
    do(me, COFFEE[2:])
    assert me.say("done") == "I have learned make coffee."
    me.say("watch me")
    do(me, TOAST)
    assert [me.say("I'm done"), me.say("toast")] == ["What shall I call that?", "I have learned toast."]
    assert me.say("how do I make coffee?") == f"The steps of make coffee: {', '.join(COFFEE)}."
    assert me.say("what comes next?") == "I don't know yet what you are doing."
    do(me, COFFEE[:2])
    assert [me.say("what am I doing?"), me.say("what's next?")] == ["This looks like make coffee.", "Next: pour milk."]
    do(me, COFFEE[3:])
    assert me.say("what did I skip?") == "You have skipped this: pour milk."


def test_nothing_is_kept_of_an_empty_or_cancelled_demonstration(me):
    me.say("watch me make coffee")
    me.robot.see(np.zeros((480, 640, 3), np.uint8), me.time)
    assert me.say("done") == "I saw no marked object move, so I learned nothing."
    me.say("watch me make coffee")
    do(me, COFFEE)
    assert (me.say("never mind"), me.robot.activities.labels()) == ("All right, I won't keep that.", {})


def test_it_asks_what_unnamed_markers_are_on_and_loses_nothing(me):
    me.say("watch me make breakfast")
    for number, (time, frame) in enumerate(frames(performed("flakes and coffee"))):
        if number % 3 == 0:
            assert list(me.robot.see(frame, time)) == ["activities"]
    me.time = time
    said = [me.say("done"), *(me.say(f"the {name}") for name in NAMES.values())]
    assert said == [*(f"What is marker {id} on?" for id in NAMES), "I have learned make breakfast."]
    assert "pour milk > bowl" in me.robot.activities.explain("make breakfast").core


def test_an_action_that_is_like_no_built_in_one_is_learned(me):
    me.robot.conversation().obey(Intent("start", "knock", "actions"), 0)
    for time, positions in me.robot.actions.sense.replay(samples.actions()["knock"][0]):
        me.robot.actions.observe(positions, time)
    assert me.robot.hear("done", time).text == "I have learned knock."
    assert me.robot.actions.recognize(samples.actions()["knock"][1]).label == "knock"


@pytest.mark.parametrize(("text", "accepted"), [("nice to meet you", 1), ("no thanks", 0)])
def test_a_word_answers_an_offered_hand(me, text, accepted):
    host = me.robot.conversation().host = Host(me.robot.greeting, explore=False)
    assert me.say("yes") == "All right."
    for step in range(30):
        host.offer or host.see(Scene([Person(position=(max(3 - 0.7 * step, 0.8), 0), id=1)], time=float(step)))
    me.say(text)
    assert [me.robot.greeting.summary()[key] for key in ("offers", "accepted")] == [1, accepted]
