"""The whole loop: explore a box, ask about one that is new or in doubt, learn, and recognise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tutee.sim.arm.arm import Arm
from tutee.sim.arm.moves import BEHAVIOURS
from tutee.sim.arm.things import Thing
from tutee.touch.choosing import SURE
from tutee.touch.subject import Touch

TRIALS = 3
"""Of every behaviour, once it is told a new name: it takes repeats to learn what varies by chance."""


@dataclass(frozen=True)
class Encounter:
    round: int
    object: str
    """What it really was."""
    behaviours: tuple[str, ...]
    """Those that the robot chose, in their order."""
    said: str
    named: str | None
    """Its answer, or None where it asked."""
    learned: int
    """New examples. It learns when it has asked, and when it is corrected."""


def encounters(touch: Touch, things: Sequence[Thing], rounds: int, seed: int = 0) -> Iterator[Encounter]:
    """Each round hands the robot every box once, in a new order. A simulated teacher answers and corrects it."""
    random = np.random.default_rng(seed)
    for round in range(1, rounds + 1):
        for number in random.permutation(len(things)).tolist():
            # The count of examples is in the seed, so that a second run on one memory does not repeat its trials.
            arm = Arm(things[number], (seed, round, number, sum(touch.labels().values())))
            yield _encounter(touch, arm, round)


def _encounter(touch: Touch, arm: Arm, round: int) -> Encounter:
    name, among = arm.thing.name, [behaviour for behaviour in touch.behaviours() if behaviour in BEHAVIOURS]
    verdict, tried, felt = touch.explore(arm.perform, among)
    if verdict.label and verdict.scores[verdict.label] >= SURE:
        named, said = verdict.label, verdict.message
    else:
        doubt = verdict.best is not None and verdict.reason != "strange"
        named, said = None, f"Is this {verdict.best}?" if doubt else "I don't know this. What is it?"
    ids = []
    if named != name:
        whole = felt | arm.explore(behaviour for behaviour in BEHAVIOURS if behaviour not in tried)
        ids = touch.teach(name, [whole, *(arm.explore() for _ in range(0 if name in touch.labels() else TRIALS - 1))])
    return Encounter(round, name, tried, said, named, len(ids))
