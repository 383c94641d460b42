"""A lesson that was begun by voice, and that follows the streams for as long as they show the same thing."""

from typing import Any, Literal

from tutee.learning.look import Look
from tutee.learning.readiness import Progress
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict

GONE = 0.7
"""Seconds without the thing, after which the lesson is over."""
UNTITLED = "?"


class SpokenLesson:
    """One that starts from a `look` learns it at once. One without is a recording, stored when it is finished."""

    def __init__(self, subject: Subject[Any], name: str | None, look: Look | None, said: Verdict | None = None) -> None:
        self.subject, self.lesson = subject, subject.lesson(name or UNTITLED, subject.memory.teacher)
        self.titled, self.recording = name is not None, look is None
        self.progress: Progress | None = None
        self._last = self._first = look
        if look and look.features is not None:
            self.progress = self.lesson.offer(look.example, look.features, look.time, meant=True)
            self.lesson.save(said)

    def see(self, look: Look) -> Literal["enough", "lost"] | None:
        if look.features is not None and self._continues(look):
            self._last = look
            self.progress = self.lesson.offer(look.example, look.features, look.time)
            return "enough" if self.progress.enough and not self.recording else None
        return "lost" if not self.recording and self._last and not 0 <= look.time - self._last.time < GONE else None

    def _continues(self, look: Look) -> bool:
        """Whatever is shown next must not be learned under this name."""
        sense = self.subject.sense
        anchor = self._last if sense.turns else self._first
        if self.recording or anchor is None or self._last is None:
            return True
        assert look.features is not None
        assert anchor.features is not None
        near = self.subject.knowledge.method.apart(look.features, anchor.features) <= sense.stillness * (
            2 - sense.turns
        )
        return near and look.time - self._last.time < GONE

    def title(self, name: str) -> None:
        self.lesson.name, self.titled = self.subject.resolve(name), True

    def relabel(self, name: str) -> None:
        """The name was misheard or wrong."""
        if self.lesson.ids:
            self.subject.move(self.lesson.ids, name)
        self.title(name)

    def discard(self) -> None:
        self.lesson.cancel()
        if self.lesson.ids and not self.subject.memory.undo(only=self.lesson.ids[0]):
            self.subject.forget(self.lesson.ids)
