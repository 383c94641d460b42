"""Whole conversations, typed, with drawn packages and stick figures in view."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examples.draw_photos import photo
from tests.figures import FORWARD, OUT, UP, lesson
from tests.talk.conftest import Teacher
from tests.toy import Points, at
from tutee import Tutee, TuteeError
from tutee.talk import understand


@pytest.fixture
def mug(me):
    me.hold(0)
    me.say("this is my coffee mug")
    me.hold(None, seconds=1)
    me.wait(30)
    return me


def test_teach_ask_and_correct(me):
    me.hold(0)
    assert "coffee mug" in me.say("This is my coffee mug.")
    assert me.robot.objects.labels() == {"coffee mug": 1}
    me.hold(None, seconds=1)
    assert me.unprompted == ["I have learned coffee mug."]
    me.hold(0, 1)
    assert me.say("what's this?") == "This is coffee mug."
    me.hold(None)
    assert me.say("no, it's a lime") == "Thank you: lime."
    me.hold(3, seconds=1)
    assert me.say("what is this") == "I don't know. What is it?"
    me.say("a watering can")
    assert me.say("what do you know?") == "I know coffee mug, lime, watering can."


def test_a_lesson_goes_on_while_it_sees_the_thing_and_is_one_take_and_one_step(me):
    me.hold(0)
    me.say("this is a box")
    for view in range(1, 7):
        me.hold(0, view, seconds=0.8)
    me.wait(20)
    examples = me.robot.objects.examples()
    assert (len(examples) > 1, len({entry.take for entry in examples})) == (True, 1)
    assert me.say("undo that") == f"I have undone this: taught 'box' from {len(examples)} examples."
    assert me.knows() == set()


def test_what_is_shown_next_is_not_learned_under_the_last_name(me):
    me.hold(0)
    me.say("this is a box")
    me.hold(4, seconds=3)
    assert me.robot.objects.labels() == {"box": 1}
    me.pose(left=UP)
    me.say("I'm waving")
    me.pose(seconds=3, left=OUT, right=OUT)
    assert me.robot.poses.labels() == {"waving": 1}


@pytest.mark.parametrize("scene", [lambda me: None, lambda me: me.hold(None), lambda me: (me.hold(0), me.wait(60))])
def test_with_nothing_in_view_it_says_so_and_stores_nothing(me, scene):
    scene(me)
    assert "can't see" in me.say("this is my mug")
    assert "can't see" in me.say("what's this?")
    assert me.robot.undo() is None


def test_poses_and_an_idle_person(me):
    for sentence, pose in (("I'm pointing left", {"left": OUT}), ("I am standing", {})):
        me.pose(**pose)
        me.say(sentence)
        me.pose(seconds=3, **pose)
    assert me.unprompted == ["I have learned pointing left.", "I have learned standing."]
    me.pose(seconds=0.6, left=OUT)
    assert me.say("what am I doing?") == "This is pointing left."


def test_it_asks_which_subject_only_when_it_cannot_tell(me):
    me.pose(left=UP)
    me.say("this is called victory")
    me.hold(0)
    me.pose(right=OUT)
    assert me.say("this is called zigzag") == "Is zigzag an object or a pose?"
    me.say("a pose")
    assert me.robot.poses.labels().keys() == {"victory", "zigzag"}


def test_it_asks_for_the_name(me):
    assert me.say("would you like to learn a new object?").startswith("Gladly")
    me.hold(0)
    me.say("coffee mug")
    assert me.knows() == {"coffee mug"}


@pytest.mark.parametrize(
    ("change", "left"), [("no, I said mug", {"mug"}), ("never mind", set()), ("no", set()), ("stop", {"bug"})]
)
def test_a_change_of_mind_about_a_name(me, change, left):
    me.hold(0)
    me.say("this is a bug")
    me.say(change)
    assert me.knows() == left


@pytest.mark.parametrize("named_first", [True, False])
def test_start_and_stop_recording(me, named_first):
    me.say("I'm dancing") if named_first else me.pose()
    assert "recording" in me.say("start recording")
    me.pose(seconds=1, left=UP)
    me.pose(seconds=1, right=OUT)
    assert me.knows() == set()
    said = me.say("stop")
    assert (said if named_first else me.say("dancing")) == "I have learned dancing."
    assert me.robot.poses.labels() == {"dancing": 2}


@pytest.mark.parametrize(
    ("then", "forgotten"),
    [(["yes"], True), (["no", "yes"], False), (["what do you know?", "yes"], False), ([60, "yes"], False)],
)
def test_it_forgets_only_on_a_prompt_yes(mug, then, forgotten):
    assert mug.say("forget the mug") == "Shall I really forget coffee mug?"
    for step in then:
        if isinstance(step, str):
            mug.say(step)
        else:
            mug.time += step
    assert (not mug.knows()) == forgotten


def test_renaming_and_merging(mug):
    mug.say("call the mug a cup")
    mug.hold(1)
    mug.say("this is a bowl")
    assert mug.say("call the bowl a cup").endswith("the same?")
    assert mug.knows() == {"cup", "bowl"}
    mug.say("yes")
    assert mug.robot.objects.labels() == {"cup": 2}
    assert mug.say("forget the teapot") == "I never learned teapot."


def test_that_is_not_a_cup(mug):
    mug.hold(0, 1)
    assert mug.say("that's not a coffee mug") == "What is it, then?"
    mug.say("a lime")
    assert mug.knows() == {"coffee mug", "lime"}


@pytest.mark.parametrize(
    ("answer", "known"), [("I'm waving", {"waving"}), ("waving", {"waving"}), ("never mind", set()), (None, set())]
)
def test_its_own_question_is_asked_once(me, answer, known):
    for _ in range(2):
        me.leave()
        me.pose(seconds=1, left=UP)
    me.say(answer) if answer else me.wait(30)
    for _ in range(2):
        me.leave()
        me.pose(seconds=1, left=UP)
    assert (me.unprompted, me.knows()) == (["I keep seeing that pose. What is it?"], known)


@pytest.mark.parametrize(
    ("form", "answer", "joint", "importance"),
    [
        ("free", "mostly my right arm", "right_hand", 1),
        ("yes-no", "no", "left_hand", 0),
        ("rank", "not at all", "left_hand", 0),
    ],
)
def test_questions_about_limbs(teacher_of, form, answer, joint, importance):
    me = teacher_of(limb_questions=form)
    me.robot.poses.teach("wings", lesson(left=OUT, right=OUT))
    me.pose(left=(1, 0.3, 0), right=OUT)
    me.say("I'm flying")
    me.pose(seconds=3, left=(1, 0.3, 0), right=OUT)
    me.wait(10)
    assert "matter for flying" in me.unprompted[-1]
    me.say(answer)
    me.robot.poses.forget("wings")
    assert me.robot.poses.limb_importance()[joint] == importance


def test_a_sentence_about_something_else_does_not_answer_its_question(me):
    for _ in range(2):
        me.leave()
        me.pose(seconds=1, left=UP)
    me.pose(left=OUT, right=OUT)
    me.say("I'm flying")
    assert me.robot.poses.recognize(lesson(1, left=OUT, right=OUT)[0]).label == "flying"
    assert me.robot.poses.recognize(lesson(1, left=UP)[0]).label is None


def test_spanish(teacher_of):
    me = teacher_of(language="es")
    me.hold(0)
    assert "taza roja" in me.say("Esto es una taza roja")
    me.hold(0, 1)
    assert me.say("¿Qué es esto?") == "Esto es taza roja."
    me.say("olvida la taza")
    assert (me.say("sí"), me.knows()) == ("He olvidado taza roja.", set())


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_button_is_understood(teacher_of, language):
    choices = teacher_of(language=language).robot.conversation().dialogue.script.phrases.choices
    expecting = {"which-subject": "subject", "record-which": "subject", "ask-limbs": "limbs", "ask-rank": "limbs"}
    for key, texts in choices.items():
        for text in (text for text in texts if "{" not in text):
            assert understand(text, language, expecting=expecting.get(key)).kind != "other", text


def test_a_subject_of_ones_own_joins(me):
    points = me.robot.add(Points())
    me.show(points, at(0, 0))
    me.say("this is called origin")
    me.show(points, at(0, 0.1))
    assert (points.labels(), me.say("what's this?")) == ({"origin": 1}, "This is origin.")


def test_lessons_by_arm(teacher_of):
    from dataclasses import replace

    me = teacher_of(arm_lessons=True)
    read = me.robot.objects.sense.read

    class Held(Points):
        """The tracker's own tests show how it finds the arm; here each frame brings it along."""

        name, turns = "held", True

        def read(self, given):
            self.arm, point = given
            return point

        def region(self, example):
            return replace(region, arm=self.arm)

        def unpack(self, parts):
            return Points().unpack(parts)

    region, held = read(photo(0, 0)[0]).region, me.robot.add(Held())
    me.show(held, ("outstretched", at(0, 0)), seconds=5)
    me.show(held, ("folded", at(0, 0)), seconds=1)
    me.wait(10)
    me.show(held, ("outstretched", at(0, 0)), seconds=2)
    assert (held.labels(), me.unprompted[-1]) == ({"thing 1": 1}, "This is thing 1.")


def test_long_and_empty_text_get_a_message_or_nothing(me):
    assert "1,000" in me.say("this is a " + "very " * 500) or "1000" in me.say("repeat")
    assert me.say("  ") == ""
    with pytest.raises(TuteeError):
        me.robot.hear(None)


SENTENCES = [
    "I'm waving", "I'm pointing", "what am I doing", "yes", "no", "no, I'm dancing", "stop", "start recording", "undo",
    "forget waving", "call waving pointing", "never mind", "a pose", "my left arm", "hello there", "learn a new pose",
]  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*SENTENCES, UP, OUT, FORWARD, None, 3, 200]), max_size=14))
def test_no_conversation_fails_or_leaves_a_lesson_open(steps):
    with Tutee() as robot:
        me = Teacher(robot)
        for step in steps:
            if isinstance(step, str):
                assert "didn't work" not in me.say(step)
            elif isinstance(step, int):
                me.wait(step)
            else:
                me.pose(seconds=0.8, left=step) if step else me.leave()
        for _ in range(4):
            me.wait(200)
        assert (robot.conversation().dialogue.state, robot.poses.tap) == ("idle", None)
        assert "?" not in me.knows()
        assert not any("didn't work" in text for text in me.unprompted)
