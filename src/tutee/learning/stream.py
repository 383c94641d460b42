"""Successive frames of one camera."""

import math
import threading
import time as clock
from collections import deque
from typing import TYPE_CHECKING, Any

from tutee.errors import BadInputError
from tutee.learning.verdict import Verdict
from tutee.learning.voting import vote

if TYPE_CHECKING:
    from tutee.learning.subject import Subject

WINDOW = 1.0
"""Seconds of frames that vote."""
MOST_VOTES = 30


class Stream:
    def __init__(self, subject: "Subject[Any]") -> None:
        self._subject = subject
        self._lock = threading.RLock()
        self.reset()

    def reset(self) -> None:
        """Start afresh, as if no frame had been seen."""
        with self._lock:
            self._read = self._subject.sense.follow()
            self._votes: deque[tuple[float, Verdict]] = deque(maxlen=MOST_VOTES)
            self._model: object = None

    def observe(self, frame: Any, time: float | None = None) -> Verdict:
        """The verdict of the last second's frames. `time` is in seconds, by default the clock's."""
        now = clock.monotonic() if time is None else time
        if not math.isfinite(now):
            raise BadInputError(f"a time is a number of seconds, not {now}")
        with self._lock:
            model = self._subject.knowledge.model()
            verdict = self._subject.judge(self._read, frame, model)
            if model is not self._model or verdict.best is None:
                self._votes.clear()
            self._model = model
            while self._votes and not 0 <= now - self._votes[0][0] < WINDOW:
                self._votes.popleft()
            self._votes.append((now, verdict))
            return vote([one for _, one in self._votes])
