"""Streams: frames or positions in; the steps so far, the verdict so far and what comes next out. They do no I/O."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from tutee.activities import footage
from tutee.activities.builtin import SIGHTS
from tutee.activities.demonstration import Demonstration
from tutee.activities.explanation import Explanation, Plan
from tutee.activities.footage import Footage
from tutee.activities.markers.finding import Marker
from tutee.activities.recorder import Recorder
from tutee.activities.steps import Step
from tutee.activities.traits import NOTHING_DONE, ONGOING, is_null
from tutee.errors import BadInputError
from tutee.learning.holds import Holds
from tutee.learning.model import Model
from tutee.learning.question import Event
from tutee.learning.sightings import Sighting
from tutee.learning.stream import Stream
from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict

if TYPE_CHECKING:
    from tutee.activities.actions import Actions
    from tutee.activities.subject import Activities

REVIEW, REVIEWS = 0.33, 60
"""Seconds from one look at all that was seen to the next, or this fraction of it if that is longer."""
SETTLED, DONE, OVER = 3.0, 6.0, 20.0
"""Seconds without a step: after which what is missing counts, a complete activity is over, and any is."""
LONGEST, BETWEEN_WORDS = 1800.0, 600.0
"""Seconds after which a stream starts afresh in any case: in all, and between two steps that are given in words."""
SURE = 0.75
"""The confidence at which something that is still going on is named. Two that begin alike are each near a half."""
LEAD_IN, RECENT, LINGER = 4.0, 15.0, 0.5
"""Seconds: that are kept before anything is done; that the stream of actions keeps; and that an action stays named."""
NOTHING_YET = "Nothing is being done."


class _Reviewing(Stream, ABC):
    """Every frame is recorded, and all of them are gone over a few times a second."""

    verdict: Verdict
    """The latest."""
    timeline: list[Step]

    def __init__(self, subject: "Actions | Activities", whole: bool) -> None:
        self._book, self._whole = subject.markers, whole
        super().__init__(subject)

    @property
    def markers(self) -> list[Marker]:
        """Those in the latest frame."""
        return self._recorder.markers

    @property
    def unnamed(self) -> list[str]:
        """The markers that need a name before there is a demonstration, such as `aruco-5x5:7`."""
        with self._lock:
            return self._recorder.unnamed()

    @property
    def moved(self) -> bool:
        """Whether anything was done, by the markers' names as they are now, and whether or not it is a known action."""
        with self._lock:
            shown = self._recorder.so_far()
        return bool(shown and Footage(footage.describe(shown)).facts["moved"])

    def demonstration(self) -> Demonstration:
        """All that was seen, to teach. Raises `NothingSeenError` if that is nothing, or a marker has no name."""
        with self._lock:
            return self._recorder.demonstration()

    def as_dict(self) -> dict[str, Any]:
        with self._lock:
            steps, markers = ([one.as_dict() for one in own] for own in (self.timeline, self.markers))
            span = dict(zip(("start", "end"), self._recorder.span, strict=True))
            return {"timeline": steps, "markers": markers, **span}

    def _restart(self) -> tuple[Event, ...]:
        events, self._holds = self._holds.end(self._time), Holds()
        self._recorder, self._due = Recorder(self._book), -math.inf
        self._seen: tuple[Demonstration | None, Features | None] = None, None
        self.timeline, self.verdict = [], Verdict(reason="nothing-seen", detail=NOTHING_YET)
        self._reviewed = self.verdict
        return events

    def _observe(self, frame: Any, now: float) -> tuple[Verdict, Any, Features | None]:
        patience = math.inf if self._whole else BETWEEN_WORDS if self._recorder.in_words else OVER
        before = () if 0 <= now - self._time <= patience else self._restart()
        self._recorder.add(frame, now)
        self._time, news = now, Verdict()
        if now >= self._due or self._recorder.in_words:
            self._due = now + max(REVIEW, (now - self._recorder.span[0]) / REVIEWS) - 1e-6
            try:
                news = self._review(now)
            except BadInputError:  # It has passed a limit, and would stay past it.
                self._subject.announce(self._restart())
                raise
        unseen = Verdict(reason="nothing-seen", detail=why) if (why := self._recorder.trouble()) else None
        self.verdict = replace(unseen or self._reviewed, events=before + news.events, question=news.question)
        return self.verdict, *((None, None) if unseen else self._seen)

    @abstractmethod
    def _review(self, now: float) -> Verdict:
        """Sets `timeline` and the verdict to repeat, and returns one that carries the events and the question."""


