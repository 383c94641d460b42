import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.toy import at
from tutee import TuteeError
from tutee.memory import Label, names

TEXT = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=12)


@given(TEXT, st.sampled_from(["NFC", "NFD"]))
def test_spacing_and_unicode_form_make_no_second_name(name, form):
    assume(name.strip())
    assert names.key(f"  {unicodedata.normalize(form, name)}\t") == names.key(name) == names.key(names.tidy(name))


@pytest.mark.parametrize(
    "spellings", [("Café", "CAFE\u0301", " café "), ("Straße", "STRASSE"), ("コップ", "ｺｯﾌﾟ"), ("ΟΔΟΣ", "οδος")]
)
def test_spellings_are_one_label_shown_as_first_given(points, spellings):
    for spelling in spellings:
        points.teach(spelling, at(0, 0))
    assert points.labels() == {spellings[0]: len(spellings)}


@pytest.mark.parametrize("name", ["'; DROP TABLE labels; --", "../x", "<img onerror=x>", "%", "كوب", "🍋", "None"])
def test_any_text_is_a_name(points, name):
    points.teach(name, at(0, 0), teacher=name)
    assert points.recognize(at(0, 0), teacher=name).label == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", None, 3, "a\x00b", "\x1b[2J", "\ud800", "x" * 501])
def test_what_is_no_name_is_refused(points, name):
    with pytest.raises(TuteeError):
        points.teach(name, at(0, 0))
    assert points.labels() == {}


def test_other_names_mean_the_label(robot, points):
    points.teach("cola", at(0, 0), kind="drinks")
    points.teach("tea", at(5, 0))
    points.annotate("cola", aliases=["Coke", "coke", "COLA"])
    points.teach("COKE", at(0, 1))
    assert points.labels() == {"cola": 2, "tea": 1}
    assert points.label("coke") == Label("cola", "drinks", ("coke",))
    with pytest.raises(TuteeError, match="already means 'cola'"):
        points.annotate("tea", aliases=["coke"])
    points.rename("cola", "Coke")
    assert points.label("coke") == Label("Coke", "drinks")
    robot.undo()
    assert points.label("coke").name == "cola"
