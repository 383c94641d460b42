"""Smoothing, and what begins and ends."""

import gc
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.toy import Points, at, play
from tutee import Tutee, TuteeError

A, B = at(0, 0), at(3, 0)


@pytest.fixture
def two(points):
    points.teach("a", A)
    points.teach("b", B)
    return points


def events(verdicts):
    return [(event.kind, event.label) for verdict in verdicts for event in verdict.events]


@pytest.mark.parametrize("rate", [5, 15, 30])
@pytest.mark.parametrize("glitch", [B, at(90, 90), None])
def test_one_wild_frame_changes_nothing_and_a_real_change_shows_at_once(two, rate, glitch):
    verdicts = play(two, [A] * rate + [glitch] + [A] * rate + [B] * rate, rate)
    assert {verdict.label for verdict in verdicts[: 2 * rate + 1] if verdict.best} == {"a"}
    assert verdicts[2 * rate + 1 + max(2, rate // 6)].label == "b"
    assert events(verdicts) == [("began", "a"), ("ended", "a"), ("began", "b")]


def test_passing_through_a_label_triggers_nothing(two):
    two.teach("between", at(1.5, 4))
    way = [*np.linspace(A, (1.5, 4), 6), *np.linspace((1.5, 4), B, 6)[1:]]
    verdicts = play(two, [A] * 15 + way + [B] * 15)
    assert "between" not in {verdict.label for verdict in verdicts}
    assert events(verdicts) == [("began", "a"), ("ended", "a"), ("began", "b")]


def test_callbacks_hear_their_label_by_any_of_its_names(two):
    heard, everything = [], []
    two.annotate("a", aliases=["first"])
    stop = two.on("FIRST", lambda event: heard.append((event.kind, round(event.time, 1))))
    two.on(None, everything.append)
    play(two, [A] * 10 + [None] * 10 + [B] * 10, rate=10)
    stop()
    play(two, [A] * 10, rate=10, start=3)
    assert heard == [("began", 0.3), ("ended", 1.3)]
    assert len(everything) == 5


def test_streams_are_apart_and_end_on_reset_or_a_long_gap(two):
    other = two.stream()
    assert events(play(two, [A] * 9) + play(other, [B] * 9)) == [("began", "a"), ("began", "b")]
    assert [event.label for event in other.reset()] == ["b"]
    assert events(play(two, [A] * 9, start=60)) == [("ended", "a"), ("began", "a")]


def test_a_forgotten_label_ends(two):
    play(two, [A] * 15)
    two.forget("a")
    assert events(play(two, [A] * 15, start=1)) == [("ended", "a")]


@pytest.mark.parametrize("time", [float("nan"), "soon"])
def test_a_time_is_a_number(two, time):
    with pytest.raises(TuteeError, match="seconds"):
        two.observe(A, time)


@given(
    st.lists(
        st.tuples(st.sampled_from([0, 3, 9, None]), st.integers(1, 12), st.sampled_from([-1, 0, 0.1, 5])), max_size=12
    )
)
def test_events_alternate_and_a_recording_replays_alike(runs):
    def replayed():
        with Tutee() as robot:
            subject, time, told = robot.add(Points()), 0, []
            subject.teach("a", A)
            subject.teach("b", B)
            for x, count, jump in runs:
                verdicts = play(subject, [None if x is None else at(x, 0)] * count, start=time + jump)
                told, time = told + verdicts, time + jump + count / 15
            return told, events(told) + [(event.kind, event.label) for event in subject.reset()]

    verdicts, told = replayed()
    assert told == [(kind, label) for _, label in told[::2] for kind in ("began", "ended")]
    assert replayed()[0] == verdicts


def test_memory_stays_flat(two):
    random = np.random.default_rng(0)

    def run(start):
        play(two, [point for _ in range(250) for point in [random.normal(0, 12, 2)] * 9], start=start)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = run(0), run(150)
    finally:
        tracemalloc.stop()
    assert late - early < 100_000
