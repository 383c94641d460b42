"""A performance of an activity as its steps, and as bags of traits whose order does not count."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from tutee.activities import footage
from tutee.activities.builtin import SIGHTS
from tutee.activities.demonstration import Demonstration
from tutee.activities.footage import Footage
from tutee.activities.kinds import kind_of, words_in
from tutee.activities.segmenting import Segmenter
from tutee.activities.steps import Step
from tutee.arrays import Array, Floats, Ints
from tutee.learning.method import Opinion
from tutee.learning.taught import Features
from tutee.memory import names

BAGS = {"steps": 1.0, "words": 1.2, "taught": 1.5, "paths": 1.0, "touch": 0.5, "body": 1.5}
"""With their weights: whole steps; their verbs and objects; the time spent on each taught action; how things were
moved; what the hands were at; and how the teacher moved."""
ON_THE_WAY = 0.3
"""What lifting and placing count, which come with whatever else is done with an object."""
NULL = frozenset({"null", "nothing"})
"""The names of the activity that stands for doing nothing useful."""
NOTHING_DONE = "Nothing was done: nothing moved."
ONGOING = "ongoing"
"""A query with this feature is the beginning of an activity."""
REACH = 0.45
"""How unlike two performances of one activity may be, from 0 to 1."""


def is_null(name: str) -> bool:
    return names.key(name) in NULL


@lru_cache(maxsize=2**16)
def code(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=7).digest())


def spelled(step: Step) -> tuple[str, ...]:
    """`Pour_Milk` and `pour milk` are one step, and `take cup_2` is `take cup`."""
    return tuple(word for word in words_in(step.name.replace(">", " ")) if word)


class Traits:
    def __init__(self, features: Features, segmenter: Segmenter) -> None:
        seen, self.ongoing = Footage(features), ONGOING in features
        self.moved, self._facts, self._taught = seen.facts["moved"], seen.facts, segmenter.taught(seen)
        self.tracked, self._knows_actions = seen.tracked, seen.tracked and segmenter.model is not None
        self.timeline = segmenter.merged(seen, self._taught)
        self._steps = _telling(seen.steps) if seen.tracked else seen.steps

    @cached_property
    def sequence(self) -> Ints:
        return np.array(
            [code(*spelled(step)) for step in sorted([*self._steps, *self._taught], key=lambda step: step.start)],
            np.int64,
        )

    @cached_property
    def marks(self) -> Ints:
        """Which steps it has, and which more than once."""
        counts = Counter(self.sequence.tolist())
        return np.array([*counts, *(code(step, "again") for step, n in counts.items() if n > 1)], np.int64)

    @cached_property
    def bags(self) -> tuple[Ints, Ints, Floats]:
        """Each trait's code, the number of its bag, and its strength."""
        times = defaultdict(float, {"": 1.0} if self._knows_actions else {})  # To do none of them is a trait too.
        for step in self._taught:
            times[step.action] += step.end - step.start
        words = Counter(word for step in self._steps for word in set(spelled(step)))
        steps, facts = defaultdict[object, float](float, {} if self._steps else {"": 1}), self._facts
        for step in self._steps:
            steps[spelled(step)] += ON_THE_WAY if self.tracked and step.action in ("lift", "place") else 1
        bags: list[Mapping[Any, float]] = [
            steps,
            words,
            times,
            *(facts.get("manner", {}).get(bag, {}) for bag in list(BAGS)[3:]),
        ]
        rows = [(code(i, key), i, count) for i, bag in enumerate(bags) for key, count in bag.items() if count > 0]
        codes, numbers, counts = zip(*rows, strict=True)
        return np.array(codes, np.int64), np.array(numbers), np.sqrt(counts)

    def judged(self, opinion: Opinion, labels: Sequence[str]) -> Opinion:
        """Where nothing was done, the answer is the null activity, or else none."""
        if self.moved:
            return opinion
        if not (null := np.array(list(map(is_null, labels)))).any():
            return replace(opinion, oddity=lambda _: 0.0, blind=NOTHING_DONE)
        return replace(opinion, oddity=lambda _: 0.0, members={"null": 10.0 * null})


def _telling(steps: Sequence[Step]) -> list[Step]:
    """In a scene where much is lost from view, that says something only of the objects that are handled."""
    handled = {kind_of(name) for step in steps if step.action not in SIGHTS for name in step.objects}
    if len({step.objects for step in steps if step.action in SIGHTS}) <= 2:
        return list(steps)
    return [step for step in steps if kind_of(step.objects[0]) in handled] or list(steps)


class Reader:
    """What both methods for activities share. A stored example is read again when the actions have changed."""

    recipe = footage.RECIPE
    rehearsal = 128
    tightest = 1.1
    vector = "words"
    segments_by: str | None = None
    """The method for actions that it needs, if not the one that is chosen."""

    def __init__(self) -> None:
        self._state: tuple[Segmenter, dict[int, Traits]] = Segmenter(None, 0), {}

    def use(self, segmenter: Segmenter) -> bool:
        """Whether this changes anything."""
        if changed := segmenter is not self._state[0]:
            self._state = segmenter, {}
        return changed

    def reading(self) -> Callable[[Features], Traits]:
        """With the actions as they are now."""
        segmenter, known = self._state

        def read(features: Features) -> Traits:
            if features.digest is None:
                return Traits(features, segmenter)
            if features.digest not in known:
                known[features.digest] = Traits(features, segmenter)
            return known[features.digest]

        return read

    def describe(self, example: Demonstration) -> Mapping[str, Array]:
        return footage.describe(example)

    def apart(self, first: Features, second: Features) -> float:
        a, b = first["words"], second["words"]
        return float(((a - b) ** 2).sum() / max(a @ a + b @ b, 1e-9)) / REACH
