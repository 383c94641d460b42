"""Which frames each subject gets. Two cores cannot run all at camera rate, so the one on the page comes first."""

import math
from collections import defaultdict

from tutee.robot import Tutee

GREETING = "greeting"
ASIDE = 0.33
"""Seconds between the frames of objects and poses while the page shows something else that needs the camera."""


class Attention:
    def __init__(self) -> None:
        self.subject: str | None = None
        """The one that the page shows."""
        self.client: object = None
        """That said so."""
        self._last: dict[str, float] = defaultdict(lambda: -math.inf)

    def wants(self, robot: Tutee, name: str, time: float) -> bool:
        if name == self.subject:
            return True
        if name == GREETING:
            return False
        subject = robot.subject(name)
        if subject.tap:
            return True
        if not subject.sense.sees:
            return subject in robot.seeing()
        busy = self.subject == GREETING or bool(self.subject and robot.subject(self.subject).sense.performed)
        if busy and 0 <= time - self._last[name] < ASIDE:
            return False
        self._last[name] = time
        return True
