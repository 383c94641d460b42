"""A thing in the hand of a person who is in view: drawn people, and renders that the segmenter was not fitted to."""

import contextlib
import io

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks.objects import held
from benchmarks.objects.held import holding, raised_hand
from examples.draw_people import scene
from examples.draw_photos import package, photo
from tutee import TuteeError, View
from tutee.body.tracker import figure_in
from tutee.errors import NothingSeenError
from tutee.objects.cutout import GREY
from tutee.objects.shown import Locator
from tutee.pretrained.synthetic.canvas import Part
from tutee.pretrained.synthetic.scenes import render
from tutee.recordings import video


def showing(number, seed=0, arms=(120, 10)):
    """A person from the hips up, who holds that package (or nothing) in the higher hand; and its mask."""
    picture, hands, metre = scene(*arms, seed)
    picture = cv2.resize(picture[20:290, 140:500], (640, 480))
    if number is None:
        return picture, np.zeros((480, 640), bool)
    hand = (hands[int(np.argmax(arms))] - (140, 20)) * 16 / 9, 1.3 * metre * 16 / 9, (200, 150, 125)
    return holding(picture, hand, package(number), np.random.default_rng(seed))


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def with_depth(picture, mask, distance=1.5):
    """The person at that distance before a wall, and the thing a little nearer."""
    depth = np.where(figure_in(picture).silhouette(*mask.shape), distance, distance + 1)
    return View(picture, np.where(mask, distance - 0.05, depth))


@pytest.mark.parametrize("arms", [(120, 10), (10, 135), (135, 90)])
def test_the_object_is_cut_out_at_the_hand(arms):
    picture, mask = showing(1, 0, arms)
    region = Locator().shown(View(picture)).region
    assert overlap(region.mask, mask) > 0.6
    assert region.as_dict()["arm"] == "outstretched"


def test_with_depth_it_is_whole_and_measured():
    picture, mask = showing(1, 0)
    region = Locator().shown(with_depth(picture, mask)).region
    assert overlap(region.mask, mask) > 0.75
    assert region.position[2] == pytest.approx(1.45, abs=0.03)
    assert region.arm == "outstretched"


def test_what_is_learned_is_the_object_and_not_who_held_it(robot):
    for number in range(3):
        robot.objects.teach(f"thing {number}", [showing(number, number, (arm, 10))[0] for arm in (125, 145)])
    for number in range(3):
        assert robot.objects.recognize(showing(number, (number + 1) % 3)[0]).best == f"thing {number}"


@pytest.mark.parametrize("arms", [(10, 10), (130, 10)])
@pytest.mark.parametrize("depth", [False, True])
def test_empty_hands_show_nothing(robot, arms, depth):
    picture, _ = showing(None, 0, arms)
    frame = with_depth(picture, np.zeros(picture.shape[:2], bool)) if depth else picture
    assert robot.objects.observe(frame).message.startswith("I can see you, but no object in your hand. Hold it closer")
    assert robot.objects.recognize(frame).reason == "nothing-seen"


def test_a_stream_follows_the_hand(robot):
    for arm in (120, 135, 150):
        picture, mask = showing(1, 0, (arm, 10))
        assert overlap(robot.objects.observe(picture).region.mask, mask) > 0.6


def test_a_mask_comes_first():
    picture, mask = showing(1, 0)
    assert np.array_equal(Locator().shown(View(picture, mask=mask[::-1])).region.mask, mask[::-1])


def test_a_photo_of_someone_alone_is_refused_and_nothing_is_stored(robot):
    with pytest.raises(TuteeError, match="no object in your hand"):
        robot.objects.teach("me", showing(None)[0])
    assert robot.objects.labels() == {}


def test_with_a_person_in_view_nothing_round_the_thing_is_stored(robot):
    picture, _ = showing(1)
    (stored,) = robot.objects.teach("box", picture)
    with robot.memory.read() as catalogue:
        parts = catalogue.example(stored).parts
    rgb, mask = (np.asarray(Image.open(io.BytesIO(parts[name]))) for name in ("rgb.jpg", "mask.png"))
    outside = cv2.erode((mask == 0).view(np.uint8), np.ones((7, 7))) > 0
    assert outside.sum() > 200
    assert np.abs(rgb[outside].astype(int) - GREY).max() < 12


def test_rendered_heads_are_never_in_a_region(robot):
    renders = [render(seed) for seed in range(10_000, 10_060)]
    regions = [robot.objects.stream().observe(picture).region for picture, _ in renders]
    seen = [(parts, region.mask) for (_, parts), region in zip(renders, regions, strict=True) if region]
    assert len(seen) > 15
    assert np.mean([(parts[mask] == Part.HEAD).mean() for parts, mask in seen]) < 0.03
    assert np.mean([(parts[mask] == Part.THING).mean() for parts, mask in seen]) > 0.6


def test_with_nobody_in_view_there_is_no_arm():
    assert Locator().shown(View(photo(0, 0)[0])).region.arm is None


def test_a_package_pasted_at_a_real_hand(data):
    frames = (frame for _, frame in video.sampled(data / "poses/people_videos/asl_gestures/milk.mkv", 4, 12))
    hands = [(frame, hand) for frame in frames if (hand := raised_hand(frame))]
    scenes = [holding(*hand, package(1), np.random.default_rng(0)) for hand in hands]
    regions = [(Locator().shown(View(picture)).region, mask) for picture, mask in scenes]
    assert np.median([overlap(region.mask, mask) for region, mask in regions]) > 0.6
    assert regions[len(regions) // 2][0].arm == "folded"


def test_a_small_package_across_a_room(robot, data):
    scenes = held.scenes(
        held.far_frames(data)[0][::4], [(None, package(n)) for n in range(12)], np.random.default_rng(0)
    )
    regions = [(robot.objects.recognize(picture).region, mask) for _, picture, mask in scenes]
    assert np.mean([bool(region) and overlap(region.mask, mask) > 0.4 for region, mask in regions]) >= 0.5


@settings(max_examples=15)
@given(st.integers(8, 900), st.integers(8, 900), st.booleans())
def test_a_region_lies_in_a_picture_of_any_shape(width, height, live):
    picture = cv2.resize(showing(1)[0], (width, height))
    with contextlib.suppress(NothingSeenError):
        region = Locator(live=live).shown(View(picture)).region
        x1, y1, x2, y2 = region.box
        assert (0 <= x1 < x2 <= width, 0 <= y1 < y2 <= height, region.mask.shape) == (True, True, (height, width))
