import csv
import json
import shutil
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples import draw_breakfast
from tests.figures import OUT, UP, lesson
from tests.toy import Points, around
from tutee import Tutee, TuteeError
from tutee.cli import main
from tutee.evaluation import evaluate, metrics
from tutee.evaluation.plan import Plan
from tutee.learning.taught import Taught
from tutee.memory import Entry

HOSTILE = '=1+1 <script>alert("$x^$")</script> 杯'


def by_three_teachers(points, centres):
    for teacher in range(3):
        for name, centre in centres.items():
            points.teach(name, around(centre, 4, seed=teacher), f"t{teacher}")


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 11), st.integers(0, 40)), min_size=1, max_size=40),
    st.sampled_from([None, "take"]),
)
def test_nothing_that_belongs_together_is_on_both_sides(rows, by):
    entries = [Entry(i, str(label), f"t{take % 3}", take, digest) for i, (label, take, digest) in enumerate(rows)]
    plan = Plan.of(Taught().plus(entries, [{}] * len(entries)), by, seed=0)
    asked = []
    for one in plan.rounds():
        asked += one.ask.tolist() * (one.kind == "known")
        for field in ("take", "teacher" if plan.by == "teacher" else "digest") * (one.kind != "unknown"):
            assert not {getattr(entries[i], field) for i in one.teach} & {getattr(entries[i], field) for i in one.ask}
        if one.kind == "known":
            assert set(plan.labels[one.ask]) <= set(plan.labels[one.teach])
    assert len(asked) == len(set(asked))


def test_frames_of_a_take_do_not_vouch_for_each_other(robot, points):
    """The names mean nothing here, yet each frame has a twin in its own take."""
    random = np.random.default_rng(0)
    for take in range(30):
        points.teach("ab"[take % 2], around(random.uniform(0, 50, 2), 5, 0.01), together=True)
    report = evaluate(robot, mapper=map)["points"]
    accuracy = report.methods[0].accuracy
    assert (report.by, report.takes, accuracy.count) == ("take", 30, 150)
    assert accuracy.low < 0.5 < accuracy.high < 0.85


def test_it_finds_the_confused_pair_and_says_what_to_teach(robot, points):
    by_three_teachers(points, {"cup": (0, 0), "mug": (0.05, 0), "box": (9, 9), "pen": (9, 0)})
    points.teach("key", around((0, 9), 3), "t0")
    before = points.recognize(np.zeros(2))
    report = evaluate(robot, "points")["points"]
    (figures,) = report.methods
    right = {label.label: label.accuracy.value for label in figures.labels}
    assert report.by == "teacher"
    assert right["box"] == right["pen"] == 1 > right["cup"] + right["mug"] - 0.6
    assert "key" not in right
    assert [size for size, _ in figures.curves["teachers"]] == [1, 2]
    assert 0 < figures.unknown_rejected.value < 1  # A cup passes for a mug, and a box for nothing.
    advice = " ".join(report.advice)
    assert "'cup' again, beside 'mug'" in advice or "'mug' again, beside 'cup'" in advice
    assert "Let someone else teach 'key'" in advice
    assert points.recognize(np.zeros(2)) == before


def test_it_says_when_untaught_things_pass_for_known_ones(robot, points):
    for x in range(6):
        points.teach(str(x), around((x / 2, 0), 12, 0.05, seed=x))
    report = evaluate(robot)["points"]
    assert report.methods[0].accuracy.value == 1
    assert report.advice[0].startswith("Teach the similar things")


def test_too_little_to_test_is_said_and_not_scored(robot, points, tmp_path):
    with pytest.raises(TuteeError, match="nothing to evaluate"):
        evaluate(robot)
    points.teach("a", [np.zeros(2)] * 3)
    report = evaluate(robot)
    assert report["points"].methods == []
    assert "Show 'a' in a second, different take" in report["points"].advice[0]
    assert len(report.write(tmp_path)) == 3
    with pytest.raises(TuteeError, match="two teachers"):
        evaluate(robot, by="teacher")
    with pytest.raises(TuteeError, match="no method 'magic'"):
        evaluate(robot, methods="magic")


