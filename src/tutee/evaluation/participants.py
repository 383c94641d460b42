"""How each teacher of a study got on, from the journal: what their lessons had achieved after each stretch of time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from tutee.arrays import Ints, Mask
from tutee.evaluation.plan import Plan, Round
from tutee.learning.taught import Taught
from tutee.memory import names

MOMENTS = 8
"""Of each participant, at which the robot is fitted again."""
ASKED = 100
"""Examples that each moment is tested on."""


@dataclass(frozen=True)
class Moment:
    teacher: str
    minutes: float
    """Since their first line in the journal."""
    questions: int
    """That the robot had asked them about this subject."""
    examples: int
    """Of theirs so far."""
    accuracy: float | None = None
    """Of a robot with those examples alone, on all the names that they came to teach. None if nothing can test it."""


def moments(
    journal: Iterable[Mapping[str, Any]], subject: str, taught: Taught, plan: Plan
) -> list[tuple[Moment, Round]]:
    lines = defaultdict(list)
    for line in journal:
        lines[line["teacher"] and names.key(line["teacher"])].append(line)
    ids, rows = np.array([entry.id for entry in taught.entries]), defaultdict(list)
    for row, entry in enumerate(taught.entries):
        rows[entry.teacher and names.key(entry.teacher)].append(row)
    found = []
    for key, own in lines.items():
        theirs = np.isin(np.arange(len(ids)), rows[key])
        teach, ask = _sides(plan, theirs)
        start, questions, count, lessons = datetime.fromisoformat(own[0]["at"]), 0, 0, []
        for line in (line for line in own if line.get("subject") == subject):
            questions += line["kind"] == "question"
            if "examples" in line:
                minutes, count = (
                    (datetime.fromisoformat(line["at"]) - start).total_seconds() / 60,
                    count + line["examples"],
                )
                lessons.append((Moment(line["teacher"] or "(no name)", minutes, questions, count), line.get("last", 0)))
        for i in np.unique(np.linspace(0, len(lessons) - 1, min(MOMENTS, len(lessons))).round().astype(int)):
            moment, last = lessons[i]  # Without a last id, a line does not say which examples were there by then.
            found.append(
                (moment, Round("participant", 0, np.flatnonzero(teach & (ids <= last)), ask if last else ask[:0]))
            )
    return found


def _sides(plan: Plan, theirs: Mask) -> tuple[Mask, Ints]:
    """They are tested on other people's examples of their names, or without any on their own last take of each."""
    others = ~theirs & np.isin(plan.labels, plan.labels[theirs])
    if others.any():
        return theirs, plan.sample(others, ASKED)
    takes = defaultdict(list)
    for label, take in dict.fromkeys(zip(plan.labels[theirs], plan.takes[theirs], strict=True)):
        takes[label].append(take)
    held = np.isin(plan.takes, [own[-1] for own in takes.values() if len(own) > 1])
    return theirs & ~held, plan.sample(theirs & held, ASKED)
