"""What was done and what was the case, and when."""

from dataclasses import asdict, dataclass
from typing import Any

from tutee.activities.kinds import kind_of


@dataclass(frozen=True)
class Step:
    """One elementary action. Steps that were given without times take a second each."""

    start: float
    end: float
    action: str
    objects: tuple[str, ...] = ()
    """The one that was handled, and then the one that it was brought to."""

    @property
    def label(self) -> str:
        return self.action

    @property
    def name(self) -> str:
        """The same for any object of the kind, such as `pour milk > bowl`."""
        return f"{self.action} {' > '.join(map(kind_of, self.objects))}".strip()

    def __str__(self) -> str:
        return f"{self.action} {' > '.join(self.objects)}".strip()

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"objects": list(self.objects), "text": str(self)}


@dataclass(frozen=True)
class State:
    """Of one thing, such as `open`, or between two, such as `holding`."""

    start: float
    end: float
    subject: str
    object: str | None
    state: str
