"""Inputs in, verdicts out: one by one, in batches, or over a whole recording."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice
from typing import Any, Generic, TypeVar

from tutee.errors import NothingSeenError, UnusableError
from tutee.learning.lesson import attempt
from tutee.learning.method import Method
from tutee.learning.model import Model
from tutee.learning.parallel import mapped, one_blas_thread
from tutee.learning.sense import Sense
from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict
from tutee.learning.voting import vote

E = TypeVar("E")

BATCH = 256
"""Light inputs that are judged together."""


@dataclass
class Recognizer(Generic[E]):
    """What a subject knows at one moment."""

    sense: Sense[E]
    method: Method[E]
    model: Model | None
    dial: float

    def one(self, given: Any) -> Verdict:
        sense = self.sense.recognising(lambda: self)
        if (frames := sense.frames(given)) is None:
            return self.judge(sense.read, [given])[0]
        return vote(self.judge(sense.follow(), (frame for _, frame in frames)))

    def each(self, inputs: Iterable[Any]) -> Iterator[Verdict | UnusableError]:
        """On all cores and in order, with the error itself for a file that cannot be read."""
        for light, run in groupby(inputs, self.sense.light):
            if light:
                while batch := list(islice(run, BATCH)):
                    yield from self.judge(self.sense.read, batch)
            else:
                yield from mapped(partial(attempt, self.one), run)

    @one_blas_thread
    def judge(self, read: Callable[[Any], E], inputs: Iterable[Any]) -> list[Verdict]:
        """The verdicts on what `read` makes of each input."""
        verdicts: list[Verdict] = []
        queries: dict[int, Features] = {}
        for given in inputs:
            try:
                example = read(given)
            except NothingSeenError as error:
                verdicts.append(Verdict(reason="nothing-seen", detail=str(error)))
                continue
            if self.model:
                queries[len(verdicts)] = Features(self.method.describe(example))
            verdicts.append(Verdict(reason="nothing-taught", region=self.sense.region(example)))
        if self.model and queries:
            for place, verdict in zip(queries, self.model.verdicts(list(queries.values()), self.dial), strict=True):
                verdicts[place] = replace(verdict, region=region) if (region := verdicts[place].region) else verdict
        return verdicts
