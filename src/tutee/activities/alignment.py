"""How likely one list of steps is as another performance of a second one."""

from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats, Ints

SKIPPED, ADDED, MISREAD = 0.25, 0.25, 0.3
"""The chance that a step is left out, that one is put in, and that one is taken for another."""
LONGEST = 200
"""Steps of each that are aligned. The other members judge the rest."""


def alignments(done: Ints, stored: Sequence[Ints], stray: Floats, *, whole: bool = True) -> Floats:
    """The log-chance of `done` from each stored list, summed over all alignments; or of a list that begins with it.

    `stray` is (stored, done): the chance of each step where it is not the stored one.
    """
    lengths = np.array([min(len(steps), LONGEST) for steps in stored])
    places = np.arange(lengths.max() + 1)
    steps = np.full((len(stored), lengths.max()), -1)
    steps[places[:-1] < lengths[:, None]] = np.concatenate([own[:LONGEST] for own in stored])
    skips, inside = np.triu(SKIPPED ** np.abs(places - places[:, None])), places <= lengths[:, None]
    chances, logs = skips[0] * inside, np.zeros(len(stored))
    for step, odd in zip(done[:LONGEST], stray.T[..., None], strict=False):
        after = chances * ADDED * odd
        after[:, 1:] += chances[:, :-1] * (1 - SKIPPED - ADDED) * ((1 - MISREAD) * (steps == step) + MISREAD * odd)
        chances = after @ skips * inside
        logs += np.log(total := chances.sum(axis=1))
        chances /= total[:, None]
    return np.asarray(logs + np.log(chances[np.arange(len(stored)), lengths]) * whole)
