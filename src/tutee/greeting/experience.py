"""The greeting's records in the memory, and the latest of them as cues."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from tutee.greeting.cues import cues
from tutee.greeting.decision import ACTIONS, HANDSHAKE
from tutee.greeting.lesson import Lesson
from tutee.greeting.stored import StoredStep
from tutee.memory import Memory, Record, names

SUBJECT, OFFER, STEP = "greeting", "offer", "step"
"""Where the records are: a step in which a hand was offered has one topic, and any other step the other."""
OFFERS, STEPS = 500, 1200
"""The latest of each, which the default learns from. That bounds its time, and lets it follow a place that changes."""
LAG = 64
"""The most records by which what is slow to fit stays behind."""


class Row(NamedTuple):
    """One person over one step."""

    cues: list[float]
    action: int
    reward: float
    after: list[float] | None


class Latest:
    """Of one topic."""

    def __init__(self, most: int) -> None:
        self.count, self._most = 0, most
        self.kept: deque[list[Row]] = deque(maxlen=most + LAG)

    @property
    def settled(self) -> int:
        """The count, rounded down by less than a sixteenth."""
        return self.count - self.count % min(LAG, 1 << max(self.count.bit_length() - 5, 0))

    def rows(self, end: int) -> list[Row]:
        """Of the records that were the latest when there were `end`."""
        steps = list(self.kept)[: len(self.kept) - (self.count - end)]
        return [row for step in steps[-self._most :] for row in step]


class Experience:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._revision = memory, (-1, -1)
        self.offers, self.steps = Latest(OFFERS), Latest(STEPS)
        self.version = 0
        """Changes when records may have been taken away."""

    def keep(self, lessons: Sequence[Lesson], teacher: str | None) -> None:
        """As one undo step."""
        records = [
            Record(OFFER if lesson.action == HANDSHAKE else STEP, stored.body(), None, self._memory.who(teacher))
            for lesson in lessons
            if (stored := lesson.stored())
        ]
        if not records:
            return
        with self._memory.step() as step:
            revision = step.revision()
            step.enrol(SUBJECT, SUBJECT)
            for record in records:
                step.record(SUBJECT, record)
            step.summary = f"learned from {names.counted(len(records), 'step')} of greeting"
        if revision == self._revision:  # Nothing else has changed, so the memory need not be searched for what is new.
            for record in records:
                latest = self.offers if record.topic == OFFER else self.steps
                latest.kept.append(_rows(record.body))
                latest.count += 1
            self._revision = (revision[0] + 1, revision[1])

    def forget(self) -> str:
        with self._memory.step() as step:
            if count := sum(step.count_records(SUBJECT, topic) for topic in (OFFER, STEP)):
                step.summary = f"forgot {names.counted(count, 'step')} of greeting"
                for topic in (OFFER, STEP):
                    step.retract(SUBJECT, topic)
        return step.summary or "there is no greeting to forget"

    def outcomes(self) -> tuple[int, list[bool]]:
        """The number of all steps, and whether each hand was taken."""
        with self._memory.read() as catalogue:
            offers = [_parsed(record.body) for record in catalogue.records(SUBJECT, topic=OFFER)]
            steps = len(offers) + catalogue.count_records(SUBJECT, STEP)
        return steps, [offer.people[0].reward > 0 for offer in offers if offer]

    def refresh(self) -> None:
        """Reads what has changed, whoever changed it."""
        with self._memory.read() as catalogue:
            if (revision := catalogue.revision()) == self._revision:
                return
            if revision[1] != self._revision[1]:
                self.offers, self.steps, self.version = Latest(OFFERS), Latest(STEPS), self.version + 1
            for topic, latest in ((OFFER, self.offers), (STEP, self.steps)):
                count = catalogue.count_records(SUBJECT, topic)
                if count > latest.count:
                    skip = max(latest.count, count - (latest.kept.maxlen or 0))
                    latest.kept.extend(_rows(record.body) for record in catalogue.records(SUBJECT, skip, topic))
                latest.count = count
            self._revision = revision


def _parsed(body: Any) -> StoredStep | None:
    """A record that is not a step, as a stranger's export may hold, is passed over."""
    try:
        return StoredStep.model_validate(body)
    except ValueError:
        return None


def _rows(body: Any) -> list[Row]:
    if not (step := _parsed(body)):
        return []
    try:
        pairs = [(one, *step.sightings(one)) for one in step.people]
    except ValueError:
        return []
    return [
        Row(cues(now), ACTIONS.index(one.action), one.reward, cues(after) if after else None)
        for one, now, after in pairs
    ]
