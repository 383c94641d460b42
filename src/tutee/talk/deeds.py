"""Fission: the actions that rules can name. Each takes the turn's slots and may fill more for the phrase."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, Protocol

from tutee.errors import BadInputError
from tutee.learning.look import Look
from tutee.learning.question import Question
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.memory import Memory, names
from tutee.talk.dialogue import Slots
from tutee.talk.facts import Subjects, in_view, namesakes, verdict_on
from tutee.talk.lessons import LiveLesson, TriedLesson, WatchedLesson, WholeLesson
from tutee.talk.spoken_lesson import SpokenLesson
from tutee.talk.understanding import Intent

MOST_NAMES = 12
"""That are read out."""


class Host(Protocol):
    """What a conversation needs of `tutee.greeting.host.Host`."""

    @property
    def offer(self) -> object: ...

    def answer(self, accepted: bool) -> bool: ...


class Deeds:
    def __init__(
        self, memory: Memory, subjects: Callable[[], Subjects], word: Callable[[str], str], tap: Callable[[Look], None]
    ) -> None:
        self._memory, self._subjects, self._word, self._tap = memory, subjects, word, tap
        self.lesson: LiveLesson | None = None
        """The open lesson, or the last one, which a correction may be about."""
        self.question: Question | None = None
        self.host: Host | None = None
        self._named: Look | None = None
        self._slots: Slots = {}
        self._intent, self._time = Intent("other"), 0.0

    def do(self, action: str, slots: Slots, intent: Intent, time: float) -> None:
        self._slots, self._intent, self._time = slots, intent, time
        getattr(self, f"_{action}")()

    @property
    def open(self) -> LiveLesson | None:
        """The lesson that is following the streams."""
        return self.lesson if self.lesson and self.lesson.subject.tap else None

    def _slot(self, name: str) -> str:
        if name not in self._slots:
            raise BadInputError(f"a rule acts on the {name} before it is known")
        return self._slots[name]

    @property
    def _subject(self) -> Subject[Any]:
        return self._subjects()[self._slot("subject")]

    def _begin(self, lesson: LiveLesson) -> None:
        self.lesson, lesson.subject.tap = lesson, self._tap

    def _this(self, look: Look | None = None) -> Look:
        if look := look or in_view(self._subject, self._time):
            return look
        raise BadInputError("there is nothing in view")

    def _learn(self) -> None:
        self._finish()
        self._take(self._this())
        for other in namesakes(self._subjects(), self._subject):  # What is seen and felt at once is learned both ways.
            if other.sense.felt and (felt := in_view(other, self._time)):
                WholeLesson(other, self._slot("name"), felt)

    def _take(self, look: Look, said: Verdict | None = None) -> None:
        subject, name = self._subject, self._slot("name")
        if subject.sense.felt or subject.sense.performed:
            self.lesson = WholeLesson(subject, name, look, said)
        else:
            self._begin(SpokenLesson(subject, name, look, said))

    def _look(self) -> None:
        """Remember what the answer is about, for a correction."""
        self._named = in_view(self._subject, self._time)

    def _correct(self) -> None:
        self._finish()
        look, self._named = self._this(self._named), None
        self._take(look, verdict_on(self._subject, look))

    def _dismiss(self) -> None:
        """What the answer was about is a false sighting."""
        subject: Any = self._subject
        if not hasattr(subject, "dismiss"):
            raise BadInputError(f"{subject.name} cannot be dismissed")
        look, self._named = self._this(self._named), None
        subject.dismiss(look.example)

    def _christen(self) -> None:
        """A name for what is taught without speech."""
        free = (f"{self._word('thing')} {number}" for number in count(1))
        taken = set(map(names.key, self._subject.labels()))
        self._slots["name"] = next(name for name in free if names.key(name) not in taken)

    def _record(self) -> None:
        self._finish()
        subject, name = self._subject, self._slots.get("name")
        if subject.sense.performed:
            self._begin(WatchedLesson(subject, name))
        else:
            self._begin(
                TriedLesson(subject, self._slot("name")) if subject.sense.felt else SpokenLesson(subject, name, None)
            )

    def _mark(self) -> None:
        if isinstance(self.lesson, WatchedLesson) and self.lesson.unnamed:
            self.lesson.mark(self._intent.name or "")

    def _accept(self) -> None:
        if self.host:
            self.host.answer(True)

    def _refuse(self) -> None:
        if self.host:
            self.host.answer(False)

    def _explain(self) -> None:
        subject: Any = self._subject
        if not hasattr(subject, "explain"):
            raise BadInputError(f"{subject.name} have no steps")
        self._slots["names"] = self._steps(subject.explain(self._slot("name")).core, ", ")

    def _prompt(self) -> None:
        if progress := getattr(self._subject.observer, "progress", None):
            self._slots["names"] = self._steps(progress.next, f" {self._word('or')} ")
            self._slots["other"] = self._steps(progress.skipped, ", ")

    def _steps(self, steps: Sequence[str], between: str) -> str:
        return between.join(steps[:MOST_NAMES]).replace(">", self._word("to"))

    def _title(self) -> None:
        if self.lesson:
            self.lesson.title(self._slot("name"))

    def _pause(self) -> None:
        if self.lesson:
            self.lesson.pause()

    def _finish(self) -> None:
        self._pause()
        if self.lesson and self.lesson.titled and self.lesson.count and not self.lesson.unnamed:
            self._slots["count"] = str(len(self.lesson.finish()))

    def _discard(self) -> None:
        self._pause()
        lesson, self.lesson = self.lesson, None
        if lesson:
            lesson.discard()

    def _relabel(self) -> None:
        if self.lesson:
            self.lesson.relabel(self._slot("name"))

    def _answer(self) -> None:
        if self.question:
            self._slots["name"] = self._intent.name or self._slot("best")
            self._subjects()[self.question.subject].answer(self.question, self._slots["name"])
            self.question = self.lesson = None

    def _decline(self) -> None:
        if self.question:
            self._subjects()[self.question.subject].answer(self.question, None)
            self.question = None

    def _ignore(self) -> None:
        if self.question:
            self._memory.note("answer", subject=self.question.subject, question=self.question.id, outcome="ignored")
            self.question = None

    def _limbs(self) -> None:
        intent, subject = self._intent, self._subject
        if not hasattr(subject, "tell_limbs") or not self.question:
            raise BadInputError("nothing was asked about limbs")
        if intent.limbs and intent.rank is None:
            subject.answer(self.question, list(intent.limbs))
        else:
            said = {"rank": intent.rank} if intent.rank else {"important": intent.kind == "yes"}
            subject.tell_limbs(intent.limbs or self._slot("asked limb"), pose=self.question.options[0], **said)
            self._memory.note("answer", subject=subject.name, question=self.question.id, outcome="answered")
        self.question = None

    def _forget(self) -> None:
        self.lesson = None
        name, subject = self._slot("name"), self._subject
        others = [] if subject.sense.felt else namesakes(self._subjects(), subject)
        owners = [subject, *(other for other in others if name in other.labels())]
        with self._memory.step() as step:  # Forgetting an object takes its feel along.
            count = sum(step.forget_label(owner.name, name) for owner in owners)
            step.summary = f"forgot {name!r} and its {names.counted(count, 'example')}"

    def _rename(self) -> None:
        self.lesson = None
        self._subject.rename(self._slot("name"), self._slot("new_name"))

    def _undo(self) -> None:
        self.lesson = None
        self._slots["last"] = self._memory.undo() or ""

    def _list(self) -> None:
        known = list(dict.fromkeys(label for subject in self._subjects().values() for label in subject.labels()))
        self._slots.update(names=", ".join(known[:MOST_NAMES]) + "…" * (len(known) > MOST_NAMES), count=str(len(known)))

    def _greet(self) -> None:
        self._memory.teacher = names.tidy(self._intent.name)
        self._slots["name"] = self._memory.teacher
