"""The values that go into a memory and come out of it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Example:
    """An example as it is stored: a few plain files, by name."""

    parts: Mapping[str, bytes]
    features: Mapping[str, bytes] = field(default_factory=dict)
    """By recipe. They can always be computed again from the parts."""

    @cached_property
    def digest(self) -> int:
        """63 bits that depend on the parts alone."""
        content = hashlib.sha256()
        for name, data in sorted(self.parts.items()):
            content.update(f"{name}:{len(data)}:".encode() + data)
        return int.from_bytes(content.digest()[:8]) >> 1


class Entry(NamedTuple):
    """What is known about one example."""

    id: int
    label: str
    teacher: str | None
    take: int
    """Shared by examples that are not independent of each other."""
    digest: int


@dataclass(frozen=True)
class Label:
    name: str
    kind: str | None = None
    aliases: tuple[str, ...] = ()
    """Other names that mean this label."""


class Record(NamedTuple):
    """A fact that is not an example. It follows its label when that is renamed, and goes with its label or teacher."""

    topic: str
    body: Any
    """Anything that JSON can hold."""
    label: str | None = None
    teacher: str | None = None
