"""Lessons that are begun by voice or by a button, and are given what the streams see until they end."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from tutee.learning.lesson import Lesson
from tutee.learning.look import Look
from tutee.learning.readiness import RUN, Progress
from tutee.learning.storing import store_packed
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict

UNTITLED = "?"

Outcome = Literal["enough", "lost", "tried"] | None


class LiveLesson(ABC):
    recording = True
    """Whether it takes whatever comes until it is stopped, and does not follow one thing."""
    progress: Progress | None = None
    ids: list[int]
    """What it has stored so far."""

    def __init__(self, subject: Subject[Any], name: str | None) -> None:
        self.subject, self.name, self.titled = subject, subject.resolve(name or UNTITLED), name is not None

    @property
    def count(self) -> int:
        """Examples so far, stored or not."""
        return len(self.ids)

    @property
    def unnamed(self) -> list[str]:
        """Markers that need a name before it can be finished."""
        return []

    @abstractmethod
    def see(self, look: Look) -> Outcome: ...

    def finish(self) -> list[int]:
        return self.ids

    def pause(self) -> None:
        self.subject.tap = None

    def title(self, name: str) -> None:
        self.name, self.titled = self.subject.resolve(name), True

    def relabel(self, name: str) -> None:
        """The name was misheard or wrong."""
        if self.ids:
            self.subject.move(self.ids, name)
        self.title(name)

    def discard(self) -> None:
        if self.ids and not self.subject.memory.undo(only=self.ids[0]):
            self.subject.forget(self.ids)

    def _store(self, example: Any, said: Verdict | None = None) -> None:
        lesson = Lesson(self.name, (), self.subject.memory.teacher)
        self.ids += store_packed(self.subject.knowledge, lesson, [[self.subject.sense.pack(example)]], said)


class WholeLesson(LiveLesson):
    """One example that is complete already: what was just felt, or what was just done."""

    def __init__(self, subject: Subject[Any], name: str, look: Look, said: Verdict | None = None) -> None:
        super().__init__(subject, name)
        self.ids = []
        self._store(look.example, said)
        subject.reset()  # So the next name is not given to the same example.

    def see(self, look: Look) -> Outcome:
        return "enough"


class TriedLesson(LiveLesson):
    """A few tries of one thing, such as shakes, each stored at once as a take of its own."""

    def __init__(self, subject: Subject[Any], name: str | None) -> None:
        super().__init__(subject, name)
        self.ids = []
        subject.reset()

    def see(self, look: Look) -> Outcome:
        if look.example is None:
            return None
        self._store(look.example)
        self.subject.reset()
        share = min(self.count / RUN, 1.0)
        self.progress = Progress(True, self.count, share, "enough" if share == 1 else "vary", "Once more, please.")
        return "enough" if self.progress.enough else "tried"


class WatchedLesson(LiveLesson):
    """One demonstration, from "watch me" to "done"."""

    def __init__(self, subject: Any, name: str | None) -> None:
        super().__init__(subject, name)
        self.ids, self._watch, self._markers = [], subject.watch(), subject.markers
        subject.divert(self._watch)

    @property
    def count(self) -> int:
        return int(bool(self.ids or self.unnamed or self._watch.moved))

    @property
    def unnamed(self) -> list[str]:
        return [key.rpartition(":")[2] for key in self._watch.unnamed]

    def mark(self, name: str) -> None:
        """Name the first of the unnamed markers."""
        self._markers.name(self.unnamed[0], name)

    def see(self, look: Look) -> Outcome:
        trouble = look.verdict.detail if look.example is None else ""
        self.progress = Progress(False, len(self._watch.timeline), 0.0, "hold", trouble)
        return None

    def pause(self) -> None:
        super().pause()
        if self.subject.observer is self._watch:
            self.subject.divert(None)

    def finish(self) -> list[int]:
        if not self.ids:
            self._store(self._watch.demonstration())
        return self.ids
