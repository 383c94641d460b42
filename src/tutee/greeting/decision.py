"""What the robot can do, and what it chose."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from tutee.arrays import Floats
from tutee.greeting.scene import Person

Action = Literal["wait", "look", "wave", "handshake"]
ACTIONS: tuple[Action, ...] = ("wait", "look", "wave", "handshake")
WAIT, LOOK, WAVE, HANDSHAKE = range(len(ACTIONS))
PUBLISHED_PENALTY = 0.1
"""For a refused hand, where an accepted one is worth 1."""
STEP = 0.8
"""Seconds from one decision to the next, for which the learners are made."""


@dataclass(frozen=True)
class Decision:
    action: str
    target: int | None
    """Whom it means, as an index into the scene's people. None when it waits."""
    values: Mapping[str, float]
    """What each action is worth."""
    person: Person | None = None
    reason: str | None = None
    """Why it did not take the action that is worth most, if it did not."""
    attention: Floats | None = field(default=None, repr=False, compare=False)
    """Where `mdarqn` looked: a square grid over the picture, which sums to 1."""

    def as_dict(self) -> dict[str, Any]:
        """Fit for JSON."""
        person = self.person or Person()
        return {
            "action": self.action,
            "target": self.target,
            "id": person.id,
            "box": person.box and list(person.box),
            "position": person.position and list(person.position),
            "values": dict(self.values),
            "reason": self.reason,
        }


def named(values: Floats) -> dict[str, float]:
    return dict(zip(ACTIONS, values.tolist(), strict=True))
