"""Settings, scripts of one's own, and the journal."""

import pytest

from tests.figures import UP
from tutee import Budget, Tutee, TuteeError
from tutee.talk.script import load_script


def test_one_file_fixes_a_study(tmp_path):
    (tmp_path / "mine.toml").write_text('[say]\nknow-nothing = ["Nothing.", "Not a thing."]')
    (tmp_path / "study.toml").write_text(
        '\ufeffseed = 3\r\nasking = "Never"\r\nphrases = "mine.toml"\r\nteacher = "P01"\r\n'
        'budget = { burst = 1 }\r\n[methods]\r\nposes = "svm"',
        "utf-8",
    )

    def replies():
        with Tutee.from_settings(tmp_path / "study.toml") as robot:
            assert (robot.asking, robot.budget, robot.teacher, robot.poses.method) == ("never", Budget(1), "P01", "svm")
            return [robot.hear("what do you know?").text for _ in range(9)]

    assert set(replies()) == {"Nothing.", "Not a thing."}
    assert replies() == replies()


def test_rules_of_ones_own(tmp_path):
    (tmp_path / "rules.toml").write_text('[states]\n[[rule]]\nwhen = { intent = "list" }\nsay = "good"\nagain = true')
    with Tutee(rules=tmp_path / "rules.toml") as robot:
        assert robot.hear("what do you know?").text.startswith("Good.")
        assert not robot.hear("undo")


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("settings", "jornal = true", "jornal: there is no such key"),
        ("settings", "seed = ", "Invalid value"),
        ("settings", 'language = "xx"', "xx"),
        ("settings", 'limb_questions = "xx"', "known: free"),
        ("settings", 'rules = "gone.toml"', "gone.toml"),
        ("phrases", '[say]\ngood = "{name.__class__}"', "may have only"),
        ("phrases", '[say]\ngood = "{"', "Single"),
        ("phrases", '[say]\ngod = "Good."', "no rule says 'god'"),
        ("rules", '[states]\n[[rule]]\nwhen = { weather = "fine" }', "rule.1: there is no fact 'weather'"),
        ("rules", '[states]\n[[rule]]\nwhen = { intent = "teech" }', "teech"),
        ("rules", '[states]\n[[rule]]\nwhen = {}\nthen = "nowhere"', "nowhere"),
        ("rules", '[states]\n[[rule]]\nwhen = {}\ndo = "explode"', "rule.1.do"),
        ("rules", '[states]\n[[rule]]\nwhen = {}\nsay = "nothing"', "no such phrase"),
    ],
)
def test_files_are_checked_on_loading(tmp_path, kind, text, cause):
    (path := tmp_path / "file.toml").write_text(text)
    with pytest.raises(TuteeError, match=cause):
        Tutee.from_settings(path) if kind == "settings" else Tutee(**{kind: path})


def test_both_languages_have_the_same_phrases():
    english, spanish = (load_script(language).phrases for language in ("en", "es"))
    assert (english.say.keys(), english.choices.keys()) == (spanish.say.keys(), spanish.choices.keys())


def study(me):
    me.say("my name is Zelda")
    for _ in range(2):
        me.leave()
        me.pose(seconds=1, left=UP)
    me.say("I'm saluting")
    me.pose(left=UP)
    me.say("no, I'm waving")


def test_the_journal_is_off_by_default(me):
    study(me)
    assert (me.robot.journal(), me.robot.teachers().keys()) == ([], {"Zelda"})


def test_the_journal_records_a_study_and_goes_with_its_teacher(teacher_of, tmp_path):
    me = teacher_of(tmp_path / "m.tutee", journal=True)
    study(me)
    lines = {line["kind"]: line for line in me.robot.journal("zelda")}
    assert lines.keys() == {"utterance", "reply", "question", "answer", "lesson", "correction"}
    assert lines["question"]["reason"] == "strange, seen 2 times"
    assert (lines["answer"]["outcome"], lines["correction"]["was"]) == ("answered", "saluting")
    me.robot.hear("hello", teacher="Quiet")
    me.robot.forget_teacher("quiet")
    me.robot.forget_teacher("Zelda")
    me.robot.undo()
    assert {line["teacher"] for line in me.robot.journal()} == {"Zelda"}
    me.robot.forget_teacher("Zelda")
    me.robot.purge()
    everything = b"".join(file.read_bytes() for file in tmp_path.iterdir()).lower()
    assert not any(word in everything for word in (b"zelda", b"saluting", b"quiet"))
