"""The part of an evaluation that runs on a worker. It gets features, and never opens the memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import safetensors.numpy

from tutee.evaluation.plan import Round
from tutee.learning.parallel import one_blas_thread
from tutee.learning.sense import Sense
from tutee.learning.subject import Subject
from tutee.learning.taught import Features, Taught
from tutee.learning.verdict import Verdict
from tutee.robot import SUBJECTS, Tutee
from tutee.workers import Mapper

BATCH = 16
"""Examples that are described in one job."""


@dataclass(frozen=True, eq=False)
class Blueprint:
    """How to build a subject again, with any of its methods."""

    name: str
    method: str
    sense: Sense[Any] | None
    """Of a subject that the user added."""
    seed: int
    novelty: str
    dial: float
    reads: Mapping[str, tuple[str, Taught]]
    """The method and the examples of each subject that this one builds on."""

    @classmethod
    def of(cls, robot: Tutee, subject: Subject[Any], method: str) -> Self:
        others = map(robot.subject, SUBJECTS.get(subject.name, ())[2:])
        reads = {other.name: (other.method, other.knowledge.taught()) for other in others}
        own, curiosity = None if subject.name in SUBJECTS else subject.sense, subject.curiosity
        return cls(subject.name, method, own, curiosity.seed, curiosity.novelty, curiosity.dial, reads)

    def build(self) -> Subject[Any]:
        methods = {name: method for name, (method, _) in self.reads.items()}
        methods |= {} if self.sense else {self.name: self.method}
        robot = Tutee(methods=methods, seed=self.seed, novelty=self.novelty)
        for name, (_, taught) in self.reads.items():
            robot.subject(name).knowledge.adopt(taught)
        return robot.add(self.sense, self.method) if self.sense else robot.subject(self.name)


@dataclass
class _Bench:
    """Builds each subject once on each worker."""

    _built: dict[Blueprint, Subject[Any]] = field(default_factory=dict, init=False)

    def subject(self, blueprint: Blueprint) -> Subject[Any]:
        if blueprint not in self._built:
            self._built.setdefault(blueprint, blueprint.build())
        return self._built[blueprint]


@dataclass
class _Describing(_Bench):
    blueprint: Blueprint

    def __call__(self, batch: Sequence[Mapping[str, bytes]]) -> list[bytes]:
        knowledge = self.subject(self.blueprint).knowledge
        return [knowledge.described(parts).features[knowledge.method.recipe] for parts in batch]


def described(subject: Subject[Any], taught: Taught, blueprint: Blueprint, mapper: Mapper) -> Taught:
    """The subject's examples, with the features of the blueprint's method."""
    recipe = subject.sense.methods[blueprint.method]().recipe
    if recipe == subject.knowledge.method.recipe:
        return taught

    def parts(ids: Sequence[int]) -> list[Mapping[str, bytes]]:
        with subject.memory.read() as catalogue:
            return [catalogue.example(id).parts for id in ids]

    with subject.memory.read() as catalogue:
        stored = dict(catalogue.features(recipe, (entry.id for entry in taught.entries)))
    missing = [entry.id for entry in taught.entries if entry.id not in stored]
    batches = (parts(missing[start : start + BATCH]) for start in range(0, len(missing), BATCH))
    computed = mapper(_Describing(blueprint), batches) if missing else []
    stored |= zip(missing, (data for batch in computed for data in batch), strict=True)
    features = [Features(safetensors.numpy.load(stored[entry.id]), entry.digest) for entry in taught.entries]
    return Taught(records=taught.records).plus(taught.entries, features)


class Job(NamedTuple):
    paper: int
    """An index into the examiner's papers."""
    rounds: Sequence[Round]


@dataclass
class Examiner(_Bench):
    papers: Sequence[tuple[Blueprint, Taught]]

    def __call__(self, job: Job) -> list[list[Verdict]]:
        return [self._verdicts(*self.papers[job.paper], one) for one in job.rounds]

    def _verdicts(self, blueprint: Blueprint, taught: Taught, one: Round) -> list[Verdict]:
        """Fit as after a lesson, with calibration and blame, and give the bare verdicts on the asked examples."""
        if not len(one.teach) or not len(one.ask):
            return [Verdict(reason="nothing-taught")] * len(one.ask)
        fitter = self.subject(blueprint).knowledge.fitter
        with one_blas_thread:
            model = fitter.fit(taught.select(one.teach))
            verdicts = model.verdicts([taught.features[row] for row in one.ask], blueprint.dial)
        return [Verdict(v.best, v.reason, v.confidence, v.strangeness) for v in verdicts]
