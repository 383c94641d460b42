"""Keeps a subject's model in step with the memory. Examples are the truth; everything here is a cache."""

import contextlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

import numpy as np
import safetensors.numpy

from tutee.errors import MemoryFileError
from tutee.learning.curiosity import Curiosity
from tutee.learning.describing import Describer
from tutee.learning.fitting import Fitter
from tutee.learning.method import Method
from tutee.learning.model import Model
from tutee.learning.sense import Sense
from tutee.learning.taught import Features, Taught
from tutee.memory import Entry, Example, Memory
from tutee.memory.catalogue import Catalogue

E = TypeVar("E")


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
            computed: list[tuple[int, str, bytes]] = []
            with self.memory.read() as catalogue:
                revision, rewritten = catalogue.revision()
                if revision == self._revision:
                    return self._taught
                kept = Taught() if rewritten > self._revision else self._taught
                entries = catalogue.entries(self.sense.name, after=kept.entries[-1].id if kept.entries else 0)
                records = catalogue.records(self.sense.name)
                if entries == self._taught.entries:  # What was rewritten was another subject's.
                    kept, entries = self._taught, []
                if entries or kept is not self._taught or records != kept.records:
                    known = {} if kept is self._taught else self._features_by_id()
                    features = self._features(catalogue, entries, known, computed)
                    self._taught = replace(kept.plus(entries, features), records=records)
                    self._models = {}
                self._revision = revision
            if computed:
                with contextlib.suppress(MemoryFileError):  # On a full disk they are computed again next time.
                    self.memory.cache_features(computed)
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

    def _features_by_id(self) -> dict[int, Features]:
        return {entry.id: features for entry, features in zip(self._taught.entries, self._taught.features, strict=True)}

    def _features(
        self,
        catalogue: Catalogue,
        entries: Sequence[Entry],
        known: dict[int, Features],
        computed: list[tuple[int, str, bytes]],
    ) -> list[Features]:
        """From `known`, else from the file, else computed afresh and added to `computed`."""
        recipe = self.method.recipe
        digests = {entry.id: entry.digest for entry in entries if entry.id not in known}
        for id, data in catalogue.features(recipe, digests):
            known[id] = Features(safetensors.numpy.load(data), digests[id])
        for id in digests.keys() - known.keys():
            data = self.described(catalogue.example(id).parts).features[recipe]
            known[id] = Features(safetensors.numpy.load(data), digests[id])
            computed.append((id, recipe, data))
        return [known[entry.id] for entry in entries]
