"""When something that is held or shown begins and ends."""

from tutee.learning.question import Event

HOLD = 0.25
"""Seconds that it must be still, under one name, to begin. Movement through a pose is shorter."""
PERSIST = 1.5
"""Seconds under one name after which it begins even if it is never still."""
RELEASE = 0.4
"""Seconds without it before it ends, which bridges a tracker's lapses."""
ABSENCE = 3.0
"""Seconds without a frame after which whatever was there is over."""


class Holds:
    def __init__(self) -> None:
        self.active: str | None = None
        self._named: str | None = None
        self._since = self._last_active = 0.0

    def update(self, label: str | None, still_since: float, time: float) -> tuple[Event, ...]:
        if label != self._named:
            self._named, self._since = label, time
        if label == self.active:
            self._last_active = time
            return ()
        held = time - max(self._since, still_since) >= HOLD or time - self._since >= PERSIST
        if label is not None and held:
            events = (*self.end(time), Event("began", label, time))
            self.active, self._last_active = label, time
            return events
        # One stray frame ends nothing, however slow the camera is.
        return self.end(time) if time - self._last_active >= RELEASE and time > self._since else ()

    def end(self, time: float) -> tuple[Event, ...]:
        ended, self.active = self.active, None
        return () if ended is None else (Event("ended", ended, time),)
