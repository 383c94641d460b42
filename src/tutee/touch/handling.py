"""Touch's stream: the behaviours that are tried on one object, one after the other."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from tutee.errors import NothingSeenError
from tutee.learning.question import Event
from tutee.learning.sightings import Sighting
from tutee.learning.stream import Stream
from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict
from tutee.touch import layout
from tutee.touch.signals import Felt

if TYPE_CHECKING:
    from tutee.touch.subject import Touch

PUT_DOWN = 30.0
"""Seconds without a behaviour after which the next one is taken to be of another object."""


class Afresh(NamedTuple):
    """An exploration of another object than the last."""

    given: Any


class Handling(Stream):
    """A signal that comes a second time begins the next object."""

    def __init__(self, touch: "Touch") -> None:
        self._touch = touch
        self.felt: Felt | None = None
        """All that was felt of the object in hand."""
        super().__init__(touch)

    def _restart(self) -> tuple[Event, ...]:
        self.felt, self._sighting = None, Sighting(-math.inf)
        return super()._restart()

    def _observe(self, frame: Any, now: float) -> tuple[Verdict, Any, Features | None]:
        touch = self._touch
        try:
            new = self._read(frame.given if isinstance(frame, Afresh) else frame)
        except NothingSeenError as error:
            return Verdict(reason="nothing-seen", detail=str(error)), None, None
        again = self.felt and {signal.name for signal in self.felt.signals} & {signal.name for signal in new.signals}
        self._time, recent = now, 0 <= now - self._time < PUT_DOWN
        events = () if recent and not again and not isinstance(frame, Afresh) else self._restart()
        self.felt = felt = self.felt | new if self.felt else new
        features = Features(touch.knowledge.method.describe(felt))
        if why := layout.unrelated(felt, touch.layout()):
            return Verdict(reason="nothing-seen", detail=why, events=events), felt, features

        advice = touch.next_behaviour(felt)
        verdict, question = advice.verdict, None
        if verdict.label != self._holds.active:
            events += self._holds.end(now)
            if verdict.label:
                self._holds.active, events = verdict.label, (*events, Event("began", verdict.label, now))
        self._sighting.last_seen, self._sighting.frames[:] = now, [(touch.sense.pack(felt), features)]
        if advice.behaviour and verdict.reason == "unsure":
            verdict = replace(verdict, detail=advice.message)
        elif not advice.behaviour and not self._sighting.settled:
            question = touch.asker.consider(self._sighting, verdict, touch.knowledge.model(), now)
        return replace(verdict, events=events, question=question), felt, features
