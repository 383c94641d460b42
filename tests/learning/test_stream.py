import pytest

from tests.toy import at


@pytest.fixture
def two(points):
    points.teach("a", at(0, 0))
    points.teach("b", at(3, 0))
    return points


def test_one_odd_frame_is_outvoted_and_a_lasting_change_wins(two):
    frames = [at(0, 0)] * 10 + [at(3, 0)] + [at(0, 0)] * 9 + [at(3, 0)] * 12
    labels = [two.observe(frame, time=i / 10).label for i, frame in enumerate(frames)]
    assert set(labels[:20]) == {"a"}
    assert labels[-1] == "b"


def test_streams_are_apart_and_can_be_reset(two):
    other = two.stream()
    for i in range(5):
        two.observe(at(0, 0), time=i / 10)
        assert other.observe(at(3, 0), time=i / 10).label == "b"
    other.reset()
    assert other.observe(at(0, 0), time=0.5).label == "a"


def test_a_forgotten_label_gets_no_more_votes(two):
    for i in range(5):
        two.observe(at(0, 0), time=i / 10)
    two.forget("a")
    assert two.observe(at(0, 0), time=0.5).best == "b"
