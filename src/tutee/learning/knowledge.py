"""Keeps a subject's model in step with the memory. Examples are the truth; everything here is a cache."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Generic, TypeVar

import numpy as np
import safetensors.numpy

from tutee.errors import MemoryFileError, NotFoundError
from tutee.learning.curiosity import Curiosity
from tutee.learning.describing import Describer
from tutee.learning.fitting import Fitter
from tutee.learning.method import Method
from tutee.learning.model import Model
from tutee.learning.parallel import mapped
from tutee.learning.sense import Sense
from tutee.learning.taught import Features, Taught
from tutee.memory import Example, Memory

E = TypeVar("E")

BATCH = 500
"""Examples whose features are read, or computed and stored, in one go."""


class Knowledge(Generic[E]):
    def __init__(self, memory: Memory, sense: Sense[E], method: Method[E], curiosity: Curiosity) -> None:
        self.memory, self.sense, self.method = memory, sense, method
        self.describer, self.fitter = Describer(sense, method), Fitter(method, curiosity)
        self._lock = threading.RLock()
        self._revision = -1
        self._taught = Taught()
        self._models: dict[str | None, Model | None] = {}

    def described(self, parts: Mapping[str, bytes]) -> Example:
        return self.describer.described(parts)

    def adopt(self, taught: Taught) -> None:
        """Answer from these examples in place of the memory's, until that changes. Evaluation's workers do."""
        with self._lock, self.memory.read() as catalogue:
            self._taught, self._models, self._revision = taught, {}, catalogue.revision()[0]

    def taught(self) -> Taught:
        """The examples as they are now, whichever thread or process taught them."""
        with self._lock:
            try:
                self._catch_up()
            except NotFoundError:  # An example was erased meanwhile.
                self._catch_up()
            return self._taught

    def model(self, teacher: str | None = None) -> Model | None:
        """Fitted to everyone's examples or to one teacher's. None when there are none."""
        with self._lock:
            taught = self.taught()
            if teacher is not None:
                with self.memory.read() as catalogue:
                    teacher = catalogue.teacher(teacher)
            if teacher not in self._models:
                if teacher is not None:
                    taught = taught.select(np.flatnonzero([entry.teacher == teacher for entry in taught.entries]))
                self._models[teacher] = self.fitter.fit(taught) if taught else None
            return self._models[teacher]

    def _catch_up(self) -> None:
        with self.memory.read() as catalogue:
            revision, rewritten = catalogue.revision()
            if revision == self._revision:
                return
            kept = Taught() if rewritten > self._revision else self._taught
            entries = catalogue.entries(self.sense.name, after=kept.entries[-1].id if kept.entries else 0)
            records = catalogue.records(self.sense.name)
        if entries == self._taught.entries:  # What was rewritten was another subject's.
            kept, entries = self._taught, []
        if entries or kept is not self._taught or records != kept.records:
            known = {} if kept is self._taught else self._features_by_id()
            known |= self._features({entry.id: entry.digest for entry in entries if entry.id not in known})
            self._taught = replace(kept.plus(entries, [known[entry.id] for entry in entries]), records=records)
            self._models = {}
        self._revision = revision

    def _features_by_id(self) -> dict[int, Features]:
        return {entry.id: features for entry, features in zip(self._taught.entries, self._taught.features, strict=True)}

    def _features(self, digests: Mapping[int, int]) -> Iterator[tuple[int, Features]]:
        """From the file, or else computed and kept there. A batch at a time, so that other subjects go on answering."""
        ids, recipe = list(digests), self.method.recipe
        for batch in (ids[start : start + BATCH] for start in range(0, len(ids), BATCH)):
            with self.memory.read() as catalogue:
                stored = dict(catalogue.features(recipe, batch))
                missing = {id: catalogue.example(id).parts for id in batch if id not in stored}
            if missing:
                stored |= zip(missing, mapped(self._computed, list(missing.items())), strict=True)
                with contextlib.suppress(MemoryFileError):  # On a full disk they are computed again next time.
                    self.memory.cache_features((id, recipe, stored[id]) for id in missing)
            yield from ((id, Features(safetensors.numpy.load(stored[id]), digests[id])) for id in batch)

    def _computed(self, example: tuple[int, Mapping[str, bytes]]) -> bytes:
        try:
            return self.described(example[1]).features[self.method.recipe]
        except (KeyError, ValueError) as error:
            raise MemoryFileError(
                f"example {example[0]} is not one of {self.sense.name} ({error}): forget it"
            ) from error
