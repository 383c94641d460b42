import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.figures import UP, body, names, points
from tutee import TuteeError
from tutee.poses.bones import directions
from tutee.poses.recording import read_recording

ROWS = [("café", body(left=UP, seed=0)), ("café", body(left=UP, seed=1)), ("b", body(right=UP, seed=2))]


def table(layout="kinect20", heading=lambda name, number, axis: f"{name}_{axis}", scale=1):
    axes = "xyz"[: points(ROWS[0][1], layout).shape[1]]
    header = ["time", *(heading(name, i, axis) for i, name in enumerate(names(layout)) for axis in axes), "label"]
    rows = [
        [str(i / 2), *(f"{v:.5f}" for v in (points(j, layout) * scale).ravel()), name]
        for i, (name, j) in enumerate(ROWS)
    ]
    return [header, *rows]


def text(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def arff(rows):
    kinds = [f"@ATTRIBUTE '{heading}' NUMERIC\n" for heading in rows[0][:-1]]
    return (
        "% note\n@relation r\n"
        + "".join(kinds)
        + "@attribute pose {café,b}\n\n@DATA\n% rows\n"
        + text(rows[1:]).replace("café", "'café'")
    )


def read(tmp_path, content, name="a.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_recording(tmp_path / name)


def check(clips):
    assert [(clip.name, [time for time, _ in clip.frames]) for clip in clips] == [("café", [0, 0.5]), ("b", [1])]
    skeleton, truth = clips[0].frames[0][1], ROWS[0][1]
    for start, end in (("left_shoulder", "left_elbow"), ("right_shoulder", "left_shoulder")):
        found, wanted = (skeleton[end] - skeleton[start])[:2], (truth[end] - truth[start])[:2]
        assert found / np.linalg.norm(found) == pytest.approx(wanted / np.linalg.norm(wanted), abs=1e-3)
    assert np.isfinite(directions(skeleton.joints)[0][1, 0])


@pytest.mark.parametrize("layout", ["openni15", "kinect20", "coco17"])
@pytest.mark.parametrize(
    "heading",
    [
        lambda name, number, axis: f"{name}_pos_{axis}",
        lambda name, number, axis: "".join(name.title().split("_")[::-1]) + f".{axis.upper()}",
        lambda name, number, axis: f"{axis}{number + 1}",
    ],
)
def test_headings_and_axes(tmp_path, layout, heading):
    check(read(tmp_path, text(table(layout, heading))))


@pytest.mark.parametrize(
    ("content", "name", "encoding"),
    [
        (arff(table("openni15")), "a.ARFF", "utf-8"),
        (text(table(), ";").replace(".", ","), "a.csv", "utf-8-sig"),
        (text(table(), "\t").replace("\n", "\r\n"), "a.tsv", "utf-16"),
        (text(table(), ", "), "a.csv", "cp1252"),
        (text(table()).replace("label\n", "label\ns," + "m," * 60 + "\n"), "a.csv", "utf-8"),
        (text(table()).replace("\n0.5,", "\nn/a,"), "a.csv", "utf-8"),
        (text(table()).replace("\n0.5,", "\n500,").replace("\n1.0,", "\n1000,"), "a.csv", "utf-8"),
        ("My recording\n\n" + text(table()).replace("\n", "\n\n,,,\n"), "a.csv", "utf-8"),
        (text(table(scale=1000)).replace("café", "Café ", 2).replace("Café ", "café", 1), "a.csv", "utf-8"),
    ],
)
def test_files_as_people_save_them(tmp_path, content, name, encoding):
    check(read(tmp_path, content, name, encoding))


def changed(row, column, cell):
    rows = table()
    rows[row][column] = cell
    return text(rows, ";")


def test_an_empty_cell_is_a_joint_not_seen(tmp_path):
    assert "pelvis" not in read(tmp_path, changed(1, 1, ""))[0].frames[0][1].seen


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("a,b\n1,2\n", "no header"),
        (text(table()[:1]), "no rows"),
        (changed(2, 1, "abc"), "line 3, pelvis_x: 'abc' is not a number"),
        (changed(2, 1, "1,5"), "decimal comma"),
        (changed(0, 2, "pelvis_x"), "two columns"),
        (text(table())[:-40], "line 4 has"),
        ("x0,y0,x1,y1\n1,2,3,4\n", "no known layout has 2 joints"),
        (text(table("ros4hri18")), "width and height"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    with pytest.raises(TuteeError, match=f"a.csv: .*{cause}"):
        read(tmp_path, content)


@given(st.sampled_from(["a.csv", "a.arff"]), st.floats(0, 1), st.text(max_size=5), st.integers(0, 30))
def test_a_spoiled_file_is_read_or_refused(tmp_path_factory, name, where, junk, cut):
    content = arff(table()) if name == "a.arff" else text(table())
    at = int(where * len(content))
    try:
        assert read(tmp_path_factory.getbasetemp(), content[:at] + junk + content[at + cut :], name)
    except TuteeError as error:
        assert name in str(error)  # noqa: PT017


def test_the_library_takes_files_and_clips(robot, tmp_path):
    clips = read(tmp_path, text(table()))
    with pytest.raises(TuteeError, match="holds 2 poses"):
        robot.poses.teach("x", tmp_path / "a.csv")
    assert [len(robot.poses.teach(clip.name, clip)) for clip in clips] == [2, 1]
    read(tmp_path, text(table()[:3]), "one.csv")
    assert robot.poses.recognize(tmp_path / "one.csv").label == "café"
