"""Teaching a fresh learner from one side of a split and asking it about the other."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from tutee.evaluation import metrics
from tutee.evaluation.splits import Split, grouped, take_of
from tutee.learning.verdict import Verdict


class Learner(Protocol):
    """A `Subject`, or a baseline that is measured beside one."""

    def teach(
        self, name: str, examples: Any, teacher: str | None = None, *, together: bool | None = None
    ) -> object: ...

    def recognize_many(self, examples: Iterable[Any]) -> list[Verdict]: ...


@dataclass(frozen=True)
class Outcome:
    truth: list[str | None]
    """None for a sample whose label was not taught."""
    verdicts: list[Verdict]

    @property
    def known(self) -> "Outcome":
        rows = [row for row, label in enumerate(self.truth) if label is not None]
        return Outcome([self.truth[row] for row in rows], [self.verdicts[row] for row in rows])

    @property
    def right(self) -> list[bool]:
        return [label is not None and v.best == label for label, v in zip(self.truth, self.verdicts, strict=True)]

    @property
    def accuracy(self) -> float:
        """Top-1 on the taught labels, whether or not the learner was sure."""
        return float(np.mean(self.known.right))

    @property
    def macro_f1(self) -> float:
        return metrics.macro_f1(self.known.truth, [verdict.best for verdict in self.known.verdicts])

    @property
    def calibration_error(self) -> float:
        return metrics.calibration_error(self.known.right, [verdict.confidence for verdict in self.known.verdicts])

    @property
    def unknown_auroc(self) -> float:
        """How well strangeness tells untaught labels from taught ones."""
        return metrics.auroc([label is None for label in self.truth], [v.strangeness for v in self.verdicts])

    def named(self, *, known: bool) -> float:
        """The share of known, or of unknown, samples that were given a name."""
        pairs = zip(self.truth, self.verdicts, strict=True)
        return float(np.mean([verdict.label is not None for label, verdict in pairs if (label is not None) == known]))


def trial(learner: Learner, split: Split) -> Outcome:
    for (label, teacher, _), samples in grouped(split.teach, lambda s: (s.label, s.teacher, take_of(s))).items():
        learner.teach(label, [sample.given for sample in samples], teacher, together=True)
    taught = {sample.label for sample in split.teach}
    verdicts = learner.recognize_many([sample.given for sample in split.test])
    truth = [sample.label if sample.label in taught else None for sample in split.test]
    return Outcome(truth, [replace(verdict, region=None) for verdict in verdicts])  # Masks would fill the RAM.


def learning_curve(
    fresh: Callable[[], Learner], split: Callable[[int, int], Split], sizes: Sequence[int], draws: int
) -> dict[int, list[Outcome]]:
    """For each size, the outcomes of `split(size, seed)` for `draws` seeds."""
    return {size: [trial(fresh(), split(size, seed)) for seed in range(draws)] for size in sizes}
