"""Looking after what a subject was taught. None of this needs a model."""

import operator
from collections.abc import Iterable

from tutee.errors import BadInputError
from tutee.memory import Entry, Label, Memory, names


class Labels:
    def __init__(self, memory: Memory, name: str) -> None:
        self.memory, self.name = memory, name

    def labels(self) -> dict[str, int]:
        """Each label, with the number of its examples."""
        with self.memory.read() as catalogue:
            return {label.name: count for label, count in catalogue.counts(self.name).items()}

    def label(self, name: str) -> Label:
        """The label that `name` means, with its kind and other names."""
        with self.memory.read() as catalogue:
            return catalogue.label(self.name, name)

    def resolve(self, name: str) -> str:
        """The label that `name` means, or the name itself if it means none yet."""
        with self.memory.read() as catalogue:
            return label.name if (label := catalogue.find_label(self.name, name)) else names.tidy(name)

    def examples(self, name: str | None = None) -> list[Entry]:
        """The stored examples of one label or of all: id, label, teacher and take."""
        with self.memory.read() as catalogue:
            wanted = None if name is None else catalogue.label(self.name, name).name
            return [entry for entry in catalogue.entries(self.name) if wanted in (None, entry.label)]

    def annotate(self, name: str, *, kind: str | None = None, aliases: Iterable[str] | None = None) -> Label:
        """Set a label's kind, or the other names by which it can be taught, renamed and forgotten."""
        with self.memory.step() as step:
            before = step.label(self.name, name)
            label = step.annotate(self.name, name, kind, [aliases] if isinstance(aliases, str) else aliases)
            if label != before:
                step.summary = f"annotated {label.name!r}"
        return label

    def rename(self, old: str, new: str) -> str:
        """If `new` is a label already, the two merge. Like the other changes, it returns what it did, in words."""
        with self.memory.step() as step:
            step.rename(self.name, old, new)
        return step.summary

    def merge(self, name: str, into: str) -> str:
        return self.rename(name, self.label(into).name)

    def move(self, ids: int | Iterable[int], name: str) -> str:
        """Correct the label of stored examples."""
        with self.memory.step() as step:
            step.move(self.name, chosen := example_ids(ids), name)
            step.summary = f"moved {names.counted(len(chosen), 'example')} to {step.label(self.name, name).name!r}"
        return step.summary

    def forget(self, what: str | int | Iterable[int]) -> str:
        """Forget a label by its name, or examples by their ids. It can be undone until the memory is purged."""
        with self.memory.step() as step:
            if isinstance(what, str):
                name = step.label(self.name, what).name
                step.summary = f"forgot {name!r} and its {names.counted(step.forget_label(self.name, name), 'example')}"
            else:
                step.summary = f"forgot {names.counted(step.forget_examples(example_ids(what), self.name), 'example')}"
        return step.summary


def example_ids(given: int | Iterable[int]) -> list[int]:
    try:
        ids = sorted({operator.index(id) for id in (given if isinstance(given, Iterable) else [given])})
    except TypeError:
        raise BadInputError(f"examples are chosen by their ids, which are whole numbers, not {given!r}") from None
    if not ids:
        raise BadInputError("no example was chosen")
    return ids
