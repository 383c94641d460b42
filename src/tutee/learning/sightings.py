"""Cutting a stream into sightings: continuous appearances of one thing, however long."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tutee.learning.holds import HOLD, RELEASE
from tutee.learning.method import Method
from tutee.learning.sense import Sense
from tutee.learning.taught import Features

FIRST_FRAMES, MOST_FRAMES = 4, 10
"""Frames kept of a sighting: the first ones `SPACING` seconds apart, and later only new views."""
SPACING = 0.1


@dataclass(eq=False)
class Sighting:
    """It lives in RAM, until it is named."""

    last_seen: float
    frames: list[tuple[Mapping[str, bytes], Features]] = field(default_factory=list)
    kept_at: float = -math.inf
    weighed_at: float = -math.inf
    """When it was last considered for a question."""
    settled: bool = False
    """Whether it needs no more considering."""

    @property
    def features(self) -> list[Features]:
        return [features for _, features in self.frames]


class Watcher:
    """Follows how still the thing in view is, and which sighting it belongs to."""

    def __init__(self, sense: Sense[Any], method: Method[Any]) -> None:
        self._apart: Callable[[Features, Features], float] = method.apart
        self._sense = sense
        self.sighting: Sighting | None = None
        self.still_since = math.inf
        self._anchor: Features | None = None
        self._strayed = self._present = False

    def see(self, example: Any, features: Features, time: float) -> Sighting | None:
        """The sighting that this frame is a still part of, if any."""
        if self._anchor is None or self._apart(features, self._anchor) > self._sense.stillness:
            if self._anchor is not None and not self._strayed and time - self.still_since >= HOLD:
                self._strayed = True  # One wild frame does not end a hold.
                return None
            self._anchor, self.still_since = features, time
            self._present = self.sighting is not None and self._apart(features, self.sighting.frames[-1][1]) <= 1
        self._strayed = False
        held = time - self.still_since >= HOLD
        if not self._present:
            self._expire(time)
            if not held:
                return None
            self.sighting, self._present = Sighting(time), True
        sighting = self.sighting
        assert sighting
        sighting.last_seen = time
        count = len(sighting.frames)
        if held and count < MOST_FRAMES and time - sighting.kept_at >= SPACING:  # noqa: SIM102
            if count < FIRST_FRAMES or sighting.kept_at < self.still_since:
                sighting.frames.append((self._sense.pack(example), features))
                sighting.kept_at = time
        return sighting if held else None

    def miss(self, time: float) -> None:
        """A frame with nothing in it."""
        if self._anchor is not None and not self._strayed:
            self._strayed = True
        else:
            self._anchor, self.still_since = None, math.inf
        self._expire(time)

    def split(self) -> None:
        """What is in view is another thing than the sighting began with."""
        self.sighting, self._present = None, False

    def _expire(self, time: float) -> None:
        if self.sighting and time - self.sighting.last_seen >= RELEASE:
            self.split()
