import numpy as np
import pytest

from tutee import TuteeError, View

RGB = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
METRE = np.ones((48, 64))


def test_bgr_is_turned_round():
    assert np.array_equal(View.from_bgr(RGB[..., ::-1]).rgb, RGB)


def test_depth_in_either_unit_and_with_holes():
    holed = METRE.copy()
    holed[0, :3] = np.nan, np.inf, -1
    assert np.allclose(View(RGB, (METRE * 1000).astype(np.uint16)).depth, METRE)
    assert View(RGB, holed).depth[0, :4].tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ({"depth": METRE * 1000}, "give millimetres as uint16"),
        ({"depth": METRE.astype(np.uint16)}, "integer depth is millimetres"),
        ({"depth": METRE.astype(np.uint8)}, "8-bit"),
        ({"depth": METRE[:9]}, "like the picture"),
        ({"mask": METRE.T}, "like the picture"),
        ({"intrinsics": (0, 1, 2, 3)}, "intrinsics"),
        ({"intrinsics": np.eye(3)}, "intrinsics"),
    ],
)
def test_layers_that_would_be_misread_are_refused(layers, cause):
    with pytest.raises(TuteeError, match=cause):
        View(RGB, **layers)


def test_an_empty_mask_shows_nothing(robot):
    assert robot.objects.recognize(View(RGB, mask=0 * METRE)).reason == "nothing-seen"
