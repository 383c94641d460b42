import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples import shake_boxes
from tests.recordings import bagging
from tests.touch.samples import THINGS, examples, exploration
from tutee import Exploration
from tutee.cli import main
from tutee.errors import BadInputError, SkippedWarning, UnreadableError
from tutee.touch import files, naming
from tutee.touch.files import read_exploration, write_exploration

HEADER = "time," + ",".join(f"torque_{joint}" for joint in range(1, 8))


def save_csv(torque, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = np.column_stack([np.arange(len(torque)) / 500, torque])
    np.savetxt(path, rows, "%.4f", ",", header=HEADER, comments="")


def save(one, stem):
    """`stem` has a {} for the behaviour."""
    for behaviour in ("lift", "crush"):
        save_csv(one.signals[behaviour]["torque"], stem.parent / f"{stem.name.format(behaviour)}.csv")
    shake_boxes.save(one.signals["shake"]["audio"], stem.parent / f"{stem.name.format('shake')}.wav")


def run(capsys, *arguments):
    status = main([*map(str, arguments), "--json"])
    said = capsys.readouterr()
    return status, [json.loads(line) for line in said.out.splitlines()], said.err


def table(tmp_path, text, name="lift.csv"):
    (tmp_path / name).write_text(text, "utf-8")
    return read_exploration(tmp_path / name)


@pytest.mark.parametrize("pattern", ["Trial {take}/{{}}", "{{}}_{take}", "run{take}-{{}}"])
def test_folders_from_the_command_line(tmp_path, capsys, pattern):
    for name, own in examples().items():
        for take, one in enumerate(own[:3]):
            save(one, tmp_path / "things" / name / pattern.format(take=take))
    save(exploration(*THINGS["coins"], seed=99), tmp_path / "new" / "{}")
    assert run(capsys, "teach", "touch", tmp_path / "things")[1][0]["taught"] == dict.fromkeys(sorted(THINGS), 3)
    for path in ("new", "new/lift.csv", "new/shake.wav"):
        assert [line["label"] for line in run(capsys, "recognize", "touch", tmp_path / path)[1]] == ["coins"]
    assert run(capsys, "touch", "next")[1][0]["next"] in ("lift", "crush", "shake")
    assert run(capsys, "touch", "next", tmp_path / "new")[1][0]["message"] == "This is coins."
    status, rows, _ = run(capsys, "touch", "accuracy", "--plot", tmp_path / "curves.png")
    assert (status, {row["accuracy"] for row in rows}) == (0, {1.0})
    assert [(row["of"][0], row["count"]) for row in rows] == list(zip("oobbbmm", [2, 3, 1, 2, 3, 1, 2], strict=True))
    assert (tmp_path / "curves.png").stat().st_size > 5000


def test_one_odd_file_is_skipped_by_name(tmp_path, robot):
    for take, one in enumerate(examples()["rice"][:3]):
        save_csv(one.signals["lift"]["torque"], tmp_path / f"lift {take + 1}.csv")
    (tmp_path / "lift 0.csv").write_text("time,torque_1\n0,1\n1,2\n")
    with pytest.warns(SkippedWarning, match=r"lift 0.csv: lift/torque is 1 channel,"):
        assert len(robot.touch.teach("rice", tmp_path)) == 3


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("rice/Recording 3.m4a", ("recording 3", "shake", None)),
        ("rice/Lift_torque_02.csv", ("02", "lift", "torque")),
        ("rice/02-lift__pads.csv", ("02", "lift", "pads")),
        ("rice/tape.wav", ("tape", "shake", None)),
        ("rice/take_2/low swing.audio.wav", ("", "low swing", "audio")),
    ],
)
def test_what_names_mean(tmp_path, path, meant):
    assert naming.meaning(tmp_path / path) == meant


def test_columns_in_any_order_and_spelling(tmp_path):
    text = "Arm log\n\nindex;Torque 10 (Nm);force_x;Time (ms);torque 2 (Nm);note;wall clock\n"
    text += "".join(f"{i};{i},5;7;{2 * i};-1;fine;{i}\n" for i in range(5))
    read = table(tmp_path, text)
    assert read.signals["lift"]["torque"].tolist() == [[-1, i + 0.5] for i in range(5)]
    assert (list(read.signals["lift"]), read.rate("lift", "torque")) == (["force", "torque"], 500)


def test_a_behaviour_column_and_no_clock(tmp_path):
    read = table(tmp_path, "behaviour,j1,j2\nLift,1,2\n,3,4\ntap,5,6\n", "a_torque.csv")
    assert {name: own["torque"].tolist() for name, own in read.signals.items()} == {
        "lift": [[1, 2], [3, 4]],
        "tap": [[5, 6]],
    }
    assert read.rates == {}


