"""A language's words and patterns, read from its data file on first use."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tutee.talk.understanding.patterns import Pattern
from tutee.talk.understanding.words import plain

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@dataclass(frozen=True)
class Rule:
    kind: str
    pattern: Pattern
    subject: str | None
    only: str | None
    """Where the rule holds, if not everywhere: what the robot is expecting, or "no" for after a no."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    head_last: bool
    """Whether a noun follows its modifiers."""
    spellings: dict[str, list[str]]
    words: dict[str, frozenset[str]]
    endings: dict[str, tuple[str, ...]]
    phrases: dict[str, Pattern]
    meanings: dict[str, dict[str, str]]
    """For each table, such as subjects or limbs, what each of its words stands for."""
    rules: tuple[Rule, ...]


def _entries(text: str) -> list[str]:
    return [plain(entry).replace("_", " ") for entry in text.split()]


@cache
def load(code: str) -> Language:
    data = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    meanings = {
        table: {word: meaning for meaning, text in rows.items() for word in _entries(text)}
        for table, rows in data["meanings"].items()
    }
    words = {table: frozenset(rows) for table, rows in meanings.items()}
    for name, text in data["words"].items():
        words[name] = frozenset().union(*(words[e[1:]] if e.startswith("+") else {e} for e in _entries(text)))
    return Language(
        code,
        data["head_last"],
        {plain(short): _entries(full) for short, full in data["spellings"].items()},
        words,
        {name: tuple(_entries(text)) for name, text in data["endings"].items()},
        {name: Pattern(text, words) for name, text in data["phrases"].items()},
        meanings,
        tuple(
            Rule(rule["kind"], Pattern(text, words), rule.get("subject"), rule.get("only"))
            for rule in data["rules"]
            for text in rule["say"]
        ),
    )