class Watch(_Reviewing):
    """Of activities. An activity begins when it is recognised, which may be long before it is complete."""

    progress: Explanation | None
    """Of the activity that it seems to be: what comes next, and what was skipped."""

    def __init__(self, subject: "Activities", *, whole: bool = False) -> None:
        self._activities = subject
        self._plan: tuple[Model, Plan] | None = None
        self._seen = None, None
        super().__init__(subject, whole)

    def as_dict(self) -> dict[str, Any]:
        with self._lock:
            return super().as_dict() | {"progress": self.progress and self.progress.as_dict()}

    def _restart(self) -> tuple[Event, ...]:
        """One that is known only now that it is over still begins and ends."""
        last = self._announce(self._judged(finished=True).label) if self._seen[1] and self.timeline else ()
        self.progress = None
        return last + super()._restart()

    def _review(self, now: float) -> Verdict:
        if (shown := self._recorder.so_far()) is None:
            return Verdict()
        features = Features(footage.describe(shown))
        self._activities.knowledge.model()
        self._seen, self.timeline = (shown, features), self._activities.knowledge.reader.reading()(features).timeline
        moves = [step.end for step in Footage(features).steps] or [
            s.end for s in self.timeline if not is_null(s.action)
        ]
        if not moves:
            self._reviewed, self.progress = Verdict(reason="nothing-seen", detail=NOTHING_YET), None
            if not self._whole:
                self._recorder.drop_before(now - LEAD_IN)
            return Verdict()
        quiet, verdict = now - max(moves), self._judged(finished=now - max(moves) > SETTLED)
        if verdict.label not in (None, self._holds.active) and verdict.confidence < SURE:
            verdict = replace(verdict, reason="unsure")
        self._reviewed, self.progress = verdict, self._progress(verdict)
        complete = verdict.label and self.progress and not (self.progress.next or self.progress.skipped)
        if not self._whole and (quiet > (DONE if complete else OVER) or shown.end - shown.start > LONGEST):
            sighting = Sighting(now, [(self._subject.sense.pack(shown), features)])
            question = self._subject.asker.consider(sighting, verdict, self._subject.knowledge.model(), now)
            return Verdict(events=self._restart(), question=question)
        return Verdict(events=self._announce(verdict.label))

    def _judged(self, *, finished: bool) -> Verdict:
        features: Mapping[str, Any] = self._seen[1] or {}
        if (model := self._subject.knowledge.model()) is None:
            return Verdict(reason="nothing-taught")
        query = Features(features if finished else {**features, ONGOING: np.ones(1)})
        (verdict,) = model.verdicts([query], self._subject.curiosity.dial)
        return replace(verdict, detail=NOTHING_YET) if verdict.detail == NOTHING_DONE else verdict

    def _announce(self, label: str | None) -> tuple[Event, ...]:
        if label is None or label == self._holds.active or is_null(label):
            return ()
        events, self._holds.active = (*self._holds.end(self._time), Event("began", label, self._time)), label
        return events

    def _progress(self, verdict: Verdict) -> Explanation | None:
        model = self._subject.knowledge.model()
        if not (model and verdict.best in model.taught.names) or verdict.reason == "strange" or is_null(verdict.best):
            return None
        if not self._plan or self._plan[0] is not model or self._plan[1].explanation.name != verdict.best:
            self._plan = model, self._activities.plan(verdict.best)
        return self._plan[1].of(self.timeline, finished=False)


class ActionWatch(_Reviewing):
    """Of elementary actions. The verdict is the one that is going on."""

    def __init__(self, subject: "Actions", *, whole: bool = False) -> None:
        self._actions = subject
        super().__init__(subject, whole)

    def _review(self, now: float) -> Verdict:
        if not self._whole:
            self._recorder.drop_before(now - RECENT)
        if (shown := self._recorder.so_far()) is None or shown.tracks is None:
            return Verdict()
        self.timeline = self._actions.segment(shown)
        current = [step for step in self.timeline if step.end >= now - LINGER * (4 if step.action == "hide" else 1)]
        moves = [step for step in self.timeline if step.action not in SIGHTS]
        if moves and moves[-1].action in ("lift", "unstack"):  # The arm that holds it up covers other things.
            current = [step for step in current if step.action not in SIGHTS]
        self._reviewed, self._seen = Verdict(reason="nothing-seen", detail=NOTHING_YET), (None, None)
        if current:
            clip = shown.clip(current[-1].start, current[-1].end)
            self._reviewed = self._actions.verdict_on(current[-1], clip)
            self._seen = clip, Features(self._subject.knowledge.method.describe(clip))
        return Verdict(events=self._holds.update(self._reviewed.label, -math.inf, now))
