import cv2
import numpy as np
import pytest

from benchmarks.objects.held import holding, raised_hand
from examples.draw_people import person, scene
from examples.draw_photos import package, photo
from tutee import View
from tutee.body.tracker import figure_in
from tutee.objects import locating
from tutee.recordings import video


def showing(number, seed, arms=(100, 10)):
    """A person who holds that package in the higher hand, and its mask."""
    picture, hands, metre = scene(*arms, seed)
    hand = hands[int(np.argmax(arms))], metre, (200, 150, 125)
    return holding(picture, hand, package(number), np.random.default_rng(seed))


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def with_depth(picture, mask, distance=2.7):
    """The person at that distance before a wall, and the thing a little nearer."""
    depth = np.where(figure_in(picture).silhouette(*mask.shape), distance, distance + 1)
    return View(picture, np.where(mask, distance - 0.05, depth))


@pytest.mark.parametrize("arms", [(100, 10), (10, 135), (120, 90)])
def test_the_object_is_cut_out_at_the_hand(arms):
    picture, mask = showing(1, 0, arms)
    region = locating.shown(View(picture)).region
    assert overlap(region.mask, mask) > 0.6
    assert region.as_dict()["arm"] == "outstretched"


def test_with_depth_it_is_whole_and_measured():
    picture, mask = showing(1, 0)
    region = locating.shown(with_depth(picture, mask)).region
    assert overlap(region.mask, mask) > 0.75
    assert region.position[2] == pytest.approx(2.65, abs=0.03)
    assert region.arm == "outstretched"


def test_what_is_learned_is_the_object_and_not_who_held_it(robot):
    for number in range(3):
        robot.objects.teach(f"thing {number}", [showing(number, number, (arm, 10))[0] for arm in (80, 120)])
    for number in range(3):
        assert robot.objects.recognize(showing(number, (number + 1) % 3)[0]).best == f"thing {number}"


@pytest.mark.parametrize("arms", [(10, 10), (100, 10)])
@pytest.mark.parametrize("depth", [False, True])
def test_empty_hands_show_nothing_in_a_stream(robot, arms, depth):
    picture = person(*arms)
    frame = with_depth(picture, np.zeros(picture.shape[:2], bool)) if depth else picture
    assert robot.objects.observe(frame).message == "I can see you, but no object in your hand."
    assert robot.objects.recognize(frame).region.arm is None


def test_a_stream_follows_the_hand(robot):
    for arm in (80, 90, 100):
        picture, mask = showing(1, 0, (arm, 10))
        assert overlap(robot.objects.observe(picture).region.mask, mask) > 0.6


def test_a_mask_comes_first():
    picture, mask = showing(1, 0)
    assert np.array_equal(locating.shown(View(picture, mask=mask[::-1])).region.mask, mask[::-1])


@pytest.mark.parametrize("depth", [False, True])
def test_a_person_printed_on_a_package_is_part_of_it(robot, depth):
    picture, front = np.full((480, 640, 3), 70, np.uint8), np.s_[50:430, 170:470]
    picture[front] = cv2.resize(package(2), (300, 380))
    picture[120:400, 180:460] = cv2.resize(showing(1, 0, (150, 10))[0][:, 80:560], (280, 280))
    mask = np.zeros((480, 640), bool)
    mask[front] = True
    assert figure_in(picture, zoom=False).arm
    region = robot.objects.observe(View(picture, np.where(mask, 0.4, 2.0) if depth else None)).region
    assert overlap(region.mask, mask) > 0.7
    assert region.arm is None


def test_with_nobody_in_view_there_is_no_arm():
    assert locating.shown(View(photo(0, 0)[0])).region.arm is None


def test_a_package_pasted_at_a_real_hand(data):
    frames = (frame for _, frame in video.sampled(data / "poses/people_videos/asl_gestures/milk.mkv", 4, 12))
    hands = [(frame, hand) for frame in frames if (hand := raised_hand(frame))]
    scenes = [holding(*hand, package(1), np.random.default_rng(0)) for hand in hands]
    regions = [(locating.shown(View(picture)).region, mask) for picture, mask in scenes]
    assert np.median([overlap(region.mask, mask) for region, mask in regions]) > 0.6
    assert regions[len(regions) // 2][0].arm == "folded"


def test_a_large_package_that_is_held_by_its_end():
    picture, ((x, y), _), metre = scene(100, 12, 4)
    left, bottom, side = round(x - 0.1 * metre), round(y), round(0.2 * metre)
    mask = np.zeros(picture.shape[:2], bool)
    mask[bottom - 2 * side : bottom, left : left + side] = True
    picture[mask] = cv2.resize(package(0), (side, 2 * side)).reshape(-1, 3)
    assert overlap(locating.shown(View(picture)).region.mask, mask) > 0.6
