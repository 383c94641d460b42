"""What a sentence asks of the robot."""

from dataclasses import dataclass

KINDS = (
    *("teach", "ask", "yes", "no", "stop", "start", "cancel", "forget", "rename"),
    *("dismiss", "undo", "list", "repeat", "help", "teacher", "subject", "limbs", "explain", "next", "other"),
)


@dataclass(frozen=True)
class Intent:
    kind: str
    """One of `KINDS`."""
    name: str | None = None
    """What is taught, asked about, forgotten or renamed, in its known spelling if it has one; or the teacher."""
    subject: str | None = None
    """Such as "objects" or "poses", or None when the sentence does not say."""
    new_name: str | None = None
    denied: str | None = None
    """The name that the speaker says is wrong."""
    limbs: tuple[str, ...] = ()
    """Such as "right arm", in English whatever the language."""
    rank: int | None = None
    """How much the limbs matter, from 1 (not at all) to 5 (very much)."""
