import json
import shutil
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.draw_photos import photo
from tests.recordings.bagging import FORMATS, body, compressed, file_of, filmed, header, image, info, write
from tutee.cli import main
from tutee.errors import BadInputError, SkippedWarning, UnreadableError
from tutee.recordings import bags
from tutee.recordings.bags import Bag
from tutee.recordings.lessons import lessons_in

NOISE = np.random.default_rng(0).integers(0, 256, (12, 120, 160, 3), np.uint8)


def numbered(count):
    return (np.full((120, 160, 3), i % 256, np.uint8) for i in range(count))


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_gives_every_frame(tmp_path, form):
    bag = write(tmp_path / "run", filmed(NOISE), form)
    bag = bag.rename(bag.with_stem("a run #1 100%"))
    for path in (bag, file_of(bag)):
        frames = list(bags.captures(path))
        assert [time for time, _ in frames] == pytest.approx(np.arange(12) / 10)
        assert (np.array([frame.rgb for _, frame in frames]) == NOISE).all()


@pytest.mark.parametrize("form", [form for form in FORMATS if form != "bag-bz2"])
def test_a_truncated_bag_gives_what_it_has_and_says_so(tmp_path, form):
    film = np.random.default_rng(1).integers(0, 256, (40, 120, 160, 3), np.uint8)
    file = file_of(bag := write(tmp_path / "run", filmed(film), form))
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 7 // 10])
    with pytest.warns(SkippedWarning, match=r"cut short or damaged after 2\.\d s") as said:
        frames = [frame.rgb for _, frame in bags.captures(bag)]
    assert len(said) == 1
    assert 25 <= len(frames) <= 28
    assert (np.array(frames) == film[: len(frames)]).all()


def test_the_start_of_a_long_sqlite_bag_is_read_without_its_tree(tmp_path):
    film = np.random.default_rng(1).integers(0, 256, (700, 48, 54, 3), np.uint8)  # A leaf page each.
    file = file_of(write(tmp_path / "run", filmed(film), "db3"))
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 10])
    frames = [frame.rgb for _, frame in bags.captures(Bag(file, complain=len))]
    assert len(frames) > 60
    assert (np.array(frames) == film[: len(frames)]).all()


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bags")
    return [
        file_of(write(folder / form, filmed(NOISE[:3, :8, :8]), form))
        for form in ("bag", "bag-lz4", "mcap", "mcap-storage", "db3")
    ]


@given(st.integers(0, 4), st.floats(0, 1), st.binary(max_size=9), st.booleans())
def test_a_damaged_bag_is_read_or_refused_in_one_line(small, which, place, junk, cut):
    data, target = small[which].read_bytes(), small[which].parents[0] / f"damaged{small[which].suffix}"
    at = int(place * len(data))
    target.write_bytes(data[:at] + junk + (b"" if cut else data[at + len(junk) :]))
    try:
        assert 0 < len(list(bags.captures(Bag(target, complain=len)))) <= 3
    except UnreadableError as error:
        assert str(error).startswith(str(target))  # noqa: PT017


@pytest.mark.parametrize("form", ["bag", "mcap-storage", "db3"])
def test_memory_does_not_grow_with_the_bag(tmp_path, form):
    peaks = []
    for count in (40, 40, 300):
        bag = write(tmp_path / f"run{len(peaks)}", filmed(numbered(count)), form)
        tracemalloc.start()
        assert sum(1 for _ in bags.captures(bag)) == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


def test_a_long_bag_is_sampled_evenly_across_its_files(tmp_path):
    (tmp_path / "run").mkdir()
    entries = list(filmed(numbered(110)))
    for part in range(11):  # No metadata, as after a crash; and 10 sorts before 2 as text.
        file_of(write(tmp_path / f"{part}", entries[10 * part : 10 * part + 10])).rename(
            tmp_path / f"run/run_{part}.mcap"
        )
    assert [frame.rgb[0, 0, 0] for _, frame in bags.captures(tmp_path / "run", 2, 5)] == [0, 22, 44, 66, 88]


def test_one_topic_is_chosen_and_several_are_listed(tmp_path, capsys):
    entries = [*filmed(NOISE[:2], "/head/image"), ("/hand/image/compressed", 0.3, compressed(photo(0, 0)[0]))]
    bag = str(write(tmp_path / "run", entries))
    for topic, cause in (
        ([], "choose one with --topic (/hand/image/compressed, /head/image)"),
        (["--topic", "/foot"], "no topic /foot (it has /hand/image/compressed, /head/image)"),
    ):
        assert main(["teach", "objects", bag, "--name", "cola", *topic]) == 2
        assert cause in capsys.readouterr().err
    assert main(["teach", "objects", bag, "--name", "cola", "--topic", "hand/image/compressed"]) == 0
    assert "from 1 example" in capsys.readouterr().out