def test_uneven_times_are_resampled_and_missing_rows_are_gaps(tmp_path, robot):
    times = np.arange(400) / 100 + np.random.default_rng(0).uniform(-0.002, 0.002, 400)
    rows = [f"{time},{2 * time}\n" for time in times]
    read = table(tmp_path, "t,torque1\n" + "".join(rows[::-1]))
    assert read.rate("lift", "torque") == pytest.approx(100, rel=0.01)
    assert np.diff(read.signals["lift"]["torque"][:, 0]) == pytest.approx(0.02, rel=0.01)
    table(tmp_path, "t,torque1\n" + "".join(rows[:100] + rows[150:]))
    with pytest.raises(UnreadableError, match=r"lift.csv: lift/torque has gaps"):
        robot.touch.teach("x", tmp_path / "lift.csv")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no header"),
        ("1,2\n3,4\n", "no header"),
        ("time\n1\n2\n", "no column of measurements"),
        ("time,a1,A1\n0,1,2\n", "two columns called 'a1'"),
        ("time,a1\n0,1\n1,oops\n", "line 3, a1: 'oops' is not a number"),
        ("time,a1\n0,1\n,2\n", "line 3 has measurements and no time"),
        ("trial,a1\n1,1\n2,1\n", "trial column has 2 values"),
        ("time,a1\n0,1\n1,1\n0,2\n1,2\n", "times repeat"),
        ("time,a1\n0,1\n1,1\n2,1\n1e12,1\n", "gaps too large"),
    ],
)
def test_bad_tables(tmp_path, text, words):
    with pytest.raises(UnreadableError, match=f"lift.csv: .*{words}"):
        table(tmp_path, text)


CELLS = st.sampled_from(["", "0", "1", "2.5", "-3", "1e300", "-1e308", "inf", "nan", "lift", "a/b", "1,5"])
HEADINGS = st.sampled_from(["time", "t (ms)", "behaviour", "torque_1", "torque_2", "force_x", "label", "", "x/y 1"])


@given(st.lists(HEADINGS, min_size=3, max_size=3), st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=6))
def test_any_table_is_read_or_refused(tmp_path_factory, headings, rows):
    text = "\n".join(";".join(row) for row in [headings, *rows])
    try:
        assert table(tmp_path_factory.getbasetemp(), text).signals
    except UnreadableError as error:
        assert "lift.csv" in str(error)  # noqa: PT017


def test_npz(tmp_path):
    one = examples()["rice"][0]
    write_exploration(one, tmp_path / "a.npz")
    read = read_exploration(tmp_path / "a.npz")
    assert (read.rate("lift", "torque"), read.rate("shake", "audio")) == (500, 16_000)
    assert (read.signals["crush"]["torque"] == one.signals["crush"]["torque"]).all()
    np.savez(tmp_path / "push.npz", torque=np.ones((4, 7)), torque_rate=100, note="by hand")
    read = read_exploration(tmp_path / "push.npz")
    assert (repr(read), read.rate("push", "torque")) == ("Exploration(push/torque)", 100)


@given(st.integers(0, 10**6), st.integers(0, 255))
def test_a_damaged_npz_is_read_or_refused(tmp_path_factory, place, byte):
    path = tmp_path_factory.getbasetemp() / "a.npz"
    write_exploration(Exploration({"lift": {"torque": np.ones((3, 2))}}), path)
    data = bytearray(path.read_bytes())
    data[place % len(data)] = byte
    path.write_bytes(data)
    try:
        assert isinstance(read_exploration(path), Exploration)
    except UnreadableError as error:
        assert "a.npz" in str(error)  # noqa: PT017


def test_bad_files(tmp_path, monkeypatch):
    np.savez(tmp_path / "objects.npz", torque=np.array([{}]))
    np.savez_compressed(tmp_path / "large.npz", torque=np.zeros(10**6))
    zipfile.ZipFile(tmp_path / "a.txt", "w").close()
    (tmp_path / "a.wav").write_text("no sound")
    monkeypatch.setattr(files, "LARGEST", 2**20)
    for name, words in {
        "objects.npz": "plain arrays",
        "large.npz": "more than 1 MB",
        "a.txt": "none of them",
        "a.wav": "not a sound file",
        "none.csv": "No such file",
        ".": "holds 3 explorations",
    }.items():
        with pytest.raises(BadInputError, match=words):
            read_exploration(tmp_path / name)


def test_the_bags_of_one_trial_are_one_exploration(tmp_path, capsys):
    for behaviour in ("lift", "push"):
        states = [{"header": bagging.header(i / 100), "name": ["elbow"], "effort": [i / 10]} for i in range(50)]
        entries = [("/joint_states", i / 100, ("sensor_msgs/msg/JointState", one)) for i, one in enumerate(states)]
        bagging.write(tmp_path / "things/rice/trial1" / behaviour, entries)
    assert repr(read_exploration(tmp_path / "things/rice/trial1")) == "Exploration(lift/torque, push/torque)"
    assert run(capsys, "teach", "touch", tmp_path / "things")[1][0]["taught"] == {"rice": 1}
