"""A lesson that was begun by voice, and that follows the streams for as long as they show the same thing."""

from typing import Any

from tutee.learning.look import Look
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.talk.lessons import LiveLesson, Outcome

GONE = 0.7
"""Seconds without the thing, after which the lesson is over."""


class SpokenLesson(LiveLesson):
    """One that starts from a `look` learns it at once. One without is a recording, stored when it is finished."""

    def __init__(self, subject: Subject[Any], name: str | None, look: Look | None, said: Verdict | None = None) -> None:
        super().__init__(subject, name)
        self.lesson, self.recording = subject.lesson(self.name, subject.memory.teacher), look is None
        self.ids = self.lesson.ids  # The one list, which grows as it saves.
        self._last = self._first = look
        if look and look.features is not None:
            self.progress = self.lesson.offer(look.example, look.features, look.time, meant=True)
            self.lesson.save(said)

    @property
    def count(self) -> int:
        return self.lesson.count

    def see(self, look: Look) -> Outcome:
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
        super().title(name)
        self.lesson.name = self.name

    def finish(self) -> list[int]:
        return self.lesson.finish()

    def discard(self) -> None:
        self.lesson.cancel()
        super().discard()
