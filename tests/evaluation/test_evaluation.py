import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.toy import Points, around
from tutee import Tutee
from tutee.evaluation import Sample, Split, by_teachers, draw_takes, learning_curve, leave_one_out, metrics, trial

SAMPLES = [
    Sample(str(x), point, f"t{teacher}", (x, teacher))
    for x in (0, 5, 10)
    for teacher in range(4)
    for point in around((x, 0), 3, seed=teacher)
]


@given(st.integers(1, 3), st.integers(0, 999))
def test_no_take_or_teacher_is_on_both_sides(count, seed):
    for splits, by in (
        ([draw_takes(SAMPLES, count, seed), *leave_one_out(SAMPLES, "take")], "take"),
        ([by_teachers(SAMPLES, count, seed), *leave_one_out(SAMPLES, "teacher")], "teacher"),
    ):
        assert len(splits[0].teach) == 9 * count
        for teach, test in splits:
            assert len(teach) + len(test) == len(SAMPLES)
            assert not {getattr(s, by) for s in teach} & {getattr(s, by) for s in test}


def test_a_curve_and_unknown_labels(points):
    with Tutee() as a, Tutee() as b:
        robots = iter([a, b])
        curve = learning_curve(
            lambda: next(robots).add(Points()), lambda n, seed: by_teachers(SAMPLES, n, seed), [1, 2], 1
        )
    assert {size: outcomes[0].macro_f1 for size, outcomes in curve.items()} == {1: 1, 2: 1}
    outcome = trial(points, Split(SAMPLES[:3] + SAMPLES[12:15], SAMPLES))
    assert (outcome.accuracy, outcome.unknown_auroc, outcome.named(known=False)) == (1, 1, 0)
    assert len({entry.take for entry in points.examples()}) == 2


def test_metrics_against_sums_done_by_hand():
    assert metrics.macro_f1(list("aabb"), ["a", "b", "b", None]) == pytest.approx((2 / 3 + 1 / 2) / 2)
    assert metrics.auroc([1, 1, 0, 0], [3, 1, 1, 0]) == 3.5 / 4
    assert metrics.calibration_error([1, 0, 1, 1], [0.95, 0.95, 0.55, 1.0]) == pytest.approx((0.9 + 0.45) / 4)
    assert metrics.interval([1, 3]) == pytest.approx((2, 12.706), abs=1e-3)
    assert metrics.box_overlaps([[0, 0, 2, 2]], [[1, 0, 3, 2], [5, 5, 6, 6]]).tolist() == [[1 / 3, 0]]


def test_boxes_are_matched_one_to_one():
    assert metrics.pairs(np.array([[0.9, 0.6], [0.8, 0.1], [0.7, 0.4]])) == [(0, 1), (1, 0)]
    assert metrics.pairs(metrics.box_overlaps([], [[0, 0, 1, 1]])) == []
