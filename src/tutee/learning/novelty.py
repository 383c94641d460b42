"""The two-stage test: what is strange and seen once is noise; what is strange and recurs is new."""

from collections import deque
from collections.abc import Callable
from statistics import median

import numpy as np

from tutee.learning.curiosity import Curiosity
from tutee.learning.detectors import detector
from tutee.learning.method import Method
from tutee.learning.sightings import Sighting

REMEMBERED = 48
"""Unnamed sightings. The oldest make room."""
TWICE, THRICE = 0.75, 1.25
"""How far apart sightings may be to count as one thing that recurs, when there are two and when there are more."""


class Unnamed:
    """The strange sightings of one subject, in which any number of novelties build up side by side."""

    def __init__(self, method: Method[object], curiosity: Curiosity) -> None:
        self._method, self._curiosity = method, curiosity
        self._sightings: deque[Sighting] = deque(maxlen=REMEMBERED)

    def add(self, sighting: Sighting) -> None:
        if sighting not in self._sightings:
            self._sightings.append(sighting)

    def discard(self, unwanted: Callable[[Sighting], bool]) -> None:
        self._sightings = deque((one for one in self._sightings if not unwanted(one)), REMEMBERED)

    def earlier(self, sighting: Sighting) -> list[Sighting]:
        """The other sightings of the same thing. Empty while it is noise."""
        others = [one for one in self._sightings if one is not sighting]
        apart = [self.apart(sighting, one) for one in others]
        near = [one for one, distance in zip(others, apart, strict=True) if distance <= THRICE]
        if self._curiosity.novelty != "calibrated":
            return near if near and self._published_recurs(sighting, others) else []
        if near and min(apart) <= TWICE:
            return near
        # Two that are each near this one and not near each other are two things.
        return [one for one in near if any(self.apart(one, other) <= THRICE for other in near if other is not one)]

    def apart(self, first: Sighting, second: Sighting) -> float:
        """For the first's usual frame, the distance to the nearest of the second's."""
        return median(min(self._method.apart(a, b) for b in second.features) for a in first.features[:4])

    def _published_recurs(self, sighting: Sighting, others: list[Sighting]) -> bool:
        """The detector's own noise test: against everything seen before."""
        key, curiosity = self._method.vector, self._curiosity
        points = np.array([features[key] for one in others for features in one.features])
        strangeness = detector(curiosity.novelty, points, np.zeros(len(points), int), curiosity.seed)
        return median(strangeness(features[key]) for features in sighting.features) < 1
