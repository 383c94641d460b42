"""How a robot converses. It stands apart from `talk`, which is loaded only when someone speaks."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Manner:
    language: str = "en"
    understanding: str = "rules"
    rules: Path | None = None
    phrases: Path | None = None
    limb_questions: str = "free"
    arm_lessons: bool = False
