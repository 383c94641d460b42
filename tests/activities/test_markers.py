"""From pixels: sheets, photos, calibration and rendered films."""

import json

import cv2
import numpy as np
import pytest

from examples import draw_breakfast as table
from tests.activities.samples import said
from tests.films import film
from tutee import Demonstration, Tutee, TuteeError
from tutee.activities.markers.finding import FAMILIES
from tutee.activities.markers.sheet import write_sheet
from tutee.activities.staging import Stage
from tutee.memory import Record

POURED = ["lift milk", "pour milk > cup", "place milk"]


def pouring(**options):
    return list(table.frames(Stage(table.PLACES).rest().pour("milk", "cup"), every=2, **options))


@pytest.mark.parametrize("family", FAMILIES)
def test_a_sheet_is_read_back_at_its_true_size(robot, tmp_path, family):
    write_sheet(tmp_path / "sheet.png", [1, 5, 30], {"5": "café"}, family, 0.04)
    found = robot.activities.markers.find(tmp_path / "sheet.png")
    assert [(marker.id, marker.family) for marker in found] == [(1, family), (5, family), (30, family)]
    assert np.ptp(found[0].corners[:, 0]) / 254 * 25.4 == pytest.approx(40, abs=0.3)


def test_names_are_undone_exported_and_not_overwritten_by_an_import(robot, tmp_path):
    markers = robot.activities.markers
    markers.name({7: "cup", "aruco-4x4:7": "bowl"})
    assert markers.name("07", "mug") == "named marker 7 'mug'"
    robot.export(tmp_path / "export")
    robot.undo()
    assert markers.names() == {"7": "cup", "aruco-4x4:7": "bowl"}
    markers.forget("aruco-4x4:7")
    robot.import_(tmp_path / "export")
    assert markers.names() == {"7": "cup", "aruco-4x4:7": "bowl"}
    for marker, name in ((-1, "a"), ("cup", "7"), ("qr:1", "a"), (1, " ")):
        with pytest.raises(TuteeError):
            markers.name(marker, name)


@pytest.mark.parametrize("family", ["aruco-5x5", "apriltag-36h11"])
def test_a_marker_that_is_named_afterwards_has_its_whole_track(robot, family):
    markers, watch = robot.activities.markers, robot.activities.watch()
    markers.name({id: name for id, name in table.NAMES.items() if name != "milk"})
    for time, frame in pouring(family=family):
        verdict = watch.observe(frame, time)
    assert (verdict.reason, watch.unnamed) == ("nothing-seen", [f"{family}:1"])
    assert verdict.message.startswith("Marker 1 has no name")
    assert [marker["name"] for marker in json.loads(json.dumps(watch.as_dict()))["markers"]][:2] == ["flakes", None]
    with pytest.raises(TuteeError, match="Marker 1 has no name"):
        watch.demonstration()
    markers.name(1, "milk")
    assert said(robot.actions.segment(watch.demonstration())) == POURED


@pytest.mark.parametrize(
    "body", [{"id": []}, {"id": 7, "name": "a"}, {"id": "7", "name": {}}, {"id": "camera"}, [], None]
)
def test_a_wrong_record_from_an_import_is_passed_over(robot, body):
    with robot.memory.step() as step:
        for topic in ("marker", "camera"):
            step.record("activities", Record(topic, body))
        step.summary = "imported"
    markers = robot.activities.markers
    assert (markers.names(), markers.camera()) == ({}, None)
    markers.name(7, "cup")
    assert markers.names() == {"7": "cup"}


def test_no_markers(robot, tmp_path):
    blank = np.full((120, 160, 3), 128, np.uint8)
    assert robot.activities.observe(blank, 0).message == "I can't see any markers."
    path = film(tmp_path / "a.mp4", [blank] * 5)
    assert "can't see any markers" in robot.activities.recognize(path).message
    with pytest.raises(TuteeError, match="can't see any markers"):
        robot.activities.teach("coffee", path)


def test_a_calibrated_camera_gives_metres_with_z_up(robot):
    markers, watch = robot.activities.markers, robot.activities.watch()
    markers.name(table.NAMES)
    markers.calibrate(table.MARKER_SIZE, intrinsics=table.INTRINSICS)
    for time, frame in (frames := pouring()):
        watch.observe(frame, time)
    rows = watch.demonstration().tracks.rows
    assert rows["jam"][0, 1:4] - rows["flakes"][0, 1:4] == pytest.approx((0.5, -0.33, 0), abs=0.03)
    assert np.ptp(rows["milk"][:, 3]) == pytest.approx(0.15, abs=0.04)
    assert said(watch.timeline) == POURED
    with pytest.raises(TuteeError, match="calibrated for"):
        markers.find(frames[0][1][:, :300])


def test_a_chessboard_calibrates(robot):
    board = np.pad(np.kron(np.indices((7, 10)).sum(axis=0) % 2 * 255, np.ones((40, 40))), 40, constant_values=255)
    camera, pictures = np.array([[600, 0, 320], [0, 600, 240], [0, 0, 1]]), []
    for turn in ((0.5, 0, 0), (-0.5, 0.1, 0), (0, 0.5, 0.2), (0.1, -0.5, 0), (0.3, 0.3, 0.3), (0, 0, 0)):
        axes = cv2.Rodrigues(np.array(turn, float))[0]
        warp = camera @ np.column_stack([axes[:, :2], axes @ (-240, -180, 0) + (0, 0, 750)])
        pictures.append(cv2.cvtColor(cv2.warpPerspective(board.astype(np.uint8), warp, (640, 480)), cv2.COLOR_GRAY2RGB))
    robot.activities.markers.calibrate(0.05, chessboard=pictures)
    assert robot.activities.markers.camera().intrinsics == pytest.approx((600, 600, 320, 240), rel=0.02)
    for wrong, cause in ((pictures[:2], "whole in 2"), (pictures[-1:] * 5, "tilt it")):
        with pytest.raises(TuteeError, match=cause):
            robot.activities.markers.calibrate(0.05, chessboard=wrong)


def test_two_markers_on_one_object_are_one_track(tmp_path):
    stage = Stage({"flakes": (0, 0), "milk": (0.09, 0), "cup": (-0.2, 0)}).rest().hide("flakes").hide("milk")
    names = {0: "box", 1: "box", 4: "cup"}
    with Tutee() as robot:
        assert robot.actions.segment(Demonstration.from_video(table.film(tmp_path / "a.mp4", stage, 10), names)) == []


def test_real_photos(robot, data):
    folder, markers = data / "activities" / "markers", robot.activities.markers
    for name, expected in json.loads((folder / "aruco_ubiquity" / "expected.json").read_text())["corners"].items():
        found = {str(marker.id): marker.corners for marker in markers.find(folder / "aruco_ubiquity" / name)}
        assert found.keys() == expected.keys()
        assert all(np.abs(found[id] - corners).max() < 1.5 for id, corners in expected.items())
    markers.calibrate(0.065, intrinsics=(329.87, 332.95, 528, 396), size=(1056, 792))
    for angle in (-60, -30, 20, 50):
        (marker,) = markers.find(folder / "duckietown" / f"test_image_rotation_{angle}.jpg")
        assert np.degrees(np.arctan2(abs(marker.facing[0]), -marker.facing[2])) == pytest.approx(abs(angle), abs=6)
