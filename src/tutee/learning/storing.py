"""Writing lessons to the memory."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tutee.learning import blame
from tutee.learning.knowledge import Knowledge
from tutee.learning.lesson import Lesson
from tutee.learning.verdict import Verdict
from tutee.memory import Example, Record, names

Packed = Mapping[str, bytes]


def store(
    knowledge: Knowledge[Any],
    takes: Sequence[tuple[Lesson, list[Example]]],
    records: Iterable[Record] = (),
    earlier: Sequence[int] = (),
    note: Mapping[str, Any] | None = None,
) -> dict[str, list[int]]:
    """One undo step; the new ids by label. With `earlier`, this is more of the take and the step that stored those."""
    memory, subject, first = knowledge.memory, knowledge.sense.name, earlier[0] if earlier else 0
    ids: dict[str, list[int]] = {}
    with memory.step(continues=first) as step:
        step.enrol(subject, knowledge.sense.shares_names_with or subject)
        for lesson, take in takes:
            new = step.add(subject, lesson.name, take, memory.who(lesson.teacher), joins=first)
            ids.setdefault(step.annotate(subject, lesson.name, lesson.kind).name, []).extend(new)
        for record in records:
            if record.label is None or step.find_label(subject, record.label):
                step.record(subject, record)
        if ids:
            what = repr(*ids) if len(ids) == 1 else f"{len(ids)} labels"
            count = sum(map(len, ids.values())) + len(earlier) * step.continued
            step.summary = f"taught {what} from {names.counted(count, 'example')}"
    teachers = {names.key(lesson.name): lesson.teacher for lesson, _ in takes}
    for label, new in ids.items():
        facts: dict[str, Any] = {
            "kind": "lesson",
            "subject": subject,
            "label": label,
            "examples": len(new),
            "last": new[-1],
        }
        memory.note(teacher=teachers.get(names.key(label), takes[0][0].teacher), **facts | dict(note or {}))
    return ids


def store_packed(
    knowledge: Knowledge[Any],
    lesson: Lesson,
    takes: Iterable[Iterable[Packed]],
    said: Verdict | None = None,
    earlier: Sequence[int] = (),
) -> list[int]:
    """One lesson, under a label's own name. `said` is the robot's verdict, where the lesson answers or corrects it."""
    described = [(lesson, [knowledge.described(parts) for parts in take]) for take in takes]
    records, note = [], None
    if said is not None:
        digests, teacher = [take[0].digest for _, take in described], knowledge.memory.who(lesson.teacher)
        records = blame.after_correction(knowledge.taught(), said, lesson.name, digests, teacher)
        note = {"kind": "correction", "was": said.best} if said.best not in (None, lesson.name) else None
    return next(iter(store(knowledge, described, records, earlier, note).values()))
