"""Touch."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tutee.learning.curiosity import Curiosity
from tutee.learning.nearest import Nearest
from tutee.learning.sense import Sense
from tutee.learning.subject import Subject
from tutee.memory import Memory
from tutee.touch import packing
from tutee.touch.signals import Felt, checked


class Feeling(Sense[Felt]):
    name, shares_names_with = "touch", "objects"
    methods = {"nearest": partial(Nearest, lambda felt: felt.signals[0].values.mean(axis=0), 1.0)}  # noqa: RUF012

    def read(self, given: Any) -> Felt:
        return checked(given)

    def pack(self, example: Felt) -> Mapping[str, bytes]:
        return packing.pack(example)

    def unpack(self, parts: Mapping[str, bytes]) -> Felt:
        return packing.unpack(parts)


class Touch(Subject[Felt]):
    def __init__(self, memory: Memory, method: str | None, curiosity: Curiosity) -> None:
        super().__init__(memory, Feeling(), method, curiosity)
