"""From inputs to examples with their features, here or on other machines."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import safetensors.numpy

from tutee.errors import UnusableError
from tutee.learning.lesson import attempt, examples_in
from tutee.learning.method import Method
from tutee.learning.parallel import mapped, one_blas_thread
from tutee.learning.sense import Sense
from tutee.memory import Example
from tutee.workers import Mapper

E = TypeVar("E")

LARGEST_SENT = 256 * 2**20
"""Bytes. A larger file is read where it is."""


@dataclass(frozen=True)
class Describer(Generic[E]):
    sense: Sense[E]
    method: Method[E]

    @one_blas_thread
    def described(self, parts: Mapping[str, bytes]) -> Example:
        """An example with its features. They come from what is stored, so every later copy gives the same ones."""
        features = self.method.describe(self.sense.unpack(parts))
        arrays = {name: np.ascontiguousarray(array) for name, array in features.items()}
        return Example(parts, {self.method.recipe: safetensors.numpy.save(arrays)})

    @one_blas_thread
    def examples(self, given: Any) -> list[Example]:
        return [self.described(self.sense.pack(example)) for example in examples_in(self.sense, given)]

    def each(self, inputs: Sequence[Any]) -> Iterator[list[Example] | UnusableError]:
        """On all cores and in order, with the error itself for an input that gives nothing."""
        work = partial(attempt, self.examples)
        return map(work, inputs) if all(map(self.sense.light, inputs)) else mapped(work, inputs)

    def each_on(self, mapper: Mapper, method: str, inputs: Sequence[Any]) -> Iterator[list[Example] | UnusableError]:
        """The same, with pictures and videos sent to workers, which need not share a disk with this machine."""
        sent = [self.sense.sees and _fit_to_send(given) for given in inputs]
        files = ((str(given), given.read_bytes()) for given, away in zip(inputs, sent, strict=True) if away)
        there = iter(mapper(partial(_in_file, self.sense, method), files))
        here = self.each([given for given, away in zip(inputs, sent, strict=True) if not away])
        return (next(there if away else here) for away in sent)


def _fit_to_send(given: Any) -> bool:
    readable = isinstance(given, Path) and given.is_file() and os.access(given, os.R_OK)
    return readable and given.stat().st_size <= LARGEST_SENT


def _in_file(sense: Sense[Any], method: str, file: tuple[str, bytes]) -> list[Example] | UnusableError:
    with tempfile.TemporaryDirectory(prefix="tutee-") as folder:
        (copy := Path(folder, "sent").with_suffix(Path(file[0]).suffix)).write_bytes(file[1])
        found = attempt(Describer(sense, sense.methods[method]()).examples, copy)
    return type(found)(str(found).replace(str(copy), file[0])) if isinstance(found, UnusableError) else found