def rgbd(frame="camera", topic="/camera/depth"):
    yield "/camera/camera_info", 0, info(320, 240, 400)
    yield "/other/camera_info", 0, info(320, 240, 90, "other")
    for i in range(6):
        rgb, mask = photo(0, i)
        yield "/camera/image", i / 2, image(rgb[..., ::-1], i / 2, "bgr8")
        yield topic, i / 2 + 0.06, image(np.where(mask, 700 + i, 2000).astype(np.uint16), i / 2, "16UC1", frame)


def test_depth_and_intrinsics_come_along_if_they_are_the_colour_cameras(tmp_path, robot):
    bag = write(tmp_path / "aligned", rgbd(), "bag")
    frames = [frame for _, frame in bags.captures(bag)]
    assert [frame.depth.min() for frame in frames] == list(range(700, 706))
    assert frames[0].intrinsics == (400, 400, 159.5, 119.5)
    assert robot.objects.recognize(frames[0]).region.position[2] == pytest.approx(0.7, abs=0.01)
    bag = write(tmp_path / "apart", rgbd("infrared"))
    with pytest.warns(SkippedWarning, match="not in the frame camera"):
        assert [frame.depth for _, frame in bags.captures(bag)] == [None] * 6
    assert all(frame.depth is not None for _, frame in bags.captures(Bag(bag, "/camera/depth")))


