"""Tables of tracks, states and steps, however they are written."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.activities.samples import rows_of, said, write_tracks
from tutee import Demonstration, TuteeError
from tutee.activities import footage, packing
from tutee.activities.kinds import kind_of
from tutee.activities.staging import Stage
from tutee.activities.steps import State

POURED = ["lift milk", "pour milk > cup", "place milk"]


@pytest.fixture(scope="module")
def table():
    shown = Stage({"milk": (-0.2, 0), "cup": (0.1, 0)}).rest().pour("milk", "cup").demonstration(solid=False)
    return pd.DataFrame(rows_of(shown))


def corners(t):
    return t.assign(x1=t.x - t.w / 2, y1=t.y - t.h / 2, x2=t.x + t.w / 2, y2=t.y + t.h / 2).drop(columns=[*"xywh"])


def wide(t):
    spread = t.pivot(index="time", columns="object")
    return spread.set_axis([f"{name}_{axis}" for axis, name in spread.columns], axis=1).reset_index()


FORMS = {
    "shuffled": lambda t: t.sample(frac=1, random_state=0),
    "repeated rows": lambda t: pd.concat([t, t[:40]]),
    "headings": lambda t: t.set_axis(["Time (s)", "Object Name", "X [px]", "Y [px]", "Width", "Height"], axis=1),
    "milliseconds": lambda t: t.assign(time=t.time * 1000),
    "time_ms": lambda t: t.assign(time_ms=t.time * 1000).drop(columns="time"),
    "unix nanoseconds": lambda t: t.assign(time=(t.time * 1e9).astype("int64") + 1_700_000_000 * 10**9),
    "frames": lambda t: t.assign(frame=(t.time * 30).round()).drop(columns="time"),
    "dates": lambda t: t.assign(time=pd.Timestamp("2026-01-02 10:00") + pd.to_timedelta(t.time, "s")),
    "clock": lambda t: t.assign(time=[f"01:{time:07.4f}" for time in t.time]),
    "corners": corners,
    "wide": wide,
    "an empty z": lambda t: t.assign(z=np.nan),
    "another case": lambda t: t.assign(object=t.object.where(t.index % 2 == 0, t.object + " ")),
    "empty boxes": lambda t: pd.concat([t, t[:30].assign(object="ghost", x=0, y=0, w=0, h=0)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_gives_the_same_steps(robot, table, tmp_path, form):
    changed = FORMS[form](table)
    changed.to_csv(tmp_path / "tracks.csv", index=False)
    changed.to_csv(tmp_path / "excel.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    for source in (changed, changed.to_dict("list"), changed.to_dict("records"), *tmp_path.glob("*.csv")):
        shown = Demonstration.from_tracks(source)
        assert shown.objects == ("cup", "milk")
        assert shown.end - shown.start == pytest.approx(table.time.max(), abs=0.01)
        assert said(robot.actions.segment(shown)) == POURED


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t.drop(columns="time"), "no column time"),
        (lambda t: t.drop(columns="y"), "no column y"),
        (lambda t: t[:0], "no rows"),
        (lambda t: t.assign(object="cup"), "two places at once"),
        (lambda t: t.assign(video=t.index % 2), "2 recordings"),
        (lambda t: t.assign(x="far"), "not a number"),
        (lambda t: t.assign(x=np.nan), "no object in it has a position"),
        (lambda t: t.assign(time=t.time.where(t.index != 5)), "has no time"),
        (lambda t: t.assign(object=t.index), "limit is 64"),
        (lambda t: t.assign(time=t.time.where(t.index != 5, 1e6)), "limit is 3600"),
    ],
)
def test_a_wrong_table_says_why(table, tmp_path, change, cause):
    change(table).to_csv(tmp_path / "bad.csv", index=False)
    for source in (change(table), tmp_path / "bad.csv"):
        with pytest.raises(TuteeError, match=cause):
            Demonstration.from_tracks(source)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("cup_2", "cup"),
        ("Cup 2", "cup"),
        ("LeftHand_5", "hand"),
        ("medicine-box_1", "medicine box"),
        ("7", "7"),
        ("marker_3", "marker 3"),
        ("hand soap", "hand soap"),
        ("taza", "taza"),
    ],
)
def test_kinds(name, kind):
    assert kind_of(name) == kind


def test_steps_in_files(robot, tmp_path):
    (tmp_path / "a.txt").write_text("# Coffee\n1. take cup\n\n- pour milk, slowly\n")
    (tmp_path / "b.csv").write_text('action\ntake cup\n"pour milk, slowly"\n')
    (tmp_path / "c.csv").write_text("start;end;action;object\n3,5;4;pour;milk, slowly\n1;2;take;cup\n")
    for path in tmp_path.glob("?.*"):
        assert said(robot.activities.sense.read(path).steps) == ["take cup", "pour milk, slowly"]


def test_rare_characters_in_utf_8_and_a_detectors_classes(tmp_path):
    (tmp_path / "a.csv").write_text(
        "start,end,action,object\n0.5,1.5,皋唱鼓康,cup\n1.5,3.25,pour,milk\n4,5.5,stir,cup\n6,7,drink,cup\n", "utf-8"
    )
    assert Demonstration.from_actions(tmp_path / "a.csv").steps[0].action == "皋唱鼓康"
    boxes = {"frame": [1, 1], "class": ["cup"] * 2, "track_id": [4, 5], "x": [0, 9], "y": [0, 0]}
    assert Demonstration.from_tracks(boxes).objects == ("cup_4", "cup_5")


def test_a_clip_keeps_its_part_and_the_states_near_it(table):
    shown = Demonstration.from_tracks(table, [(0, 1, "milk", None, "closed"), (30, 40, "milk", "", "open")])
    clip = shown.clip(0.5, 1.5)
    assert (clip.start, clip.end, clip.states) == (0.5, 1.5, (State(0, 1, "milk", None, "closed"),))
    assert clip.scale == shown.scale
    for start, end, cause in ((2, 1, "later end"), (50, 60, "outside"), ("a", 1, "start")):
        with pytest.raises(TuteeError, match=cause):
            shown.clip(start, end)


def test_what_is_stored_comes_back(table, tmp_path):
    shown = Demonstration.from_tracks(table, [(0, 1, "milk", "cup", "apart")]).clip(1, 2)
    again = packing.unpack(packing.pack(shown))
    assert packing.pack(again) == packing.pack(shown)
    assert write_tracks(tmp_path / "a", again).read_text() == write_tracks(tmp_path / "b", shown).read_text()


JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=4)
)


@given(
    st.sampled_from(["start", "end", "steps", "states", "objects", "origin", "duration", "unit"]),
    JSON,
    st.integers(0, 2000),
)
def test_damaged_parts_are_refused_or_harmless(key, value, place):
    parts = packing.pack(Stage({"a": (0, 0)}).rest().demonstration())
    facts = json.loads(parts[packing.FACTS])
    (facts if key in facts else facts["tracks"])[key] = value
    tracks = parts[packing.TRACKS]
    for changed in (
        {packing.FACTS: json.dumps(facts).encode()},
        {packing.TRACKS: tracks[:place] + b"\x7f" + tracks[place + 1 :]},
    ):
        try:
            shown = packing.unpack(parts | changed)
        except ValueError:
            continue
        assert np.isfinite(footage.describe(shown)["cues"]).all()


CELLS = st.sampled_from(["", "0", "1", "2.5", "-3", "1e400", "1e8", "nan", "cup", "hand", "1:30", '"', "1,5"])


@given(st.lists(st.lists(CELLS, min_size=6, max_size=6), max_size=6))
def test_any_table_is_read_or_refused(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("\n".join(["time;object;x;y;w;h", *map(";".join, rows)]))
    try:
        shown = Demonstration.from_tracks(path)
    except TuteeError:
        return
    assert np.isfinite(footage.describe(packing.unpack(packing.pack(shown)))["cues"]).all()
