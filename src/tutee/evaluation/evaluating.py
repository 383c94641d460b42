"""How well a robot knows what it was taught."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from tutee.errors import BadInputError, NotFoundError
from tutee.evaluation import findings, participants
from tutee.evaluation.advice import advice
from tutee.evaluation.examiner import Blueprint, Examiner, Job, described
from tutee.evaluation.plan import FOLDS, By, Plan, Round
from tutee.evaluation.report import Report, SubjectReport
from tutee.learning.subject import Subject
from tutee.learning.taught import Taught
from tutee.learning.verdict import Verdict
from tutee.robot import Tutee
from tutee.workers import Mapper, on_cores

FEW = 100
"""Examples. Fewer are evaluated before other processes would have started."""


@dataclass
class _Exam:
    subject: Subject[Any]
    taught: Taught
    methods: list[str]
    plan: Plan
    rounds: list[Round]
    moments: list[tuple[participants.Moment, Round]]


def evaluate(
    robot: Tutee,
    subjects: str | Iterable[str] | None = None,
    *,
    methods: str | Iterable[str] = (),
    by: By | None = None,
    mapper: Mapper | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """Hold out whole teachers or takes of each subject that has examples. It changes nothing.

    `methods` are compared with the one in use, and "all" is every one. By default the rounds run on the local cores; a
    `mapper` from `tutee.workers` runs them elsewhere, with the same result.
    """
    if by not in (None, *FOLDS):
        raise NotFoundError("way to split", by, FOLDS)
    wanted = [methods] if isinstance(methods, str) else list(methods)
    asked = [subjects] if isinstance(subjects, str) else list(subjects or _taught(robot))
    pupils = [pupil for pupil in map(robot.subject, asked) if pupil.labels()]
    greeting = robot.greeting.curve() if not subjects else []
    if not pupils and not greeting:
        raise BadInputError(
            f"there is nothing to evaluate: no {' or '.join(asked) if subjects else 'names'} are taught"
        )
    offered = {name for pupil in pupils for name in pupil.sense.methods}
    if unknown := set(wanted) - {"all", *offered}:
        raise NotFoundError("method", unknown.pop(), offered)

    journal = robot.journal()
    exams = [_exam(pupil, wanted, by, journal) for pupil in pupils]
    mapper = mapper or (map if sum(len(exam.taught) for exam in exams) < FEW else on_cores)
    papers: list[tuple[Blueprint, Taught]] = []
    jobs: list[Job] = []
    for exam in exams:
        for method in exam.methods:
            blueprint = Blueprint.of(robot, exam.subject, method)
            own = [one for _, one in exam.moments] if method == exam.subject.method else []
            together = getattr(exam.subject.sense.methods[method], "remembers_pairs", False)
            for one in (*exam.rounds, *own):
                if together and one.kind not in ("known", "participant"):
                    jobs[-1] = Job(len(papers), [*jobs[-1].rounds, one])
                else:
                    jobs.append(Job(len(papers), [one]))
            papers.append((blueprint, described(exam.subject, exam.taught, blueprint, mapper)))
    results: list[list[Verdict]] = []
    for done, verdicts in enumerate(mapper(Examiner(papers), jobs), 1):
        results += verdicts
        progress(done, len(jobs))
    marked = zip((one for job in jobs for one in job.rounds), results, strict=True)
    return Report([_report(exam, marked) for exam in exams], greeting)


def _taught(robot: Tutee) -> list[str]:
    with robot.memory.read() as catalogue:
        stored = catalogue.subjects()
    return [name for name in robot.subject_names() if name in stored]


def _exam(subject: Subject[Any], wanted: Collection[str], by: By | None, journal: Sequence[dict[str, Any]]) -> _Exam:
    taught, apart = subject.knowledge.taught(), subject.knowledge.method.apart if subject.sense.turns else None
    try:
        plan = Plan.of(taught, by, subject.curiosity.seed, apart)
    except BadInputError as error:
        raise BadInputError(f"{subject.name}: {error}") from None
    others = [name for name in subject.sense.methods if {name, "all"} & set(wanted) and name != subject.method]
    rounds = list(plan.rounds())
    moments = participants.moments(journal, subject.name, taught, plan)
    return _Exam(subject, taught, [subject.method, *(others if rounds else [])], plan, rounds, moments)


def _report(exam: _Exam, marked: Iterable[tuple[Round, list[Verdict]]]) -> SubjectReport:
    """Takes this exam's rounds from the front of `marked`."""
    taught, figures, known, progress = exam.taught, [], {}, []
    for method in exam.methods:
        if pools := findings.pooled(taught, list(islice(marked, len(exam.rounds)))):
            figures.append(findings.figures(method, exam.plan, pools))
            known[method] = pools["known", 0]
        for (moment, _), (one, verdicts) in zip(exam.moments * (method == exam.subject.method), marked, strict=False):
            right = [v.best == taught.entries[row].label for row, v in zip(one.ask, verdicts, strict=True)]
            progress.append(replace(moment, accuracy=float(np.mean(right)) if right else None))
    counts = (len(np.unique(column)) for column in (exam.plan.takes, exam.plan.teachers))
    said = advice(taught, exam.plan, figures, known)
    return SubjectReport(
        exam.subject.name,
        exam.plan.by,
        len(taught.names),
        len(taught),
        next(counts),
        next(counts),
        figures,
        said,
        progress,
    )
