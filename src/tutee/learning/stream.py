"""Successive frames of one camera or person. Time is an argument, so a recording replays to the same result."""

import math
import threading
import time as clock
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tutee.errors import BadInputError, NothingSeenError
from tutee.learning.holds import ABSENCE, HOLD, Holds
from tutee.learning.look import Look
from tutee.learning.model import DISMISSED
from tutee.learning.parallel import one_blas_thread
from tutee.learning.question import Event, Question
from tutee.learning.sightings import Sighting, Watcher
from tutee.learning.smoothing import Smoother
from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict

if TYPE_CHECKING:
    from tutee.learning.subject import Subject

SETTLE = 0.06
"""Seconds of stillness after which a name is given. Before that, this is the movement between two things."""
ASK_AFTER = HOLD + 0.15
"""Seconds of stillness after which a question may come."""
MOVING, IDLE = "It is still moving.", "Nothing is being shown."


class Stream:
    def __init__(self, subject: "Subject[Any]") -> None:
        self._subject = subject
        self._lock = threading.RLock()
        self._holds, self._time = Holds(), -math.inf
        self.reset()

    def reset(self) -> tuple[Event, ...]:
        """Start afresh. Whatever had begun ends, and those events are returned."""
        with self._lock:
            self._read = self._subject.sense.recognising(self._subject.recognizer).follow()
            events = self._restart()
            self._time = -math.inf
        self._subject.announce(events)
        return events

    def observe(self, frame: Any, time: float | None = None) -> Verdict:
        """The verdict so far, with this frame's `events` and perhaps a `question`. By default `time` is the clock's."""
        try:
            now = clock.monotonic() if time is None else float(time)
        except (TypeError, ValueError):
            now = math.nan
        if not math.isfinite(now):
            raise BadInputError(f"a time is a number of seconds, not {time!r}")
        with self._lock, one_blas_thread:
            look = Look(now, clock.monotonic(), *self._observe(frame, now))
        self._subject.saw(look)
        return look.verdict

    def answer(
        self, question: Question | Mapping[str, Any] | int, answer: Any, teacher: str | None = None
    ) -> list[int]:
        return self._subject.answer(question, answer, teacher)

    def _restart(self) -> tuple[Event, ...]:
        events = self._holds.end(self._time)
        self._holds, self._smoother = Holds(), Smoother()
        self._watcher = Watcher(self._subject.sense, self._subject.knowledge.method)
        self._began = math.inf
        self._sighted: tuple[Sighting | None, str | None] = None, None
        return events

    def _observe(self, frame: Any, now: float) -> tuple[Verdict, Any, Features | None]:
        subject = self._subject
        try:
            example, unseen = self._read(frame), ""
        except NothingSeenError as error:
            example, unseen = None, str(error) or IDLE
        before = () if 0 <= now - self._time < ABSENCE else self._restart()
        self._time, self._began = now, min(self._began, now)
        if unseen:
            return self._nothing(unseen, now, before), None, None

        model, features = subject.knowledge.model(), Features(subject.knowledge.method.describe(example))
        fields: dict[str, Any] = {"reason": "nothing-taught"}
        if model:
            (opinion,) = model.judge([features])
            if opinion.dismissed:  # The example is passed on, so that it can still be taught.
                return self._nothing(DISMISSED, now, before), example, features
            chances, strangeness = self._smoother.update(model, features, opinion, now)
            fields = model.fields(opinion, chances, strangeness * subject.curiosity.dial)
        unknown = model is None or fields["strangeness"] > 1
        if unknown and subject.sense.idle(example):  # So a taught pose always wins over idle.
            return self._nothing(IDLE, now, before), example, features

        sighting = self._watcher.see(example, features, now)
        still_since, label = self._watcher.still_since, None if fields["reason"] else fields["best"]
        events = self._holds.update(label, still_since, now)
        if label and label != self._holds.active and now - still_since < SETTLE and still_since > self._began:
            fields.update(reason="unsure", detail=MOVING)
        if events and events[-1].kind == "began":
            if sighting and self._sighted[0] is sighting and self._sighted[1] != label:
                self._watcher.split()
                sighting = None
            self._sighted = sighting, label
        verdict = Verdict(**fields, region=subject.sense.region(example), events=before + events)
        if sighting and not sighting.settled and now - still_since >= ASK_AFTER:
            vars(verdict)["question"] = subject.asker.consider(sighting, verdict, model, now)
        return verdict, example, features

    def _nothing(self, why: str, now: float, before: tuple[Event, ...]) -> Verdict:
        self._watcher.miss(now)
        return Verdict(reason="nothing-seen", detail=why, events=before + self._holds.update(None, now, now))
