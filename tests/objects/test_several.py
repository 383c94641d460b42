import numpy as np
import pytest

from tests.objects.depth.scenes import BLUE, GREEN, RED, TABLE, WOOD, Box, Cylinder, Frame, Solid, overlap, render
from tutee.arrays import Mask, Pixels
from tutee.objects.regions import split
from tutee.objects.several import several
from tutee.recordings.pictures import resized

THINGS: list[Solid] = [
    Box((-0.22, 0, 0), (0.16, 0.08, 0.2), RED, turn=25),
    Cylinder((0.02, -0.08, 0), 0.04, 0.1, BLUE),
    Box((0.24, 0.05, 0), (0.1, 0.06, 0.1), GREEN, turn=-30),
]


@pytest.fixture(scope="module")
def scene() -> Frame:
    return render(THINGS)


def assert_finds(rgb: Pixels, truth: list[Mask]) -> None:
    found = several(rgb)
    assert len(found) == len(truth)
    assert all(max(overlap(mask, wanted) for mask in found) > 0.6 for wanted in truth)


def test_separate_things_come_out_separately(scene: Frame) -> None:
    assert_finds(scene.rgb, scene.masks)


def test_the_largest_comes_first(scene: Frame) -> None:
    assert overlap(several(scene.rgb)[0], scene.masks[0]) > 0.6


def test_the_same_picture_gives_the_same_masks(scene: Frame) -> None:
    assert np.array_equal(several(scene.rgb), several(scene.rgb))


def test_a_textured_surface_is_not_an_object(scene: Frame) -> None:
    grain = resized(np.random.default_rng(0).normal(0, 18, (160, 8)), 640, 480)
    wood = (grain[..., None] + WOOD).clip(0, 255).astype(np.uint8)
    assert several(wood) == []
    assert_finds(np.where(np.any(scene.masks, axis=0)[..., None], scene.rgb, wood), scene.masks)


def test_one_large_thing_gives_one_mask() -> None:
    frame = render([Box((0, 0, 0), turn=25)], distance=0.35)
    assert_finds(frame.rgb, frame.masks)


@pytest.mark.parametrize(("width", "height"), [(64, 64), (2560, 1920), (360, 640), (1200, 300)])
def test_masks_have_the_size_of_the_picture_and_do_not_overlap(scene: Frame, width: int, height: int) -> None:
    found = several(resized(scene.rgb, width, height))
    assert found
    assert all(mask.shape == (height, width) and mask.dtype == bool for mask in found)
    assert np.sum(found, axis=0).max() == 1


@pytest.mark.parametrize("shape", [(480, 640), (8, 8), (64, 2560), (2560, 64)])
def test_blank_pictures_and_noise_hold_nothing(shape: tuple[int, int]) -> None:
    for level in (0, 128, 255):
        assert several(np.full((*shape, 3), level, np.uint8)) == []
    assert several(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


def test_an_empty_table_holds_nothing() -> None:
    assert several(render([]).rgb) == []
    assert several(render([], [TABLE], pitch=80).rgb) == []


def test_the_limit_keeps_the_most_prominent(scene: Frame, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("tutee.objects.several.MOST_OBJECTS", 1)
    assert_finds(scene.rgb, scene.masks[:1])


def test_a_blob_is_cut_only_where_its_patches_change() -> None:
    blob, right = np.ones((6, 10), bool), np.indices((6, 10))[1] >= 4
    assert len(split(np.eye(2)[blob.astype(int)], blob, 0.02)) == 1
    parts = split(np.eye(2)[right.astype(int)], blob, 0.02)
    assert sorted(overlap(part, right) for part in parts) == [0, 1]