def test_bags_work_wherever_videos_do(tmp_path, capsys):
    for number, (name, form) in enumerate((("cola", "bag"), ("juice", "db3"), ("tea", "mcap"))):
        write(
            tmp_path / "lessons" / name / "first", filmed([photo(number, view)[0] for view in range(4)], rate=2), form
        )
    shown = write(tmp_path / "shown", filmed([photo(1, 9)[0]] * 8))
    assert main(["teach", "objects", str(tmp_path / "lessons")]) == 0
    assert "3 labels from 12 examples" in capsys.readouterr().out
    assert main(["recognize", "objects", str(shown), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["label"] == "juice"
    file_of(shown).write_bytes(file_of(shown).read_bytes()[:-300_000])
    assert main(["watch", "objects", str(shown)]) == 0
    out, err = capsys.readouterr()
    assert "began  juice" in out
    assert err.splitlines() == [f"tutee: {shown}: it is cut short or damaged after 0.6 s; what came before is used"]
    assert main(["teach", "objects", str(shown)]) == 2
    assert "with --name" in capsys.readouterr().err


def test_a_bags_own_folder_can_be_its_name(tmp_path, robot):
    frames = list(filmed(NOISE[:1]))
    for bag in ("mug", "rosbag2_2027_01_01", "cup/first"):
        write(tmp_path / "lessons" / bag, frames)
    (tmp_path / "lessons/pen").mkdir()
    for take in (1, 2):  # Two bags, not the parts of one.
        file_of(write(tmp_path / f"pen{take}", frames)).rename(tmp_path / f"lessons/pen/pen_{take}.mcap")
    lessons, nameless = lessons_in(robot.objects.sense, [tmp_path / "lessons"])
    assert {lesson.name: len(lesson.inputs) for lesson in lessons} == {"mug": 1, "cup": 1, "pen": 2}
    assert [bag.path.name for bag, _ in nameless] == ["rosbag2_2027_01_01"]


def test_what_is_no_bag_is_named(tmp_path, robot):
    (tmp_path / "notes.bag").write_text("shopping")
    (tmp_path / "empty.db3").touch()
    shutil.copy(tmp_path / "notes.bag", tmp_path / "notes.mcap")
    for name in ("notes.bag", "empty.db3", "notes.mcap"):
        with pytest.raises(UnreadableError, match="not a ROS bag"):
            robot.poses.recognize(tmp_path / name)
    with pytest.raises(UnreadableError, match="No such file"):
        robot.objects.teach("mug", tmp_path / "gone.mcap")
    with pytest.raises(UnreadableError, match=r"no topic has colour images \(it has /chatter\)"):
        robot.objects.recognize(write(tmp_path / "talk", [("/chatter", 0, ("std_msgs/msg/String", {}))]))


@pytest.mark.parametrize("form", ["bag", "humble"])
def test_ros4hri_skeletons_keep_their_angles_whatever_the_cameras_shape(tmp_path, robot, form):
    def recorded(name, wrist, size):
        entries = [("/humans/bodies/abc/skeleton2d", i / 10, body(wrist, size)) for i in range(5)]
        return write(tmp_path / name, [("/camera_info", 0, info(*size, 500))] * (name != "blind") + entries, form)

    robot.poses.teach("slant", recorded("slant", (325, 15), (400, 400)))
    robot.poses.teach("steep", recorded("steep", (268, 2), (400, 400)))
    assert robot.poses.recognize(recorded("wide", (325, 15), (1280, 400))).label == "slant"
    with pytest.raises(UnreadableError, match="camera_info"):
        robot.poses.recognize(recorded("blind", (325, 15), (400, 400)))


def moved(parent, child, x, y, z, turn=(0, 0, 0, 1)):
    where = {"translation": {"x": x, "y": y, "z": z}, "rotation": dict(zip("xyzw", turn, strict=True))}
    return {"header": header(0, parent), "child_frame_id": child, "transform": where}


def rows_of(bag):
    table = bags.table(bag)
    return {row[1]: pytest.approx(list(map(float, row[2:])), abs=1e-6) for row in table.rows}


@pytest.mark.parametrize("form", ["bag", "humble"])
def test_tracks_come_with_z_up_from_transforms_poses_and_detections(tmp_path, form):
    tf, lens = "tf2_msgs/msg/TFMessage", "head_optical_frame"
    mounted = "/tf_static", 0, (tf, {"transforms": [moved("base", lens, 0, 0, 1, (-0.5, 0.5, -0.5, 0.5))]})
    seen = "/tf", 0.1, (tf, {"transforms": [moved(lens, "cup", 0.1, 0.2, 2)]})
    assert rows_of(write(tmp_path / "tf", [mounted, seen], form)) == {"cup": [2, -0.1, 0.8]}
    assert rows_of(write(tmp_path / "bare", [seen], form)) == {"cup": [2, -0.1, -0.2]}
    posed = [
        (f"/mocap/{name}/pose", 0, ("geometry_msgs/msg/PoseStamped", {"pose": {"position": {"z": z}}}))
        for name, z in (("hand", 1.0), ("cup_2", 0.5))
    ]
    assert rows_of(write(tmp_path / "mocap", [*posed, seen], form)) == {"hand": [0, 0, 1], "cup_2": [0, 0, 0.5]}
    box = {"center": {"position": {"x": 30.0, "y": 40.0}}, "size_x": 5.0, "size_y": 6.0}
    found = {"detections": [{"results": [{"hypothesis": {"class_id": "bowl", "score": 0.9}}], "bbox": box, "id": "7"}]}
    detected = "/found", 0, ("vision_msgs/msg/Detection2DArray", found)
    assert rows_of(write(tmp_path / "boxes", [detected], form)) == {"bowl_7": [30, 40, 5, 6]}
    with pytest.raises(BadInputError, match=r"^several topics have positions.*/found"):
        bags.table(write(tmp_path / "both", [*posed, detected], form))


def test_signals_keep_each_joint_apart_and_find_the_sounds_rate(tmp_path):
    entries = []
    for i in range(50):
        order = [("elbow", 1.0 + i), ("shoulder", -2.0)][:: (-1) ** i]
        arm = {"header": header(i / 100), "name": [n for n, _ in order], "effort": [e for _, e in order]}
        entries.append(("/joint_states", i / 100, ("sensor_msgs/msg/JointState", arm)))
        entries.append(
            ("/joint_states", i / 100, ("sensor_msgs/msg/JointState", {"name": ["wheel"], "effort": [np.nan]}))
        )
        entries.append(("/audio", i / 100, ("audio_common_msgs/msg/AudioData", {"data": [0, 64] * 441})))
    signals, rates = bags.signals(write(tmp_path / "lift", entries))
    assert rates == pytest.approx({"torque": 100, "audio": 44_100}, rel=1e-3)
    assert signals["torque"] == pytest.approx(np.column_stack([np.arange(1, 51), np.full(50, -2)]), abs=0.01)
    assert (signals["audio"] == np.full((22_050, 1), 0.5)).all()
    with pytest.raises(UnreadableError, match="no topic has joint states"):
        bags.signals(write(tmp_path / "film", filmed(NOISE[:1])))
