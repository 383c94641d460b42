"""One file that fixes how a robot behaves, so that a study can be repeated."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from tutee.files import Checked, read_toml
from tutee.learning.curiosity import Budget

Keyword = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]


class BudgetSettings(Checked):
    burst: int = Budget.burst
    every: float = Budget.every


class Settings(Checked):
    """The keys are the arguments of `Tutee`. Those that are left out keep its defaults."""

    methods: dict[Keyword, Keyword] = Field(default_factory=dict)
    seed: int = Field(0, ge=0, lt=2**32)
    curiosity: float | None = None
    asking: Keyword | None = None
    budget: BudgetSettings | Literal[False] | None = None
    novelty: Keyword | None = None
    teacher: str | None = None
    journal: bool | None = None
    language: Keyword | None = None
    understanding: Keyword | None = None
    rules: Path | None = None
    phrases: Path | None = None
    limb_questions: Keyword | None = None
    arm_lessons: bool | None = None
    politeness: float | None = None


def read_settings(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Keyword arguments for `Tutee`. Files that it names are found from its own folder."""
    path = Path(path).expanduser()
    settings = read_toml(path, Settings)
    arguments = settings.model_dump(exclude_unset=True)
    if "budget" in arguments:
        arguments["budget"] = Budget(**arguments["budget"]) if settings.budget else None
    return arguments | {
        key: path.parent / arguments[key].expanduser() for key in ("rules", "phrases") if key in arguments
    }
