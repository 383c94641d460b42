"""Real recordings of people at their webcams, through streams."""

import numpy as np
import pytest

from benchmarks.objects import data as sets
from benchmarks.objects.webcam import answers, idle_pictures, taught
from tests.toy import play
from tutee import View
from tutee.objects.cutout import Cutout


@pytest.fixture(scope="module")
def split(data):
    return sets.webcam_split(data, "homemade")


@pytest.fixture(scope="module")
def objects(split):
    with taught({label: split[label] for label in ("hat", "cereal")}) as robot:
        yield robot.objects


@pytest.fixture(scope="module")
def box(data):
    return sets.frames(data / "webcam/things/tissue_box.mp4")


def labels(objects, pictures):
    return [verdict.label for verdict in answers(objects, pictures)]


def test_taught_things_are_named_and_a_third_is_not(objects, split):
    for label, expected in (("hat", "hat"), ("cereal", "cereal"), ("book", None)):
        assert labels(objects, split[label][1][::3]) == [expected] * 5


def test_a_face_and_an_empty_hand_are_nothing(objects, data):
    assert {verdict.reason for verdict in answers(objects, idle_pictures(data)[::2])} == {"nothing-seen"}


def test_a_thing_that_fills_the_frame_is_named(objects, split):
    assert labels(objects, [split["cereal"][1][0][60:400, 210:450]]) == ["cereal"]


def test_a_portrait_on_a_cover_does_not_hide_the_book(robot, split, data):
    picture, (_, face) = split["book"][0][0].copy(), sets.webcam(data, "signs/calls")["laugh"][-1]
    picture[190:350, 300:440] = face[20:180, 40:180]
    assert robot.objects.observe(picture).region.mask[70:150, 320:440].all()


def test_the_box_is_found_without_the_face_behind_it(robot, box):
    verdicts = play(robot.objects, box[96:113])
    for verdict in verdicts:
        assert verdict.region.mask[280:320, 300:360].all()
        assert not verdict.region.mask[100:190, 340:470].any()


def test_a_label_that_shows_several_things_means_their_kind(data):
    split = sets.webcam_split(data, "core50")
    with taught({label: split[label] for label in ("cup", "scissors", "glasses")}) as robot:
        assert labels(robot.objects, split["cup"][1]) == ["cup"] * 5
        assert labels(robot.objects, split["remote_control"][1]) == [None] * 4


def test_a_stream_learns_the_print_on_a_shirt(robot, data):
    verdicts = play(robot.objects, sets.frames(data / "poses/people_videos/asl_gestures/again.mkv"))
    assert np.mean([verdict.region is not None for verdict in verdicts]) < 0.3


def test_examples_that_were_stored_with_the_hand_and_room_still_teach_the_thing(robot, data):
    """Released versions often stored the whole frame."""
    split = sets.webcam_split(data, "fruit")
    for label in ("apple", "orange"):
        robot.objects.teach(
            label, [Cutout.of(View(rgb), np.ones(rgb.shape[:2], np.float32)) for rgb in split[label][0]]
        )
    for label, expected in (("apple", "apple"), ("orange", "orange"), ("banana", None)):
        assert labels(robot.objects, split[label][1][::5]) == [expected] * 3
