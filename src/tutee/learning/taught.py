"""The examples that a method learns from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from tutee.arrays import Array, Floats, Ints
from tutee.memory import Entry, Record


class Features(dict[str, Array]):
    """What a method computed from one example alone."""

    __slots__ = ("digest",)

    def __init__(self, arrays: Mapping[str, Array], digest: int | None = None) -> None:
        super().__init__(arrays)
        self.digest = digest
        """Identifies a stored example's content, so that a method can remember work on it. None for a query."""


def _none() -> Ints:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Taught:
    """A fixed set of examples. Every array and list has one row for each."""

    names: tuple[str, ...] = ()
    """The labels that occur, sorted. Scores are in this order."""
    labels: Ints = field(default_factory=_none)
    """Indexes into `names`."""
    takes: Ints = field(default_factory=_none)
    digests: Ints = field(default_factory=_none)
    """Hashes of the content. A method that draws at random sorts by them, so the order of lessons does not matter."""
    entries: list[Entry] = field(default_factory=list)
    features: list[Features] = field(default_factory=list)
    records: Sequence[Record] = ()
    """The subject's other facts. These are not by row."""
    _stacks: dict[str, tuple[Floats, int]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.entries)

    def column(self, key: str) -> Floats:
        """One feature of every example, stacked as float32. After a lesson, only the new rows are copied."""
        stack, filled = self._stacks.get(key, (np.empty((0, *self.features[0][key].shape), np.float32), 0))
        if filled < len(self):
            if len(stack) < len(self):
                larger = np.empty((len(self) * 3 // 2, *stack.shape[1:]), np.float32)
                larger[:filled] = stack[:filled]
                stack = larger
            stack[filled : len(self)] = [features[key] for features in self.features[filled:]]
            self._stacks[key] = stack, len(self)
        return stack[: len(self)]

    def plus(self, entries: Sequence[Entry], features: Sequence[Features]) -> Self:
        """These examples and more. Call it once on any one `Taught`: the two share their columns."""
        names = tuple(sorted({*self.names, *(entry.label for entry in entries)}))
        index = {name: i for i, name in enumerate(names)}
        moved = np.array([index[name] for name in self.names], np.int64)
        new = np.array([(index[entry.label], entry.take, entry.digest) for entry in entries], np.int64).reshape(-1, 3)
        labels, takes, digests = map(np.append, (moved[self.labels], self.takes, self.digests), new.T)
        stacks = self._stacks if self.entries else {}
        return type(self)(
            names, labels, takes, digests, [*self.entries, *entries], [*self.features, *features], self.records, stacks
        )

    def select(self, rows: Ints) -> Self:
        return type(self)(records=self.records).plus(
            [self.entries[row] for row in rows], [self.features[row] for row in rows]
        )

    def least(self, values: Floats) -> Floats:
        """For each label, the least of its examples' values."""
        least = np.full(len(self.names), np.inf, values.dtype)
        np.minimum.at(least, self.labels, values)
        return least


def ranks(groups: Ints) -> Ints:
    """For each item, how many earlier items are in its group."""
    order = np.argsort(groups, kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return rank


def turns(groups: Ints, labels: Ints) -> Ints:
    """For each row, how many other groups of its label come before its own."""
    _, first, group = np.unique(groups * (labels.max(initial=0) + 1) + labels, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return ranks(labels[first[order]])[np.argsort(order)][group]
