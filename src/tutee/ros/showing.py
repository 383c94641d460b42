"""A lesson that was asked for on a topic. It waits for something to be held still, then follows that one thing."""

import time

from tutee.errors import NothingSeenError
from tutee.learning.holds import HOLD
from tutee.learning.look import Look
from tutee.learning.subject import Subject
from tutee.memory.names import counted
from tutee.talk.spoken_lesson import SpokenLesson

WAIT, LONGEST = 10.0, 30.0
"""Seconds for something to be shown, and for the whole lesson."""


class Showing:
    def __init__(self, subject: Subject[object], name: str) -> None:
        self.subject, self.text, self.name, self._began = subject, name, subject.resolve(name), time.monotonic()
        self.spoken: SpokenLesson | None = None
        self._still: Look | None = None
        self._why = "No frame came."

    def see(self, look: Look) -> bool:
        """Whether the lesson is over."""
        if self.spoken:
            return self.spoken.see(look) is not None
        if look.features is None or look.verdict.reason == "nothing-seen":
            self._still, self._why = None, look.verdict.message
        elif look.time >= self._began:
            still, self._why = self._still, "It was never held still."
            apart = self.subject.knowledge.method.apart
            if (
                not (still and still.features is not None)
                or apart(look.features, still.features) > self.subject.sense.stillness
            ):
                self._still = look
            elif look.time - still.time >= HOLD:
                self.spoken = SpokenLesson(self.subject, self.name, look)
        return False

    @property
    def overdue(self) -> bool:
        return time.monotonic() - self._began > (LONGEST if self.spoken else WAIT)

    def finish(self) -> str:
        if self.spoken is None:
            raise NothingSeenError(f"I saw nothing to learn {self.name!r} from. {self._why}")
        return f"learned {self.name!r} from {counted(len(self.spoken.finish()), 'example')}"
