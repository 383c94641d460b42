"""The robot: one memory, and the subjects that learn into it."""

import os
import re
import threading
from collections.abc import Collection, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from tutee.errors import BadInputError, NotFoundError
from tutee.learning.curiosity import Budget, Curiosity
from tutee.manner import Manner
from tutee.memory import Example, Memory, names

if TYPE_CHECKING:
    from tutee.activities.actions import Actions
    from tutee.activities.subject import Activities
    from tutee.greeting.greeter import Greeting
    from tutee.learning.sense import Sense
    from tutee.learning.subject import Subject
    from tutee.learning.verdict import Verdict
    from tutee.objects.subject import Objects
    from tutee.poses.subject import Poses
    from tutee.talk.conversation import Conversation
    from tutee.talk.reply import Reply
    from tutee.touch.subject import Touch

E = TypeVar("E")

SUBJECTS = {
    "objects": ("tutee.objects.subject", "Objects"),
    "poses": ("tutee.poses.subject", "Poses"),
    "touch": ("tutee.touch.subject", "Touch"),
    "actions": ("tutee.activities.actions", "Actions"),
    "activities": ("tutee.activities.subject", "Activities", "actions"),
}
"""Each built-in subject's module and class, and the subjects that it reads. An unused one is never imported."""


class Tutee:
    """`Tutee("kitchen.tutee")` keeps what it learns in that file, and `Tutee()` stores nothing. It is thread-safe.

    `methods` chooses a method for a subject by name, and `novelty` a detector of new things. With the same examples and
    `seed`, the answers are the same. `curiosity`, `asking` and `budget` are attributes too, and take effect at once.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        methods: Mapping[str, str] | None = None,
        seed: int = 0,
        curiosity: float = 1.0,
        asking: str = "margin",
        budget: Budget | None = Budget(),  # noqa: B008
        novelty: str = "calibrated",
        teacher: str | None = None,
        journal: bool = False,
        language: str = "en",
        understanding: str = "rules",
        rules: str | os.PathLike[str] | None = None,
        phrases: str | os.PathLike[str] | None = None,
        limb_questions: str = "free",
        arm_lessons: bool = False,
        politeness: float | None = None,
    ) -> None:
        own_rules, own_phrases = (None if file is None else Path(file) for file in (rules, phrases))
        self._manner = Manner(language, understanding, own_rules, own_phrases, limb_questions, arm_lessons)
        self._conversation: Conversation | None = None
        self._greeting: Greeting | None = None
        self._methods, self._curiosity = dict(methods or {}), Curiosity(seed, novelty)
        self.curiosity, self.asking, self.budget = curiosity, asking, budget
        self._subjects: dict[str, Subject[Any]] = {}
        self._lock = threading.RLock()
        self.memory = Memory(None if path is None else Path(path).expanduser())
        try:
            self.teacher, self.memory.journaling = teacher, journal
            for name in self._methods:
                _ = self.greeting if name == "greeting" else self.subject(name)
            if politeness is not None:
                self.greeting.politeness = politeness
            if self._manner != Manner():
                self.conversation()  # A wrong setting shows now, and not in the middle of a study.
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_settings(cls, settings: str | os.PathLike[str], path: str | os.PathLike[str] | None = None) -> Self:
        """With the arguments that a TOML file gives."""
        from tutee.settings import read_settings

        return cls(path, **read_settings(settings))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            if self._conversation:
                self._conversation.close()
        finally:
            self.memory.close()

    @property
    def teacher(self) -> str | None:
        """Who is teaching now. Lessons, answers and the journal that name no teacher are theirs."""
        return self.memory.teacher

    @teacher.setter
    def teacher(self, name: str | None) -> None:
        self.memory.teacher = None if name is None else names.tidy(name, "teacher's name")

    @property
    def curiosity(self) -> float:
        """Multiplies strangeness: at 2, something half as different is new already, and at 0 nothing is."""
        return self._curiosity.dial

    @curiosity.setter
    def curiosity(self, dial: float) -> None:
        self._curiosity.dial = dial

    @property
    def asking(self) -> str:
        """The strategy that says which doubts are worth a question, or "never"."""
        return self._curiosity.strategy

    @asking.setter
    def asking(self, strategy: str) -> None:
        self._curiosity.strategy = strategy

    @property
    def budget(self) -> Budget | None:
        """How often the robot may ask, over all subjects. None is no limit."""
        return self._curiosity.budget

    @budget.setter
    def budget(self, budget: Budget | None) -> None:
        if not isinstance(budget, Budget | None):
            raise BadInputError(f"a budget is Budget(burst, every) or None, not {budget!r}")
        self._curiosity.budget = budget

    @property
    def objects(self) -> "Objects":
        return cast("Objects", self.subject("objects"))

    @property
    def poses(self) -> "Poses":
        return cast("Poses", self.subject("poses"))

    @property
    def touch(self) -> "Touch":
        return cast("Touch", self.subject("touch"))

    @property
    def actions(self) -> "Actions":
        return cast("Actions", self.subject("actions"))

    @property
    def activities(self) -> "Activities":
        return cast("Activities", self.subject("activities"))

    @property
    def greeting(self) -> "Greeting":
        from tutee.greeting.greeter import Greeting

        with self._lock:
            if self._greeting is None:
                self._greeting = Greeting(self.memory, self._methods.get("greeting"), self._curiosity.seed)
            return self._greeting

    def subject(self, name: str) -> "Subject[Any]":
        with self._lock:
            if name not in self._subjects:
                if name not in SUBJECTS:
                    raise NotFoundError("subject", name, self.subject_names())
                module, kind, *reads = SUBJECTS[name]
                build = getattr(import_module(module), kind)
                self._subjects[name] = build(
                    self.memory, self._methods.get(name), self._curiosity, *map(self.subject, reads)
                )
            return self._subjects[name]

    def add(self, sense: "Sense[E]", method: str | None = None) -> "Subject[E]":
        """Add a subject of your own."""
        from tutee.learning.subject import Subject

        if not re.fullmatch(names.WORD, sense.name):
            raise BadInputError(f"a subject's name is lower-case letters, digits, - and _, not {sense.name!r}")
        with self._lock:
            if sense.name in (*self.subject_names(), "greeting"):
                raise BadInputError(f"there is a subject {sense.name!r} already")
            subject = self._subjects[sense.name] = Subject(self.memory, sense, method, self._curiosity)
        return subject

    def subjects(self) -> "dict[str, Subject[Any]]":
        """The built-in ones and those that were added."""
        return {name: self.subject(name) for name in self.subject_names()}

    def subject_names(self) -> list[str]:
        with self._lock:
            return list(dict.fromkeys([*SUBJECTS, *self._subjects]))

    def seeing(self) -> "list[Subject[Any]]":
        """The subjects that a camera's frames are for. Activities look for their markers once one is taught."""
        return [
            one for name, one in self.subjects().items() if one.sense.sees or (name == "activities" and one.labels())
        ]

    def see(self, frame: Any, time: float | None = None, only: Collection[str] | None = None) -> "dict[str, Verdict]":
        """Give a camera's frame to every subject that sees, or to `only` those; in a spoken lesson, to its own."""
        from tutee.learning.parallel import mapped

        able = [one for one in self.subjects().values() if one.sense.sees or one.sense.performed]
        chosen = [one for one in able if one.tap] or (self.seeing() if only is None else able)
        subjects = [one for one in chosen if only is None or one.name in only]
        verdicts = mapped(lambda subject: subject.observe(frame, time), subjects)
        return {subject.name: verdict for subject, verdict in zip(subjects, verdicts, strict=True)}

    def hear(self, text: str, time: float | None = None, teacher: str | None = None) -> "Reply":
        """Say something to the robot. "This" is what its streams saw last. A `teacher` stays the current one."""
        if teacher is not None:
            self.teacher = teacher
        return self.conversation().hear(text, time)

    def tick(self, time: float | None = None) -> "Reply":
        """Call it a few times a second: it ends lessons and silences, and gives what the robot says unprompted."""
        return self.conversation().tick(time)

    def conversation(self) -> "Conversation":
        from tutee.talk.conversation import Conversation

        with self._lock:
            self._conversation = self._conversation or Conversation(
                self.memory, self.subjects, self._manner, self._curiosity.seed
            )
            return self._conversation

    def journal(self, teacher: str | None = None) -> list[dict[str, Any]]:
        """What the journal holds, of everyone or of one teacher."""
        with self.memory.read() as catalogue:
            key = teacher and names.key(catalogue.teacher(teacher))
            return [
                line
                for line in catalogue.journal()
                if not key or key == (line["teacher"] and names.key(line["teacher"]))
            ]

    def teachers(self) -> dict[str, int]:
        """Each teacher, with the number of their examples."""
        with self.memory.read() as catalogue:
            return catalogue.teachers()

    def forget_teacher(self, name: str) -> str:
        """Forget all that one person taught, in every subject. `purge` makes it final."""
        with self.memory.step() as step:
            name = step.teacher(name)
            if self.teacher and names.key(self.teacher) == names.key(name):
                self.teacher = None  # Or the next line of the journal would bring the name back.
            step.summary = (
                f"forgot the teacher {name!r} and their {names.counted(step.forget_teacher(name), 'example')}"
            )
        return step.summary

    def undo(self) -> str | None:
        """Take back the latest change and say what it was. None if there is nothing to undo."""
        return self.memory.undo()

    def purge(self) -> int:
        """Erase everything forgotten for good, and the undo history. Returns the number of examples erased."""
        return self.memory.purge()

    def export(self, target: str | os.PathLike[str]) -> int:
        """Write the memory as plain files to a new folder or `.zip`. Returns the number of examples."""
        from tutee.memory.exporting import export

        with self.memory.read(long=True) as catalogue:
            return export(catalogue, Path(target).expanduser())

    def import_(self, source: str | os.PathLike[str]) -> int:
        """Merge an export into this memory, as one undo step. Returns the number of examples that were new."""
        from tutee.memory.importing import merge

        return merge(self.memory, Path(source).expanduser(), self._described)

    def _described(self, subject: str, examples: list[Example]) -> Iterable[Example]:
        from tutee.learning.parallel import mapped

        if subject not in self.subject_names():
            return examples  # Kept as they are, for the program that adds this subject.
        return mapped(self.subject(subject).knowledge.described, [example.parts for example in examples])
