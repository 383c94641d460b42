"""The contract that every subject and method keeps. Run it on your own with `check_subject`."""

import random
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.robot import Tutee

TOLERANCE = 1e-4
"""Sums taken in another order differ by less."""


@dataclass
class Candidate:
    """A subject under test. `examples` has three names or more, each with four plainly alike examples or more."""

    subject_of: Callable[[Tutee], Subject[Any]]
    examples: Mapping[str, Sequence[Any]]
    methods: Mapping[str, str] | None = None

    @contextmanager
    def opened(self, path: Path | None = None) -> Iterator[tuple[Tutee, Subject[Any]]]:
        with Tutee(path, methods=self.methods) as robot:
            yield robot, self.subject_of(robot)

    def teach_all(self, subject: Subject[Any]) -> None:
        """The last example of each name is kept for asking."""
        for name, examples in self.examples.items():
            subject.teach(name, list(examples[:-1]), together=False)

    def answers(self, subject: Subject[Any]) -> list[Verdict]:
        verdicts = [subject.recognize(examples[-1]) for examples in self.examples.values()]
        for verdict in verdicts:
            _well_formed(verdict, subject)
        return verdicts


def _require(holds: object, promise: str) -> None:
    if not holds:
        raise AssertionError(promise)


def _well_formed(verdict: Verdict, subject: Subject[Any]) -> None:
    _require((verdict.label is None) == (verdict.reason is not None), "a verdict has a label or a reason")
    _require(verdict.scores.keys() == subject.labels().keys(), "every label has a score")
    _require(0 <= verdict.confidence <= 1 and 0 <= verdict.strangeness < np.inf, "figures are in range")
    if verdict.best is not None:
        for scores in (verdict.scores, *verdict.members.values()):
            _require(abs(sum(scores.values()) - 1) < TOLERANCE, "scores add up to 1")
        stored = {entry.id for entry in subject.examples(verdict.best)}
        _require(verdict.evidence and {one.id for one in verdict.evidence} <= stored, "evidence is stored examples")


def _same(first: Sequence[Verdict], second: Sequence[Verdict], promise: str) -> None:
    for a, b in zip(first, second, strict=True):
        _require(a.reason == b.reason and a.scores.keys() == b.scores.keys(), promise)
        gaps = [
            a.confidence - b.confidence,
            a.strangeness - b.strangeness,
            *(a.scores[n] - b.scores[n] for n in a.scores),
        ]
        _require(max(map(abs, gaps)) < TOLERANCE, promise)


def no_class(candidate: Candidate) -> None:
    with candidate.opened() as (_, subject):
        _require({v.reason for v in candidate.answers(subject)} == {"nothing-taught"}, "it says that nothing is taught")


def one_example(candidate: Candidate) -> None:
    name, examples = next(iter(candidate.examples.items()))
    with candidate.opened() as (_, subject):
        subject.teach(name, [examples[0]])
        _require(subject.recognize(examples[0]).label == name, "one example is recognised at once")
        _require({v.best for v in candidate.answers(subject)} == {name}, "the only label is the best")


def one_class(candidate: Candidate) -> None:
    name, examples = next(iter(candidate.examples.items()))
    with candidate.opened() as (_, subject):
        subject.teach(name, list(examples[:-1]), together=False)
        own, *others = candidate.answers(subject)
        _require(own.label == name, "a new example of the only label is named")
        _require(all(own.confidence > other.confidence for other in others), "other things get less confidence")


def lopsided_counts(candidate: Candidate) -> None:
    (common, many), (rare, few), *_ = candidate.examples.items()
    with candidate.opened() as (_, subject):
        subject.teach(common, list(many[:-1]) * 8, together=False)
        subject.teach(rare, [few[0]])
        _require([v.best for v in candidate.answers(subject)[:2]] == [common, rare], "many examples do not drown one")


def same_seed_same_result(candidate: Candidate) -> None:
    with candidate.opened() as (_, first), candidate.opened() as (_, second):
        candidate.teach_all(first)
        candidate.teach_all(second)
        answers = candidate.answers(first)
        _require([v.best for v in answers] == list(candidate.examples), "plainly different things are told apart")
        _same(answers, candidate.answers(second), "the same seed gives the same result")
        _same(answers, candidate.answers(first), "recognising changes nothing")
        _same(answers, first.recognize_many([e[-1] for e in candidate.examples.values()]), "a batch answers alike")


def reopening_changes_nothing(candidate: Candidate) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with candidate.opened(Path(folder, "a.tutee")) as (robot, subject):
            candidate.teach_all(subject)
            before = candidate.answers(subject)
            robot.export(Path(folder, "export"))
        with candidate.opened(Path(folder, "a.tutee")) as (_, subject):
            _same(before, candidate.answers(subject), "a reopened memory answers as before")
        with candidate.opened() as (robot, subject):
            robot.import_(Path(folder, "export"))
            _same(before, candidate.answers(subject), "an imported memory answers as the exported one")


def history_does_not_matter(candidate: Candidate, seed: int = 0, steps: int = 16) -> None:
    """Any run of teach, rename, forget and undo answers like a fresh memory with the same contents."""
    chance, names = random.Random(seed), [*candidate.examples, "another name"]
    pool = [(name, example) for name, examples in candidate.examples.items() for example in examples[:-1]]
    states: list[dict[int, str]] = [{}]
    with ExitStack() as stack:
        robot, subject = stack.enter_context(candidate.opened())
        for step in range(1, steps + 1):
            now = states[-1]
            unused = [i for i in range(len(pool)) if i not in now]
            verb = chance.choice(["teach"] * 3 * bool(unused) + ["rename", "forget", "undo"] * bool(now))
            if verb == "teach":
                chosen = chance.sample(unused, min(2, len(unused)))
                subject.teach(name := pool[chosen[0]][0], [pool[i][1] for i in chosen], together=False)
                states.append(now | dict.fromkeys(chosen, name))
            elif verb == "rename":
                subject.rename(old := chance.choice(list(now.values())), new := chance.choice(names))
                states.append({i: new if name == old else name for i, name in now.items()})
            elif verb == "forget":
                subject.forget(old := chance.choice(list(now.values())))
                states.append({i: name for i, name in now.items() if name != old})
            else:
                robot.undo()
                states.pop()
            subject.recognize(pool[0][1])  # Whatever is cached now must not go stale.
            if step % 8 == 0 or step == steps:
                _, fresh = stack.enter_context(candidate.opened())
                for i, name in sorted(states[-1].items()):
                    fresh.teach(name, [pool[i][1]])
                _same(candidate.answers(subject), candidate.answers(fresh), "only the contents decide the answer")


CHECKS: tuple[Callable[[Candidate], None], ...] = (
    no_class,
    one_example,
    one_class,
    lopsided_counts,
    same_seed_same_result,
    reopening_changes_nothing,
    history_does_not_matter,
)


def check_subject(subject_of: Callable[[Tutee], Subject[Any]], examples: Mapping[str, Sequence[Any]]) -> None:
    """Raises `AssertionError` with the first promise that the subject breaks."""
    for check in CHECKS:
        check(Candidate(subject_of, examples))
