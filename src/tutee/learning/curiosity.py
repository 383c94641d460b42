"""The settings that a robot's subjects share: how readily it calls something new, and when it asks."""

import itertools
import math
import random
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tutee.errors import BadInputError, NotFoundError

if TYPE_CHECKING:
    from tutee.learning.verdict import Verdict

STRATEGY_NAMES = ("margin", "entropy", "divergence", "published", "random", "always", "never")
DETECTOR_NAMES = ("calibrated", "gaussian-mixture", "k-means", "one-class-svm", "least-squares")

LEAST_DOUBT, MOST_DOUBT = 0.05, 0.35
"""The doubt that is worth a question when the budget is full, and when it is nearly spent."""


@dataclass(frozen=True)
class Budget:
    """At most `burst` questions in a row, and one more for every `every` seconds."""

    burst: int = 4
    every: float = 45.0

    def __post_init__(self) -> None:
        if not (self.burst >= 0 and self.every > 0):
            raise BadInputError("a budget needs a burst of 0 questions or more, and more than 0 seconds for each")


class Curiosity:
    def __init__(self, seed: int = 0, novelty: str = DETECTOR_NAMES[0]) -> None:
        if novelty not in DETECTOR_NAMES:
            raise NotFoundError("novelty detector", novelty, DETECTOR_NAMES)
        self.seed, self.novelty = seed, novelty
        self.budget: Budget | None = Budget()
        self.ids = itertools.count(1)
        self._dial, self._strategy = 1.0, STRATEGY_NAMES[0]
        self._chance, self._lock = random.Random(seed), threading.Lock()
        self._spent, self._time = 0.0, -math.inf

    @property
    def dial(self) -> float:
        return self._dial

    @dial.setter
    def dial(self, value: float) -> None:
        if not isinstance(value, int | float) or not 0 <= value < math.inf:
            raise BadInputError(f"curiosity is a number from 0 up, where 1 is usual, not {value!r}")
        self._dial = float(value)

    @property
    def strategy(self) -> str:
        return self._strategy

    @strategy.setter
    def strategy(self, name: str) -> None:
        if name not in STRATEGY_NAMES:
            raise NotFoundError("strategy for asking", name, STRATEGY_NAMES)
        self._strategy = name

    def doubt(self, verdict: "Verdict") -> float:
        from tutee.learning.doubt import STRATEGIES

        return STRATEGIES[self.strategy](verdict, self._chance)

    def spend(self, time: float, doubt: float | None = None) -> bool:
        """Take a question from the budget, if there is one and the doubt is worth it. None is about something new.

        The last question of a burst is kept for something new.
        """
        with self._lock:
            if self.strategy == "never":
                return False
            if self.budget is None:
                return doubt is None or doubt >= LEAST_DOUBT
            burst = self.budget.burst
            if self._spent and time > self._time:
                self._spent = max(self._spent - (time - self._time) / self.budget.every, 0)
            self._time = time
            if burst - self._spent < 1 + (doubt is not None and burst > 1) - 1e-9:
                return False
            if doubt is not None and doubt < LEAST_DOUBT + (MOST_DOUBT - LEAST_DOUBT) * self._spent / max(burst - 2, 1):
                return False
            self._spent += 1
            return True
