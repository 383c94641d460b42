"""From pixels to points."""

import numpy as np

from tutee.objects.depth import cloud

INTRINSICS = (2.0, 4.0, 1.0, 0.5)
DEPTH = np.array([[2, 0, np.nan], [np.inf, 1, 4]], np.float32)


def test_readings_become_points_with_x_right_and_y_down() -> None:
    np.testing.assert_allclose(cloud(DEPTH, INTRINSICS), [[-1, -0.25, 2], [0, 0.125, 1], [2, 0.5, 4]])


def test_a_mask_selects_points() -> None:
    np.testing.assert_allclose(cloud(DEPTH, INTRINSICS, DEPTH > 3), [[2, 0.5, 4]])
    assert cloud(DEPTH, INTRINSICS, np.zeros(DEPTH.shape, bool)).shape == (0, 3)
