"""What users of similar tools run into. Each has a test here, or one elsewhere that `ELSEWHERE` names."""

from pathlib import Path

import numpy as np
import pytest

from tests.activities import samples
from tests.touch.samples import torque
from tests.toy import Points, around, at
from tutee import Demonstration, Exploration, Tutee, TuteeError

ELSEWHERE = {
    "an unseen thing scores 100%": "learning/test_subject an_unseen_thing_is_not_certain_even_with_one_label",
    "rejection never fires": "objects/test_objects packages_are_named_and_others_are_not",
    "standing idle reads as a gesture": "poses/test_poses standing_idle_is_not_a_gesture",
    "the dial does nothing after fitting": "learning/test_asking the_dial_works_at_once",
    "it flickers live": "learning/test_stream one_wild_frame_changes_nothing_and_a_real_change_shows_at_once",
    "plain objects never match": "objects/test_objects plain_things_of_one_colour_differ_by_shape_and_size",
    "it crashes with no class, or one": "test_contract built_in",
    "closing the tab loses work": "studio/test_page an_unknown_thing_a_correction_two_tabs_a_reload_and_a_restart",
    "a failed delete erases everything": "memory/test_memory a_failed_change_leaves_everything_and_no_step",
    "trackers get mixed": "poses/test_poses trackers_can_be_mixed_in_one_memory",
    "left and right swap": "studio/test_page holding_the_button_teaches_a_pose_and_only_the_preview_is_mirrored",
    "seated people get legs": "body/test_tracker legs_out_of_view_or_behind_a_desk_are_not_invented",
    "hidden joints score 0.99": "poses/test_poses hidden_arms_get_no_guess",
    "a second person steals the lesson": "body/test_tracker a_passer_by_does_not_take_over",
    "nothing says why no joints were found": "body/test_tracker it_says_why_nobody_is_seen",
    "phone photos arrive sideways": "recordings/test_pictures every_form_gives_the_same_picture",
    "48 kHz meets a 16 kHz model": "talk/test_speech any_rate_chunk_and_form_is_heard",
    "noise and motors become phrases": "talk/test_speech noise_is_not_speech_and_speech_is_heard_through_it",
    "it hears its own voice": "talk/test_speech its_own_voice_is_not_heard_and_the_answer_is",
    "own audio files cannot be used": "talk/test_speech_sources common_files_are_heard",
    "metres are read as millimetres": "recordings/test_messages depth_keeps_its_unit",
    "a best-effort camera gives nothing": "ros/on_camera a_camera_stops_and_returns_best_effort_and_compressed",
    "cv_bridge breaks": "ros/on_camera a_whole_lesson_over_topics_with_only_the_standard_packages",
    "frames arrive as BGR": "objects/test_view bgr_is_turned_round",
}


@pytest.mark.parametrize("pitfall", ELSEWHERE)
def test_its_test_is_still_there(pitfall):
    file, name = ELSEWHERE[pitfall].split()
    assert f"def test_{name}(" in (Path(__file__).parent / f"{file}.py").read_text("utf-8")


def test_no_fixed_share_of_normal_data_is_flagged(points):
    for x in (0, 5):
        points.teach(str(x), around((x, 0), 40))
    assert {verdict.label for verdict in points.recognize_many(around((0, 0), 500, seed=1))} == {"0"}


def test_an_export_loads_predicts_alike_and_learns_more(robot, points, tmp_path):
    points.teach("mug", around((0, 0), 5))
    robot.export(tmp_path / "out.zip")
    with Tutee() as other:
        theirs = other.add(Points())
        other.import_(tmp_path / "out.zip")
        assert theirs.recognize(at(0.4, 0)) == points.recognize(at(0.4, 0))
        theirs.teach("cup", at(5, 0))
        assert [theirs.recognize(at(x, 0)).label for x in (0, 5)] == ["mug", "cup"]


def test_renaming_needs_no_retraining(points, monkeypatch):
    points.teach("mug", around((0, 0), 5))
    before = points.recognize(at(0.4, 0))
    monkeypatch.delattr(Points, "unpack")
    points.rename("mug", "cup")
    after = points.recognize(at(0.4, 0))
    assert (after.label, after.confidence) == ("cup", before.confidence)


def test_another_rate_is_resampled_and_another_sensor_refused(robot):
    def lifted(mass, seed, rate=500, joints=7):
        return Exploration({"lift": {"torque": torque("lift", mass, seed, rate)[:, :joints]}}, rates={"torque": rate})

    robot.touch.teach("light", [lifted(0.3, seed, 500) for seed in range(4)])
    robot.touch.teach("heavy", [lifted(1.5, seed, 100) for seed in range(4, 8)])
    assert [robot.touch.recognize(one).best for one in (lifted(0.3, 9, 100), lifted(1.5, 9, 500))] == ["light", "heavy"]
    with pytest.raises(TuteeError, match="lift/torque is 6 channels"):
        robot.touch.teach("light", lifted(0.3, 9, joints=6))


def test_another_cameras_scale_and_rate_give_the_same_action(robot):
    for name, clips in samples.actions().items():
        robot.actions.teach(name, clips[:3])
    for name, clips in samples.actions().items():
        rows = {thing: own[::2] for thing, own in clips[3].tracks.rows.items()}
        time, x, y, z = np.vstack(list(rows.values()))[:, :4].T
        things = [thing for thing, own in rows.items() for _ in own]
        table = {"time": time, "object": things, "x": 1000 * x, "y": 1000 * y, "z": 1000 * z}
        assert robot.actions.recognize(Demonstration.from_tracks(table)).best == name
