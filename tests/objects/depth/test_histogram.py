"""The Point Feature Histogram."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from tests.objects.depth.scenes import Box, Cylinder, render
from tutee.arrays import Floats
from tutee.objects.depth import cloud, pfh


def points_of(solid: Box | Cylinder, seed: int = 0) -> Floats:
    frame = render([solid], [], size=(320, 240), seed=seed)
    return cloud(frame.depth, frame.intrinsics, frame.masks[0])


def test_a_plane_fills_the_middle_bin() -> None:
    plane = np.column_stack([np.random.default_rng(0).uniform(-0.1, 0.1, (500, 2)), np.ones(500)])
    assert pfh(plane).reshape(5, 5, 5)[2, 2, 2] == pytest.approx(1)


def test_a_shape_is_nearest_to_another_view_of_itself() -> None:
    taught, seen = (
        np.array(
            [
                pfh(points_of(solid, seed), seed)
                for solid in (Box(at, turn=turn), Cylinder(at), Cylinder(at, hollow=True))
            ]
        )
        for seed, at, turn in ((0, (0, 0, 0), 30), (1, (0.05, 0.05, 0), 40))
    )
    assert np.abs(seen[:, None] - taught).sum(axis=2).argmin(axis=1).tolist() == [0, 1, 2]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(seed=st.integers(0, 1000), scale=st.floats(0.5, 3))
def test_it_sums_to_one_and_ignores_turns_about_the_camera_and_scale(seed: int, scale: float) -> None:
    points = points_of(Box((0, 0, 0), turn=30))
    histogram = pfh(points, seed)
    turned = Rotation.from_rotvec(np.random.default_rng(seed).normal(size=3)).apply(points)
    assert histogram.sum() == pytest.approx(1)
    np.testing.assert_allclose(pfh(scale * turned, seed), histogram, atol=0.005)


@pytest.mark.parametrize("points", [np.zeros((0, 3)), np.eye(3), np.ones((100, 3)), np.full((100, 3), np.nan)])
def test_too_few_distinct_points_give_zeros(points: Floats) -> None:
    assert np.array_equal(pfh(points), np.zeros(125))
