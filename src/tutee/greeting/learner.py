"""What `Greeting` asks of a way of learning."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tutee.arrays import Floats
from tutee.greeting.decision import Decision
from tutee.greeting.history import Moment
from tutee.greeting.lesson import Lesson


class Learner(Protocol):
    """Someone is in view in every moment that it judges. `penalty` is the price of a refused hand."""

    def values(self, moment: Moment, target: int | None, penalty: float) -> Floats:
        """Of each action, for that person or for the one whom it would choose."""

    def decide(self, moment: Moment, penalty: float, explore: bool) -> Decision: ...

    def learn(self, lessons: Sequence[Lesson], penalty: float, store: Callable[[], None]) -> None:
        """It calls `store`, which puts the lessons in the memory, unless it refuses them."""
