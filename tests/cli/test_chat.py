import csv
import io
import wave

import numpy as np
import pytest

from examples import shake_boxes
from tests.talk.voices import spoken


@pytest.fixture
def chat(tutee, demo, monkeypatch):
    def run(lines, *arguments):
        monkeypatch.chdir(demo)
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return tutee("chat", *arguments)

    return run


def test_typed_with_files_as_eyes(chat):
    lines = [
        "this is a cola",
        "/show gone.jpg",
        "/bogus",
        "/show photos/tea/1.jpg",
        "this is tea",
        "/show 'new.jpg'",
        "what's this?",
    ]
    status, out, err = chat(lines, "photos/drinks/cola/1.jpg")
    assert (status, out.splitlines()[-1]) == (0, "tutee: This is cola.")
    assert ("gone.jpg" in err, "/show FILE" in err) == (True, True)


def test_a_whole_lesson_from_sound_files(chat, tutee, tmp_path):
    for name, sentences in (
        ("teach", ["This is my coffee mug."]),
        ("ask", ["What is this?", "No, it is a yellow box."]),
    ):
        with wave.open(str(tmp_path / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, 44100, 0, "NONE", ""))
            for sentence in sentences:
                file.writeframes((np.append(spoken(sentence, 44100), np.zeros(66150)) * 32000).astype("<i2").tobytes())
    lines = chat(
        [f"/hear {tmp_path}/teach.wav", "/show new.jpg", f"/hear {tmp_path}/ask.wav"],
        "photos/drinks/cola/1.jpg",
        "--json",
    ).lines
    assert [line["text"] for line in lines[-2:]] == ["This is coffee mug.", "Thank you: yellow box."]
    assert "yellow box" in tutee("show").out


def test_without_a_microphone_or_camera_typing_still_works(chat):
    status, out, err = chat(["what do you know?"], "--listen", "--camera", "nonsense")
    assert (status, "I don't know anything yet" in out) == (0, True)
    assert ("Typing still works" in err, "not a camera" in err) == (True, True)


def test_the_journal_stays_text_in_a_spreadsheet(chat, tutee, tmp_path):
    (tmp_path / "study.toml").write_text("journal = true")
    chat(['=HYPERLINK("x"), really'], "--settings", tmp_path / "study.toml", "--teacher", "@P1")
    said, reply = csv.DictReader(io.StringIO(tutee("journal").out))
    assert (said["text"], said["teacher"], reply["kind"]) == ('\'=HYPERLINK("x"), really', "'@P1", "reply")
    assert tutee("journal", "--json").lines[0]["text"] == '=HYPERLINK("x"), really'


def test_shakes_and_demonstrations_from_files(chat, tmp_path):
    shake_boxes.write(tmp_path)
    (tmp_path / "tea.txt").write_text("take cup\nboil water\npour water\n")
    lines = [f"/show {tmp_path}/boxes/rice/1.wav", "this is rice", f"/show {tmp_path}/boxes/coins/1.wav"]
    lines += ["these are coins", f"/show {tmp_path}/new.wav", "what is this?"]
    lines += ["watch me make tea", f"/show {tmp_path}/tea.txt", "done", "how do I make tea?"]
    status, out, err = chat(lines)
    assert (status, err) == (0, "")
    assert [line.removeprefix("tutee: ") for line in out.splitlines()] == [
        "I have learned rice.",
        "I have learned coins.",
        "This is rice.",
        "I am watching. Say done when you have finished.",
        "I have learned make tea.",
        "The steps of make tea: take cup, boil water, pour water.",
    ]
