import tracemalloc

import numpy as np
import pytest

from tests.talk.voices import silence, spoken
from tutee import TuteeError
from tutee.pretrained.whisper import Sound
from tutee.talk.speech import Ears, Whisper, default_voice
from tutee.talk.speech.decoding import Decoding

LESSON = "This is my coffee mug."
QUESTION = "Would you like to show me something new?"


class Counter:
    """A robot's own recogniser."""

    def __init__(self):
        self.calls = []

    def transcribe(self, samples, language, names):
        self.calls.append((samples, language, names))
        return "something"


def texts(ears, *sounds):
    return [utterance.text for utterance in ears.feed(np.concatenate([*sounds, silence(1)]), 16000)]


@pytest.mark.parametrize(
    ("rate", "chunk", "form"),
    [
        (16000, 10**6, lambda x: x),
        (48000, 128, lambda x: (np.column_stack([x, x]) * 32767).astype(np.int16)),
        (44100, 4411, lambda x: x.astype(np.float64)[:, None] / 10),
        (8000, 333, lambda x: (x * 32767).astype(np.int16)),
    ],
)
def test_any_rate_chunk_and_form_is_heard(rate, chunk, form):
    ears, samples = Ears(), form(np.concatenate([silence(1, rate), spoken(LESSON, rate), silence(1, rate)]))
    (heard,) = [u for at in range(0, len(samples), chunk) for u in ears.feed(samples[at : at + chunk], rate)]
    assert (heard.text, heard.problem) == (LESSON, None)
    assert (heard.start, heard.end) == pytest.approx((1, len(samples) / rate - 1), abs=0.35)


def test_a_pause_or_a_flush_ends_an_utterance():
    ears = Ears()
    first = ears.feed(np.concatenate([spoken(LESSON), silence(1), spoken(QUESTION)]), 16000)
    assert ears.speaking
    assert [utterance.text for utterance in first + ears.flush()] == [LESSON, QUESTION]
    assert (ears.speaking, ears.flush(), ears.feed([], 48000)) == (False, [], [])


@pytest.mark.parametrize("others", [0, 3000])
def test_known_names_help_and_new_ones_are_still_heard(others):
    ears = Ears()
    ears.names = [*(f"part {n}" for n in range(others)), "lime", "Zorblax", "coffee jug", "<|endoftext|>"]
    for text in ("No, it's a lime.", "This is Zorblax.", LESSON, "This is a lemon."):
        assert texts(ears, spoken(text))[0].casefold().rstrip(".") == text.casefold().rstrip(".")


def test_texts_weigh_the_same_together_as_alone():
    decoding, rivals = Decoding(Sound(spoken(LESSON)), "en"), [LESSON, "This is my coffee jug.", "This is", "Hello."]
    together = decoding.weigh(rivals)
    assert together.argmax() == 0
    assert together == pytest.approx([decoding.weigh([text])[0] for text in rivals], abs=0.5)


def test_noise_is_not_speech_and_speech_is_heard_through_it():
    seconds = np.arange(4 * 16000) / 16000
    hiss = np.random.default_rng(0).normal(0, 0.02, len(seconds)).astype(np.float32)
    motor = sum(np.sin(2 * np.pi * n * (120 + 10 * seconds) * seconds) / n for n in range(1, 12)) / 40
    knocks = 30 * hiss * np.exp(-60 * (seconds % 0.5))
    assert texts(Ears(), silence(2), hiss, motor, knocks) == []
    assert [Whisper().transcribe(samples, "en", ["mug"]) for samples in (hiss, silence(1), silence(0))] == [""] * 3
    assert texts(Ears(), spoken(LESSON) + (hiss + motor)[: len(spoken(LESSON))]) == [LESSON]


@pytest.mark.parametrize("late", [0, 0.25, 1.0, 2.5])
def test_its_own_voice_is_not_heard_and_the_answer_is(late):
    ears, own = Ears(), spoken(QUESTION)
    ears.ignore(len(own) / 16000, QUESTION)
    assert texts(ears, silence(late), own, silence(0.7), spoken(LESSON)) == [LESSON]


def test_an_answer_may_repeat_the_question_s_last_word():
    ears, question = Ears(), "Is it a cup or a bottle?"
    ears.ignore(len(spoken(question)) / 16000, question)
    assert ears.feed(spoken(question), 16000) == []
    assert not ears.speaking
    assert "bottle" in texts(ears, silence(0.4), spoken("A bottle."))[0]


@pytest.mark.parametrize(
    ("own", "heard"), [(QUESTION, ["stop"]), ("Say stop to finish.", []), ("On top.", []), ("", [])]
)
def test_a_person_may_interrupt_unless_it_could_be_the_robot(own, heard):
    ears = Ears()
    ears.ignore(5, own)
    assert texts(ears, spoken(LESSON), silence(1), spoken("Stop.")) == heard


def test_it_listens_again_when_the_robot_falls_silent():
    ears = Ears()
    ears.ignore(60, QUESTION)
    ears.ignore(0)
    assert texts(ears, silence(0.5), spoken(LESSON)) == [LESSON]


def test_what_was_said_before_the_robot_spoke_is_kept():
    ears = Ears()
    ears.feed(spoken(LESSON), 16000)
    ears.ignore(3, QUESTION)
    assert texts(ears, spoken(QUESTION)) == [LESSON]


def test_an_endless_utterance_is_a_problem_in_bounded_memory():
    ears, speech = Ears(recogniser=Counter()), spoken(QUESTION)
    ears.feed(speech, 16000)
    tracemalloc.start()
    heard = [utterance for _ in range(40) for utterance in ears.feed(speech, 16000)]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 20 * speech.nbytes
    (long,) = heard + ears.flush()
    assert (long.text, ears.recogniser.calls) == ("", [])
    assert "30 seconds" in long.problem
    assert texts(ears, speech) == ["something"]


def test_a_robot_s_own_recogniser_gets_16_khz_and_the_names():
    ears = Ears("es", Counter())
    ears.names = ["taza"]
    ears.feed(spoken(LESSON, 48000), 48000)
    ears.flush()
    ((samples, language, names),) = ears.recogniser.calls
    assert (samples.dtype, language, names) == (np.float32, "es", ["taza"])
    assert len(samples) == pytest.approx(len(spoken(LESSON)), rel=0.05)


@pytest.mark.parametrize(
    "call",
    [
        lambda ears: ears.feed(b"bytes", 16000),
        lambda ears: ears.feed([[0.0], [0.0, 0.0]], 16000),
        lambda ears: ears.feed(np.zeros((2, 1600)), 16000),
        lambda ears: ears.feed([np.nan], 16000),
        lambda ears: ears.feed([0.0], 16),
        lambda ears: ears.feed([0.0], "16000"),
        lambda ears: ears.ignore(-1),
        lambda ears: ears.ignore(np.nan),
        lambda ears: Whisper().transcribe(spoken(LESSON), "english", []),
        lambda ears: Whisper().transcribe(silence(40), "en", []),
    ],
)
def test_bad_input_is_one_line(call):
    with pytest.raises(TuteeError, match=r"\A.+\Z"):
        call(Ears())


def test_the_default_voice_speaks_its_languages():
    voice = default_voice("en")
    samples, rate = voice.synthesize("Hello. What is this?")
    assert (samples.dtype, 1 < len(samples) / rate < 4) == (np.float32, True)
    assert len(voice.synthesize("")[0]) == 0
    assert default_voice("xx") is None
