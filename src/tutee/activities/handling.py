"""When each object is being handled: from where it is taken up to where it is left."""

from typing import NamedTuple

import numpy as np

from tutee.activities.motion import TICK, Motion, length, runs, shifted
from tutee.arrays import Floats

STILL = 0.25
"""Units a second. A unit is about the size of an object."""
MOVED = 0.6
"""Units. Less is a nudge, or a box that shrinks as a hand covers the object."""
RAISED = 0.6
"""Units."""
PAUSE, HELD = 0.35, 6.0
"""Seconds of rest that end a handling: on the table, and in the air."""
NEARER, PER_GROWTH = 0.08, 10.0
"""Seen from above, what is raised looks larger: from this logarithm of growth on, by so many units for each."""
PERSPECTIVE = 0.05
"""The logarithm of growth from which a move up or down the picture is one along the table."""
RIGID = 0.1
"""A box whose shape changes by less than this logarithm grows because it comes nearer, not because it turns."""


class Handling(NamedTuple):
    thing: int
    first: int
    last: int
    """Moments, both included."""


def handlings(motion: Motion) -> list[Handling]:
    return sorted((one for thing in motion.things.tolist() for one in _of(motion, thing)), key=lambda one: one.first)


def growth(motion: Motion, thing: int) -> Floats:
    """The logarithm of how much larger than usual it looks. 0 where that says nothing about its distance."""
    logs = np.log(motion.sizes[:, thing])
    if motion.solid or np.ptp(logs[:, 0] - logs[:, 1]) > RIGID:
        return np.zeros(len(logs))
    return np.asarray(logs.mean(axis=1) - logs[0].mean())


def heights(motion: Motion, thing: int, first: int, last: int) -> Floats:
    """Above where it was at `first`."""
    up, grown = motion.places[first : last + 1, thing, 2], growth(motion, thing)[first : last + 1]
    return np.asarray(up - up[0] + PER_GROWTH * (grown - grown.min() - NEARER).clip(0))


def _of(motion: Motion, thing: int) -> list[Handling]:
    path = np.column_stack([motion.places[:, thing], PER_GROWTH / 2 * growth(motion, thing)])
    if length(np.ptp(path, axis=0)) < MOVED:
        return []
    speed = length(shifted(path, 2) - shifted(path, -2)) / (4 * TICK)
    jitter = min(3 * np.quantile(speed, 0.2), speed.max() / 5)
    moves: list[list[int]] = []
    for first, after in runs(speed > max(STILL, jitter)):
        if moves and (first - moves[-1][1]) * TICK < PAUSE:
            moves[-1][1] = after - 1
        else:
            moves.append([first, after - 1])
    found: list[Handling] = []
    for first, last in moves:
        if length(np.ptp(path[first : last + 1], axis=0)) < MOVED:
            continue
        if found and (first - found[-1].last) * TICK < HELD and _in_the_air(motion, found[-1]):
            found[-1] = found[-1]._replace(last=last)
        else:
            found.append(Handling(thing, first, last))
    return found


def _in_the_air(motion: Motion, handling: Handling) -> bool:
    """Whether it ended well above where it began, without coming down."""
    height, grown = heights(motion, *handling), growth(motion, handling.thing)
    if grown[handling.last] < grown[handling.first] - PERSPECTIVE:
        return False
    return bool(height[-1] - height[0] > RAISED and height.max() - height[-1] < max(RAISED, np.ptp(height) / 3))