def test_methods_stand_side_by_side(robot):
    for seed in range(4):
        for name, arms in {"up": {"left": UP}, "wings": {"left": OUT, "right": OUT}}.items():
            robot.poses.teach(name, lesson(3, seed=seed, **arms))
    report = evaluate(robot, "poses", methods="decision-tree")["poses"]
    assert [one.method for one in report.methods] == ["directions", "decision-tree"]
    assert all(one.accuracy.low < one.accuracy.value == 1 for one in report.methods)


def test_each_participants_progress():
    with Tutee(journal=True) as robot:
        points = robot.add(Points())
        for teacher in ("t1", "t2"):
            for x, name in enumerate("abcd"):
                points.teach(name, around((5 * x, 0), 2, seed=int(teacher[1])), teacher)
                robot.memory.note("question", teacher, subject="points")
        own = [moment for moment in evaluate(robot)["points"].participants if moment.teacher == "t2"]
    assert [(m.questions, m.examples, m.accuracy) for m in own] == [(0, 2, 0.25), (1, 4, 0.5), (2, 6, 0.75), (3, 8, 1)]
    assert [m.minutes for m in own] == sorted(m.minutes for m in own)


def test_the_files_stand_alone_and_keep_names_as_text(tmp_path):
    with Tutee(journal=True) as robot:
        by_three_teachers(points := robot.add(Points()), {HOSTILE: (0, 0), "b": (5, 0)})
        points.teach("b", around((5, 0), 1), HOSTILE)
        page, data, sheet = evaluate(robot).write(tmp_path / "report")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(page.read_text("utf-8"))
    sources = [value for _, attributes in tags for name, value in attributes if name in ("src", "href")]
    assert len(sources) == 5
    assert all(source.startswith("data:image/svg") for source in sources)
    assert "script" not in dict(tags)
    assert HOSTILE in texts
    assert json.loads(data.read_text())["subjects"][0]["methods"][0]["labels"][0]["label"] == HOSTILE
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert {row["label"] for row in rows} == {"", "b", f"'{HOSTILE}"}
    assert next(row["value"] for row in rows if row["measure"] == "accuracy") == "1.0"


def test_a_folder_is_evaluated_without_a_memory_and_its_copies_count_once(demo, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(demo / "photos", "photos")
    shutil.copy("photos/tea/1.jpg", "photos/tea/again.jpg")
    assert main(["evaluate", "objects", "photos", "--json"]) == 0
    (report,) = json.loads(capsys.readouterr().out)["subjects"]
    assert (report["examples"], report["takes"], report["methods"][0]["accuracy"]["value"]) == (13, 12, 1)
    assert [path.name for path in tmp_path.iterdir()] == ["photos"]
    assert main(["evaluate", "photos"]) == main(["evaluate"]) == 2


def test_a_folder_of_videos_is_read_with_the_memorys_markers(tmp_path, capsys):
    for seed, name in enumerate(["bread and coffee", "flakes and coffee"]):
        draw_breakfast.film(tmp_path / "films" / name / "1.mp4", draw_breakfast.performed(name, seed), rate=5)
    with Tutee(memory := tmp_path / "m.tutee") as robot:
        robot.activities.markers.name(draw_breakfast.NAMES)
        robot.activities.markers.calibrate(draw_breakfast.MARKER_SIZE, intrinsics=draw_breakfast.INTRINSICS)
    assert main(["evaluate", "activities", str(tmp_path / "films"), "--memory", str(memory), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["subjects"][0]["examples"] == 2


def test_an_interval_is_as_wide_as_its_few_takes_or_its_unlike_teachers_make_it():
    assert metrics.share_interval([1] * 100, np.arange(100) // 10, np.arange(100) // 10) == pytest.approx(
        (1, 0.722, 1), abs=1e-3
    )
    _, low, high = metrics.share_interval([1] * 300 + [0] * 100, np.arange(400), np.arange(400) // 100)
    assert (low, high) == (0, 1)
