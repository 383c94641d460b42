"""What an activity is made of, and how far a performance of it has come."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from tutee.activities.kinds import is_teacher, kind_of
from tutee.activities.steps import Step
from tutee.activities.traits import spelled
from tutee.arrays import Floats, Mask
from tutee.memory.names import counted

CORE = 0.7
"""The share of the demonstrations that a core step is in."""
SLIPS = 0.08
"""The share of the demonstrations that may break an order, which is then taken for their mistake."""
COINCIDENCE = 3
"""Demonstrations in which steps on unrelated objects must keep one order before that is believed."""
MOST_STEPS = 300
"""That are explained: the commonest."""
MOST_SAID = 10
"""Pairs of steps in one sentence."""

Key = tuple[tuple[str, ...], int]
"""A step's words, and how often it was done before."""


@dataclass(frozen=True)
class Explanation:
    """Steps are named as in `Step.name`. One that is done again has its number, such as `stir #2`."""

    name: str
    demonstrations: int
    core: tuple[str, ...]
    """In their usual order."""
    incidental: tuple[str, ...]
    before: tuple[tuple[str, str], ...]
    """Every pair of core steps whose first must come before its second."""
    swappable: tuple[tuple[str, str], ...]
    """Every pair of core steps that may change places."""
    done: tuple[str, ...] | None = None
    """With a performance: its steps."""
    next: tuple[str, ...] = ()
    """The core steps that may come now, the most usual first."""
    skipped: tuple[str, ...] = ()
    """Core steps that are missing, though one that should follow them was done; or, if it is finished, at all."""
    out_of_order: tuple[tuple[str, str], ...] = ()
    """Pairs of `before` that were done the other way round."""

    def __str__(self) -> str:
        return " ".join(self.sentences)

    @property
    def sentences(self) -> list[str]:
        said = [f"From {counted(self.demonstrations, 'demonstration')} of {self.name}."]
        said += [f"Core steps: {', '.join(self.core)}." if self.core else "No step is common to them."]
        said += [f"Incidental: {', '.join(self.incidental)}."] * bool(self.incidental)
        pairs = [f"{a} and {b}" for a, b in islice(self._neighbours(), MOST_SAID + 1)]
        pairs[MOST_SAID:] = ["and more"] * (len(pairs) > MOST_SAID)
        said += (
            [f"These may change places: {'; '.join(pairs)}."]
            if pairs
            else ["Their order is fixed."] * bool(self.before)
        )
        return said + self.progress

    @property
    def progress(self) -> list[str]:
        """The sentences about the performance."""
        said = [f"Skipped: {', '.join(self.skipped)}."] * bool(self.skipped)
        said += [f"{b} came before {a}, and should come after it." for a, b in self.out_of_order[:3]]
        said += [f"Next: {' or '.join(self.next)}."] * bool(self.next)
        return said or ["Every core step is done."] * (self.done is not None)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"text": str(self)}

    def _neighbours(self) -> Iterator[tuple[str, str]]:
        """Of two chains of steps that may change places, only their first steps are worth naming."""
        free, earlier = set(map(frozenset, self.swappable)), defaultdict(list)
        for a, b in self.before:
            earlier[b].append(a)
        for a, b in self.swappable:
            if not any({c, other} in free for one, other in ((a, b), (b, a)) for c in earlier[one]):
                yield a, b


class Plan:
    """What the demonstrations of one activity have in common."""

    def __init__(self, name: str, performances: Sequence[Sequence[Step]]) -> None:
        keyed = [_keyed(steps) for steps in performances]
        counts = Counter(key for steps in keyed for key in steps)
        keys = sorted(counts, key=lambda key: (-counts[key], key))[:MOST_STEPS]
        places = np.full((len(keyed), len(keys)), np.nan)
        for row, steps in zip(places, keyed, strict=True):
            own = {key: place / len(steps) for place, key in enumerate(steps)}
            row[:] = [own.get(key, np.nan) for key in keys]
        order = np.argsort(np.nanmean(places, axis=0), kind="stable") if keys else np.zeros(0, int)
        core = [i for i in order.tolist() if counts[keys[i]] >= CORE * len(keyed)]
        examples = {key: step for steps in sorted(keyed, key=str) for key, step in steps.items()}
        self._names = {key: _named(key, step) for key, step in examples.items()}
        self._core = [keys[i] for i in core]
        self._before = _constraints(places[:, core], [examples[key] for key in self._core])
        names = [self._names[key] for key in self._core]
        others = tuple(self._names[keys[i]] for i in order.tolist() if i not in core)
        before, free = (_pairs(names, flags) for flags in (self._before, np.triu(~self._before, 1)))
        self.explanation = Explanation(name, len(keyed), tuple(names), others, before, free)

    def of(self, performance: Sequence[Step], *, finished: bool) -> Explanation:
        steps, core = _keyed(performance), self.explanation.core
        places = {key: place for place, key in enumerate(steps)}
        when = np.array([places.get(key, np.nan) for key in self._core])
        missing = np.isnan(when)
        skipped = missing & (finished | self._before[:, ~missing].any(axis=1))
        coming = missing & ~skipped
        ready = np.flatnonzero(coming & ~self._before[coming].any(axis=0)).tolist()
        if not missing.all():  # What was begun goes on first.
            ready.sort(key=lambda i: not self._before[np.nanargmax(when), i])
        return replace(
            self.explanation,
            done=tuple(self._names.get(key) or _named(key, step) for key, step in steps.items()),
            next=tuple(core[i] for i in ready),
            skipped=tuple(core[i] for i in np.flatnonzero(skipped)),
            out_of_order=_pairs(core, self._before & (when[:, None] > when)),
        )


def _keyed(steps: Sequence[Step]) -> dict[Key, Step]:
    keyed, counts = {}, Counter[tuple[str, ...]]()
    for step in steps:
        keyed[spelled(step), counts[spelled(step)]] = step
        counts[spelled(step)] += 1
    return keyed


def _named(key: Key, step: Step) -> str:
    return f"{step.name} #{key[1] + 1}" if key[1] else step.name


def _pairs(names: Sequence[str], flags: Mask) -> tuple[tuple[str, str], ...]:
    return tuple((names[a], names[b]) for a, b in np.argwhere(flags).tolist())


def _constraints(places: Floats, steps: Sequence[Step]) -> Mask:
    """Which step must come before which, with all that follows from that. Steps are in their usual order."""
    first = sum((row[:, None] < row for row in places), np.zeros((len(steps),) * 2))
    kinds = [{kind_of(name) for name in step.objects if not is_teacher(name)} for step in steps]
    unrelated = np.array([[bool(a and b and not a & b) for b in kinds] for a in kinds], bool).reshape(first.shape)
    before = np.triu((SLIPS * (first + first.T) >= first.T) & (first >= np.where(unrelated, COINCIDENCE, 1)), 1)
    for step in range(len(steps)):
        before |= np.outer(before[:, step], before[step]) & (first / 2 >= first.T)
    return before
