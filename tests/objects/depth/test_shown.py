"""Choosing the object that someone means, in simulated frames."""

import pytest

from tests.objects.depth.scenes import FLOOR, WALL, Box, Cylinder, Frame, held, overlap, render
from tutee.objects.depth import shown

SMALL = (320, 240)


def assert_shows_first(frame: Frame) -> None:
    mask = shown(*frame[:3])
    assert mask is not None
    assert overlap(mask, frame.masks[0]) > 0.75


@pytest.mark.parametrize("thing", [None, Cylinder((-0.1, -0.2, 0.25)), Box((0.1, 0.1, 0.25), (0.2, 0.05, 0.25))])
@pytest.mark.parametrize("on_table", [None, [], [Box((-0.28, 0, 0), (0.2, 0.1, 0.25))]], ids=["wall", "table", "rival"])
def test_a_held_thing_is_cut_from_the_arm(thing: Box | Cylinder | None, on_table: list[Box] | None) -> None:
    assert_shows_first(held(thing, on_table, size=SMALL))


def test_a_held_thing_is_preferred_to_the_floor_in_view() -> None:
    person = [Box((0.1, 0.28, 0), (0.06, 0.5, 0.06)), Box((0.1, 0.62, -0.75), (0.42, 0.22, 1.4))]
    assert_shows_first(render([Box((0.05, 0, 0))], [*person, FLOOR, WALL], pitch=20, size=SMALL))


@pytest.mark.parametrize("arm", [0.15, 0.4])
def test_a_thing_held_before_a_chest_that_fills_the_view(arm: float) -> None:
    person = [Box((0.06, 0.03 + arm / 2, 0), (0.06, arm, 0.06)), Box((0, 0.13 + arm, -0.7), (0.5, 0.2, 1.1))]
    assert_shows_first(render([Box((0, 0, 0))], person, pitch=0, distance=0.5, size=SMALL))


@pytest.mark.parametrize("wall", [0.6, 2.0])
def test_a_person_with_empty_hands_shows_nothing(wall: float) -> None:
    person: list[Box | Cylinder] = [Box((0, 0.1, -1), (0.42, 0.22, 1.0)), Cylinder((0, 0.1, 0), 0.09, 0.24)]
    frame = render([], [*person, Box((0, wall, -2), (8, 0.1, 4))], pitch=0, size=SMALL)
    assert shown(*frame[:3]) is None


@pytest.mark.parametrize(
    "objects",
    [
        pytest.param([Box((0, 0, 0)), Box((0.3, 0, 0))], id="central"),
        pytest.param([Box((0.12, -0.1, 0)), Box((-0.12, 0.2, 0))], id="near"),
        pytest.param([Box((0.12, 0, 0), (0.2, 0.08, 0.3)), Cylinder((-0.12, 0, 0), 0.03, 0.06)], id="large"),
    ],
)
def test_otherwise_the_most_prominent_thing_on_the_table(objects: list[Box | Cylinder]) -> None:
    assert_shows_first(render(objects, size=SMALL))
