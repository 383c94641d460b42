"""The actions that need no teaching. They are defined by geometry alone."""

from collections.abc import Iterator

import numpy as np

from tutee.activities.handling import PERSPECTIVE, RAISED, Handling, growth, heights
from tutee.activities.motion import TICK, Motion, length, runs
from tutee.activities.steps import Step
from tutee.arrays import Floats

SIGHTS = ("hide", "reveal")
ACTIONS = (
    *SIGHTS,
    *("pour", "sip", "shake", "stack", "unstack"),
    *("lift", "place", "push", "pull", "slide"),
)
"""The most telling first: a clip in which something is lifted, poured and placed is one of pouring."""

HIDDEN, GONE = 1.5, 0.8
"""Seconds out of view that are more than a passing arm: if it comes back, and if the recording ends without it."""
TOUCHING, REACH, AT_THE_MOUTH, OVER = 0.25, 2.0, 0.3, 0.8
"""Units between two boxes: at which one rests on the other, a hand works it, it is at the head, or pours into it."""
TO_AND_FRO = 3.2
"""A path this many times its extent is shaking. There and back is 2."""
DWELL = 0.75
"""Seconds that something is held over another to pour."""
LEVEL = 0.1
"""The slope up to which a long move is still one along the table."""
PEAK = 0.3
"""The share of its rise within which something counts as at the top."""


def built_in(motion: Motion, handled: list[Handling]) -> list[Step]:
    found = [one for handling in handled for one in _phases(motion, handling)] + list(_hidings(motion, handled))
    times = motion.times.round(6).tolist()
    steps = (
        Step(times[first], times[last], action, tuple(motion.names[i] for i in objects))
        for first, last, action, objects in found
    )
    return sorted(steps, key=lambda step: (step.start, step.end))


Found = tuple[int, int, str, tuple[int, ...]]


def gaps(motion: Motion, thing: int, moment: int) -> Floats:
    """(objects, 3): along each axis, the space between its box and each other's. Infinite to itself."""
    halves = motion.sizes[moment][:, [0, 0, 1]] / 2
    spaces = (np.abs(motion.places[moment] - motion.places[moment, thing]) - halves - halves[thing]).clip(0)
    spaces[thing] = np.inf
    return np.asarray(spaces)


def support(motion: Motion, thing: int, moment: int) -> int | None:
    """What it is on or in, or covers."""
    others, places = motion.things, motion.places[moment]
    offsets = places[others] - places[thing]
    wide = np.maximum(motion.sizes[moment, others, 0], motion.sizes[moment, thing, 0])
    under = (length(offsets[:, :2]) < 0.6 * wide) & (offsets[:, 2] < motion.sizes[moment, others, 1] / 2)
    under &= gaps(motion, thing, moment)[others, 2] < (1 if motion.solid else TOUCHING)
    return int(others[under][length(offsets[under]).argmin()]) if under.any() else None


