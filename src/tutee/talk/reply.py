"""What the robot says and does in one turn."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Action:
    kind: str
    """One of the actions that rules can name, such as `learn` or `forget`."""
    subject: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Reply:
    text: str = ""
    """Empty when there is nothing to say."""
    actions: tuple[Action, ...] = ()
    """What was done. They need no carrying out."""
    choices: tuple[str, ...] = ()
    """Likely answers, fit for buttons. Give one to `hear`."""

    def __bool__(self) -> bool:
        return bool(self.text or self.actions)

    def __add__(self, later: "Reply") -> "Reply":
        choices = later.choices if later.text else self.choices
        return Reply(f"{self.text} {later.text}".strip(), self.actions + later.actions, choices)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)
