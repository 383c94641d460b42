"""Finding every object in simulated frames."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.objects.depth.scenes import FLOOR, TABLE, WALL, Box, Cylinder, Frame, held, overlap, render, scattered
from tutee.objects.depth import shown, things

SMALL = (320, 240)
PAIR: list[Box | Cylinder] = [Box((-0.12, 0, 0), turn=25), Cylinder((0.12, 0, 0))]


def assert_finds_all(frame: Frame, least: float = 0.75) -> None:
    found = things(*frame[:3])
    assert len(found) == len(frame.masks)
    for truth in frame.masks:
        assert max(overlap(mask, truth) for mask in found) > least


@pytest.mark.parametrize(
    "objects",
    [
        pytest.param(PAIR, id="apart"),
        pytest.param([Box((-0.06, 0, 0)), Cylinder((0.04, 0, 0))], id="touching"),
        pytest.param([Box((0, 0, 0), (0.25, 0.18, 0.06)), Box((0, 0, 0.06), turn=30)], id="stacked"),
        pytest.param([Box((0, 0, 0), (0.05, 0.05, 0.15)), Box((0, 0, 0.15), (0.2, 0.12, 0.04))], id="overhanging"),
        pytest.param([Box((0, 0.06, 0), (0.3, 0.05, 0.08)), Cylinder((0, -0.05, 0), height=0.25)], id="split in two"),
        pytest.param([Box((-0.08, 0, 0)), Box((0.08, 0, 0))], id="twins in a row"),
        pytest.param([Cylinder((-0.12, 0, 0), hollow=True), Cylinder((0.1, 0, 0), 0.1, 0.06, hollow=True)], id="cups"),
        pytest.param(
            [Cylinder((0, 0, 0), 0.12, 0.04, hollow=True), Box((0, 0, 0), (0.06, 0.06, 0.08))], id="in a dish"
        ),
    ],
)
def test_each_object_gets_one_mask(objects: list[Box | Cylinder]) -> None:
    assert_finds_all(render(objects, size=SMALL))


def test_a_bottle_keeps_its_neck() -> None:
    frame = render([Cylinder((0, 0, 0), height=0.2), Cylinder((0, 0, 0.2), 0.016, 0.05)], size=SMALL)
    (bottle,) = things(*frame[:3])
    assert bottle[frame.masks[1]].mean() > 0.7


@pytest.mark.parametrize("size", [(160, 120), (640, 480), (847, 481), (1920, 1080)])
def test_any_resolution(size: tuple[int, int]) -> None:
    assert_finds_all(render(PAIR, [TABLE], size=size))


@pytest.mark.parametrize("pitch", [10, 30, 60, 75, 90])
def test_any_view_from_above(pitch: float) -> None:
    assert_finds_all(render(PAIR, pitch=pitch, size=SMALL), least=0.65)


def test_a_noisy_sensor() -> None:
    assert_finds_all(render(PAIR, noise=0.005, size=SMALL))


def test_furniture_and_a_wall_against_the_table_are_not_things() -> None:
    stool = Box((0.85, 0.1, -0.75), (0.3, 0.3, 0.9))
    assert_finds_all(render(PAIR, [TABLE, FLOOR, Box((0, 0.45, -0.8), (8, 0.1, 4)), stool], distance=1.3, size=SMALL))


def test_a_small_table_is_preferred_to_a_large_floor() -> None:
    assert_finds_all(render(PAIR, [Box((0, 0, -0.03), (0.5, 0.4, 0.03)), FLOOR], distance=1.1, size=SMALL))


def test_things_on_the_floor() -> None:
    assert_finds_all(render(PAIR, [Box((0, 0, -0.05), (8, 8, 0.05)), WALL], distance=1.2, size=SMALL))


def test_without_a_support_things_stand_clear_of_the_background() -> None:
    assert_finds_all(render(PAIR, [WALL], pitch=0, size=SMALL))


def test_a_held_thing_comes_first_and_the_arm_is_no_thing() -> None:
    frame = held(on_table=[Cylinder((-0.25, 0.1, 0))], size=SMALL)
    assert_finds_all(frame)
    assert overlap(things(*frame[:3])[0], frame.masks[0]) > 0.75


@pytest.mark.parametrize(
    ("scenery", "pitch"),
    [([TABLE, FLOOR, WALL], 40), ([TABLE, FLOOR, Box((0, 0.7, -0.75), (0.3, 0.05, 1.0))], 25), ([WALL], 0)],
    ids=["table", "chair beyond the table", "wall"],
)
def test_an_empty_scene_has_nothing(scenery: list[Box], pitch: float) -> None:
    frame = render([], scenery, pitch=pitch, size=SMALL)
    assert things(*frame[:3]) == []
    assert shown(*frame[:3]) is None


@pytest.mark.parametrize("value", [0, np.nan, np.inf, -1, 1])
def test_a_blank_depth_image_has_nothing(value: float) -> None:
    blank = np.zeros((480, 640, 3), np.uint8), np.full((480, 640), value, np.float32), (525, 525, 319.5, 239.5)
    assert things(*blank) == []
    assert shown(*blank) is None


@settings(max_examples=10, deadline=None, derandomize=True)
@given(count=st.integers(1, 5), seed=st.integers(0, 1000))
def test_masks_are_repeatable_disjoint_and_on_objects(count: int, seed: int) -> None:
    frame = render(scattered(count, seed), distance=1.0, size=SMALL, seed=seed)
    found = things(*frame[:3])
    assert np.array_equal(found, things(*frame[:3]))
    assert np.sum(found, axis=0).max() == 1
    assert overlap(np.any(found, axis=0), np.any(frame.masks, axis=0)) > 0.7


@settings(max_examples=25, deadline=None, derandomize=True)
@given(seed=st.integers(0, 1000), lost=st.floats(0, 1), jitter=st.floats(0, 0.2))
def test_a_ruined_frame_still_gives_valid_masks(seed: int, lost: float, jitter: float) -> None:
    rgb, depth, intrinsics, _ = render(PAIR, size=(160, 120))
    random = np.random.default_rng(seed)
    depth += random.normal(0, jitter, depth.shape)
    depth[random.random(depth.shape) < lost] = np.nan
    for mask in things(rgb, depth, intrinsics):
        assert mask.shape == depth.shape
        assert mask.any()
