"""What a stream has to say besides its verdict. Both are plain values."""

from dataclasses import asdict, dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Question:
    id: int
    subject: str
    kind: Literal["what", "is-it", "which", "limbs"]
    options: tuple[str, ...] = ()
    """The label of an is-it question, or the two of a which question."""
    reason: str = ""
    """Why it is asked, for a study's journal."""

    @property
    def text(self) -> str:
        match self.kind:
            case "is-it":
                return f"Is this {self.options[0]}?"
            case "which":
                return f"Is this {self.options[0]} or {self.options[1]}?"
            case "limbs":
                return f"Which limbs matter for {self.options[0]}?"
        return "I keep seeing this. What is it?"

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"text": self.text}


@dataclass(frozen=True)
class Event:
    kind: Literal["began", "ended"]
    label: str
    time: float
    """Seconds, on the stream's clock."""

    def as_dict(self) -> dict[str, Any]:
        return {"event": self.kind, "label": self.label, "time": self.time}
