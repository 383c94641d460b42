"""What holds for any sentence, what is refused, and the published methods."""

import sys
import time

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tutee.errors import BadInputError, NotFoundError, TuteeError
from tutee.memory.names import tidy
from tutee.poses.limbs import LIMBS
from tutee.talk.understanding import LANGUAGES, Intent, published, understand
from tutee.talk.understanding.intent import KINDS
from tutee.talk.understanding.language import load

EXPECTING = [None, "name", "subject", "limbs"]
PIECES = """this is|it's|that's not|no|yes|,|.|?|a|the|my|of|and|not|call|forget|rename|to|I'm|pointing|left|right
|arm|mug|red|pose|object|called|please|very|one|is this|esto es|es|un|la|de|y|estoy|olvida|se llama|mano|_|-|3"""
SENTENCES = st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map(" ".join) | st.text(max_size=60)
NEW_WORDS = st.from_regex(r"z[aeiou][bkmp][aiou][kmp]", fullmatch=True)


@seed(0)
@settings(max_examples=400, deadline=None, database=None)
@given(SENTENCES, st.sampled_from(LANGUAGES), st.sampled_from(EXPECTING))
def test_any_text_gives_an_intent_that_the_memory_can_take(text, language, expecting):
    intent = understand(text, language, known=["red mug", "pointing left", "?"], expecting=expecting)
    assert intent.kind in KINDS
    assert intent.subject in (None, "objects", "poses")
    assert set(intent.limbs) <= set(LIMBS)
    assert intent.rank in (None, 1, 2, 3, 4, 5)
    for name in (intent.name, intent.new_name, intent.denied):
        assert name is None or tidy(name) == name


@seed(0)
@settings(max_examples=40, deadline=None, database=None)
@given(st.lists(NEW_WORDS, min_size=1, max_size=4).map(" ".join), st.sampled_from(["", "Um, ", "OK. ", "Hey robot, "]))
def test_any_name_survives_typing_and_transcription(name, opening):
    meant = Intent("teach", name, "objects")
    assert understand(f"this is a {name}") == understand(f"{opening}It\u2019s my {name}, thanks.") == meant
    assert understand(f"Esto es un {name}.", "es") == meant
    assert understand(f"these are my {name}s", known=[name.title()]).name == name.title()


@pytest.mark.parametrize("frame", ["this is {}", "forget {}", "is this {}", "that's not {}", "no, it's {}"])
@pytest.mark.parametrize(("known", "said"), [("pointing left", "pointing right"), ("red cup", "blue cup")])
def test_a_name_never_becomes_its_opposite(frame, known, said):
    intent = understand(frame.format(said), known=[known])
    assert (intent.name or intent.denied) == said


def test_the_closest_spelling_wins_among_known_names():
    known = ["cup", "cups", "papa", "papá", "glass", "pointing_left"]
    assert understand("these are cups", known=known).name == "cups"
    assert understand("este es mi papá", "es", known=known).name == "papá"
    assert understand("these are my glasses", known=known).name == "glasses"
    assert understand("I'm pointing to the left", known=known).name == "pointing_left"


def test_a_name_too_long_to_store_is_not_taught():
    assert understand("this is a " + "z" * 600) == Intent("other")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "piece", ["no ", "a ", "call the ", "is ", "not ", "it is good ", "please ", "arm ", "1.", "de "]
)
def test_repetition_takes_no_long_time(language, piece):
    understand("", language)
    start = time.process_time()
    for opening in ("", "this is ", "call the ", "no es "):
        for expecting in EXPECTING:
            understand((opening + piece * 500)[:997] + " zz", language, expecting=expecting)
    assert time.process_time() - start < 1


@pytest.mark.parametrize(
    ("error", "arguments"),
    [
        (BadInputError, {"text": b"stop"}),
        (BadInputError, {"text": "a" * 1001}),
        (BadInputError, {"known": "mug"}),
        (BadInputError, {"known": [["mug"]]}),
        (BadInputError, {"known": None}),
        (BadInputError, {"language": "es", "method": "parts-of-speech"}),
        (NotFoundError, {"language": "xx"}),
        (NotFoundError, {"method": "magic"}),
        (NotFoundError, {"expecting": "colour"}),
    ],
)
def test_bad_input_is_refused_in_one_line(error, arguments):
    with pytest.raises(error) as caught:
        understand(**{"text": "stop", **arguments})
    assert "\n" not in str(caught.value)


def test_the_languages_have_the_same_lists():
    english, spanish = load("en"), load("es")
    assert set(english.phrases) == set(spanish.phrases)
    assert set(english.words) - set(spanish.words) == {"learn"}
    for language in (english, spanish):
        assert set(language.meanings["parts"].values()) <= set(LIMBS)


def test_the_grammar_is_closed():
    def heard(text, language="en"):
        return understand(text, language, method="grammar")

    assert heard("I'm standing up, looking to my right") == Intent("teach", "looking right", "poses")
    assert heard("estoy sentada, señalando a la izquierda", "es") == Intent("teach", "señalando izquierda", "poses")
    assert [heard(text).kind for text in ("start", "stop recording", "finish")] == ["start", "stop", "stop"]
    assert heard("this is a mug") == heard("I'm waving") == heard("") == Intent("other")


def test_parts_of_speech_take_the_first_verb_and_the_first_noun():
    pytest.importorskip("textblob")
    assert understand("these are ripe bananas", method="parts-of-speech") == Intent("teach", "banana")
    assert understand("forget the coffee mug", method="parts-of-speech") == Intent("forget", "coffee")
    assert understand("what is this", method="parts-of-speech") == Intent("ask")
    assert understand("", method="parts-of-speech", expecting="name") == Intent("other")


def test_a_missing_tagger_gives_the_install_command(monkeypatch):
    published._tagger.cache_clear()
    monkeypatch.setitem(sys.modules, "textblob.en", None)
    with pytest.raises(TuteeError, match="pip install textblob"):
        understand("this is a mug", method="parts-of-speech")
