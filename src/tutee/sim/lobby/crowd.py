"""The people in the lobby, as they come and go."""

from collections.abc import Callable

import numpy as np

from tutee.greeting.decision import STEP
from tutee.sim.lobby.walker import ALOOF, KEEN, Walker

MOST = 6
"""People at one time."""
ARRIVALS, WILLING = 0.36, 0.45
"""The chance of a newcomer at each step, and that they are willing. These make random play about as welcome as it was
in the first days of the published experiment, when 18% of the hands that it offered were taken."""
TICKS = 4
"""Moves in a step."""


class Crowd:
    """With `reverse`, the willing behave as the aloof usually do, and the others as the keen."""

    def __init__(self, random: np.random.Generator, reverse: bool = False) -> None:
        self._random, self._reverse = random, reverse
        self.walkers: list[Walker] = []
        self.arrived = self.arrived_willing = 0

    def advance(self, moved: Callable[[], None] | None = None) -> None:
        """One step. Each person has chances of their own, so that every policy meets the same people."""
        arrives, willing = self._random.random(2) < (ARRIVALS, WILLING)
        own = self._random.spawn(1)[0]
        if arrives and len(self.walkers) < MOST:
            self.arrived, self.arrived_willing = self.arrived + 1, self.arrived_willing + bool(willing)
            self.walkers.append(Walker(self.arrived, bool(willing), KEEN if willing != self._reverse else ALOOF, own))
        for walker in self.walkers:
            walker.begin_step()
        for _ in range(TICKS):
            places = np.array([walker.place for walker in self.walkers])
            for index, walker in enumerate(self.walkers):
                walker.move(STEP / TICKS, np.delete(places, index, axis=0))
            self.walkers = [walker for walker in self.walkers if not walker.gone]
            if moved:
                moved()
        for walker in self.walkers:
            walker.shaking = False