def _phases(motion: Motion, handling: Handling) -> Iterator[Found]:
    thing, first, last = handling
    path, height = motion.places[first : last + 1, thing], heights(motion, *handling)
    rise, fall = height.max() - height[0], height.max() - height[-1]
    grown = float(np.diff(growth(motion, thing)[[first, last]])[0])
    straight = min(rise, fall) < RAISED
    if _shaken(path):
        yield first, last, "shake", (thing,)
    elif straight and abs(grown) > PERSPECTIVE and grown * (path[-1, 2] - path[0, 2]) < -PERSPECTIVE * RAISED:
        yield first, last, "pull" if grown > 0 else "push", (thing,)
    elif max(rise, fall) < max(RAISED, LEVEL * float(length(np.ptp(path[:, :2], axis=0)))):
        yield first, last, _along_the_table(motion, handling), (thing,)
    else:
        top = np.flatnonzero(height >= height.max() - PEAK * max(min(rise, fall), RAISED)) + first
        up, down = int(top[0]), int(top[-1])
        aloft = _aloft(motion, handling, up, down)
        source, target = support(motion, thing, first), support(motion, thing, last)
        off, onto = (one is not None and source != target for one in (source, target))
        lifted, put = rise >= RAISED or off, fall >= RAISED or onto
        if not aloft:
            up = down = min(max((up + down) // 2, first + 2), max(last - 2, first)) if lifted and put else last * lifted
        if lifted:
            yield first, up, "unstack" if off else "lift", (thing, source or 0)[: 1 + off]
        if aloft:
            yield up, down, *aloft
        if put:
            yield max(down, first), last, "stack" if onto else "place", (thing, target or 0)[: 1 + onto]


def _shaken(path: Floats) -> bool:
    coarse = path[np.diff((length(np.diff(path, axis=0, prepend=path[:1])).cumsum() / 0.3).astype(int), prepend=-1) > 0]
    return bool(length(np.diff(coarse, axis=0)).sum() > TO_AND_FRO * length(np.ptp(path, axis=0)).clip(RAISED))


def _along_the_table(motion: Motion, handling: Handling) -> str:
    """A hand behind it pushes, and one ahead of it pulls. Without a hand, away from the head or camera is a push."""
    thing, first, last = handling
    places, span = motion.places, slice(first, last + 1)
    way = places[last, thing] - places[first, thing]
    hands = [hand for hand in motion.hands if motion.seen[span, hand].any()]
    offsets = [np.median(places[span, hand] - places[span, thing], axis=0) for hand in hands]
    reach = REACH + (motion.sizes[first, thing].max() / 2 if motion.sized[thing] else REACH)
    near = [offset for offset in offsets if length(offset) < reach]
    heads = [places[first, head] - places[first, thing] for head in motion.heads]
    for teacher in [*sorted(near, key=lambda offset: float(length(offset)))[:1], *heads[:1], np.array([0, -1, 0])]:
        if abs(ahead := teacher[:2] @ way[:2]) > 0.5 * length(teacher[:2]).clip(0.4) * length(way):
            return "pull" if ahead > 0 else "push"
    return "slide"


def _aloft(motion: Motion, handling: Handling, up: int, down: int) -> tuple[str, tuple[int, ...]] | None:
    """What is done with it at the top: it is brought to the head, or held over something that it then leaves."""
    thing, first, last = handling
    path, things = motion.places[up : down + 1, thing], motion.things
    if len(path) < 3:
        return None
    slowest = up + int(length(path[2:] - path[:-2]).argmin()) + 1
    for moment in sorted({slowest, (up + down) // 2}):
        spaces, offsets = gaps(motion, thing, moment), motion.places[moment] - motion.places[moment, thing]
        for head in motion.heads.tolist():
            if length(spaces[head]) < AT_THE_MOUTH < length(gaps(motion, thing, first)[head]):
                return "sip", (thing, head)
        ends = motion.places[[first, last]] - motion.places[[first, last], thing][:, None]
        over = (length(ends[..., :2]) - length(offsets[:, :2]) > OVER / 2).all(axis=0)
        over &= (length(spaces[:, :2]) < OVER) & (offsets[:, 2] < 0)
        dwells = (length(path - motion.places[moment, thing]) < OVER / 2).sum() * TICK >= DWELL
        if dwells and (below := things[over[things]]).size:
            return "pour", (thing, int(below[length(offsets[below] * (1, 1, 0.2)).argmin()]))
    return None


def _hidings(motion: Motion, handled: list[Handling]) -> Iterator[Found]:
    """Not when the camera lost everything at once, nor while an arm was at work, unless it is gone for good."""
    end, working = len(motion.times), np.zeros(len(motion.times), bool)
    for _, first, last in handled:
        working[first : last + 1] = True
    for thing in motion.things.tolist():
        for first, after in runs(~motion.seen[:, thing]):
            blackout = len(motion.names) > 1 and motion.seen[first:after].any(axis=1).mean() < 0.5
            absent, undisturbed = (after - first) * TICK, (~working[first:after]).sum() * TICK
            if blackout or absent < (GONE if after == end else HIDDEN) or undisturbed < (after < end) * GONE:
                continue
            if first:
                yield first - 1, min(first + 4, end - 1), "hide", (thing,)
            if after < end:
                yield max(after - 4, 0), min(after + 1, end - 1), "reveal", (thing,)
