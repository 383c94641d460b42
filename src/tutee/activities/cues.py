"""What each moment looks like, in numbers that do not depend on which hand works or on where things stand."""

from typing import NamedTuple

import numpy as np

from tutee.activities.handling import PER_GROWTH
from tutee.activities.motion import Motion, blurred, length, shifted
from tutee.arrays import Floats, Ints

LAGS = (0, -20, -10, -5, -2, 2, 5, 10, 20)
"""Moments before and after, with which each is compared."""
NOW, BEFORE, AFTER, SOON = 0, LAGS.index(-2), LAGS.index(2), [LAGS.index(lag) for lag in (-5, -2, 2, 5)]
BLUR = 4.0
"""Moments over which it is judged who is working and on what."""
FAR = 12.0
"""Units: the distance to what is not there."""
BASIC, LIVELY, MOVEMENT = slice(0, 8), slice(5, 8), slice(8, 40)
"""The cues on which the published method works; those that are 0 at rest; and those of the movement alone."""


class Cues(NamedTuple):
    values: Floats
    """(moments, cues), each a signed square root, so that large movements do not drown small ones."""
    roles: Ints
    """(moments, 3): the object that is handled, the one nearest to that, and the one nearest to the hand; or -1."""


class _Role(NamedTuple):
    """One object for each moment, with its past and future as seen from then: arrays are (moments, lags, ...)."""

    who: Ints
    places: Floats
    sizes: Floats
    seen: Floats
    travel: Floats


def cues_of(motion: Motion) -> Cues:
    thing, target, touched, hand, other, head = _cast(motion)
    way, grown = (values[:, AFTER] - values[:, BEFORE] for values in (thing.places, np.log(thing.sizes)))
    offset = (hand.places - thing.places)[:, NOW] * (hand.who >= 0)[:, None]
    leads = (way * offset).sum(axis=1) / (1 + length(offset) ** 2)
    visible = motion.seen[:, motion.things].sum(axis=1, dtype=float)
    appearing, hand_way = shifted(visible, 4) - shifted(visible, -4), hand.places[:, AFTER] - hand.places[:, BEFORE]
    main = np.where((length(hand_way) > 2 * length(way))[:, None], hand_way, way)
    basic = [np.abs(main[:, 0]), main[:, 1], main[:, 2], PER_GROWTH * grown.mean(axis=1), leads, appearing]
    basic += [length(way), length(hand_way)]
    pairs = (hand, thing), (hand, touched), (hand, head), (thing, head), (thing, target), (hand, other), (other, thing)
    groups = [*basic, _movement(thing), _movement(hand), way[:, 0], hand_way[:, 0], thing.who == touched.who]
    groups += [*map(_course, (thing, hand, other, head, touched)), *(_pair(*two) for two in pairs)]
    values = np.column_stack([*groups, *map(_shape, (thing, touched, target, hand))])
    return Cues(np.sign(values) * np.sqrt(np.abs(values)), np.column_stack([thing.who, target.who, touched.who]))


def _cast(motion: Motion) -> tuple[_Role, ...]:
    """The handled object, what is nearest to it and to the hand, the working hand, the other one, and the head."""
    objects, moments = np.arange(len(motion.names)), np.arange(len(motion.times))
    speeds = length(shifted(motion.places, 1) - shifted(motion.places, -1)) / 2
    around = (moments[:, None] + LAGS).clip(0, len(moments) - 1)
    with_nobody = [
        np.concatenate([array, np.full((len(moments), 1, *array.shape[2:]), fill)], axis=1)
        for array, fill in ((motion.places, 0), (motion.sizes, 1), (motion.seen, 0.0), (speeds.cumsum(axis=0), 0))
    ]

    def role(among: Ints, merit: Floats, but: _Role | None = None) -> _Role:
        best = np.full(len(moments), -1)
        if len(among) > (but is not None and but.who[0] in among):
            best = among[np.where(among == (but.who[:, None] if but else -1), -np.inf, merit[:, among]).argmax(axis=1)]
        return _Role(best, *(array[around, best[:, None]] for array in with_nobody))

    def nearness(to: _Role) -> Floats:
        """What is out of view counts as farther."""
        offsets = np.abs(motion.places - to.places[:, [NOW]])
        apart = length((offsets - motion.sizes[..., [0, 0, 1]] / 2).clip(0)) + 0.3 * length(offsets) + ~motion.seen
        return -blurred(apart, 1.5) * (to.who >= 0)[:, None]

    busy = blurred(speeds * motion.seen, BLUR) + blurred(speeds * motion.seen, 4 * BLUR) / 2
    thing = role(motion.things, busy)
    effort = 0.02 + (busy * (objects == thing.who[:, None])).sum(axis=1, keepdims=True)
    hand = role(motion.hands, busy + np.exp(nearness(thing)) * effort + 0.02 * motion.seen)
    target, touched = role(motion.things, nearness(thing), thing), role(motion.things, nearness(hand))
    touched = touched if len(motion.hands) else thing
    return thing, target, touched, hand, role(motion.hands, busy, hand), role(motion.heads, motion.seen * 1.0)


def _movement(one: _Role) -> Floats:
    """Across, away and up; how round its path is; and how much of its travel leads nowhere."""
    moves = one.places[:, SOON] - one.places[:, [NOW]]
    round_ = np.sqrt(length(np.cross(moves[:, [0, 1]], moves[:, [3, 2]])))
    wasted = (np.abs(one.travel[:, SOON] - one.travel[:, [NOW]]) - length(moves)).clip(0)[:, [0, 3]]
    return np.column_stack([np.abs(moves[..., 0]), moves[..., 1], moves[..., 2], round_, wasted])


def _course(one: _Role) -> Floats:
    """How far it is from where it was and will be, how much higher, how far it travels, and whether it is seen."""
    moves = one.places[:, 1:] - one.places[:, :1]
    travel = np.abs(one.travel[:, [2, 3, 6, 7]] - one.travel[:, :1])
    return np.column_stack([length(moves), moves[..., 2], travel, one.seen[:, [0, 2, 7]]])


def _pair(one: _Role, other: _Role) -> Floats:
    """How far apart they are, and how that changes."""
    offsets, there = one.places - other.places, ((one.who >= 0) & (other.who >= 0))[:, None]
    apart = length(offsets)
    gap = length((np.abs(offsets[:, NOW]) - (one.sizes[:, NOW] + other.sizes[:, NOW])[:, [0, 0, 1]] / 2).clip(0))
    now = np.where(there, np.column_stack([apart[:, NOW], gap, length(offsets[:, NOW, :2])]).clip(max=FAR), FAR)
    slip = length(offsets[:, [3, 6]] - offsets[:, :1])
    return np.column_stack([now, there * np.column_stack([offsets[:, NOW, 2], apart[:, 1:] - apart[:, :1], slip])])


def _shape(one: _Role) -> Floats:
    """Its size, and how that changes, as when a door opens or a bottle tips."""
    logs = np.log(one.sizes)
    return np.column_stack([logs[:, NOW], (logs[:, [1, 2, 3, 6, 7, 8]] - logs[:, :1]).reshape(len(logs), -1)])
