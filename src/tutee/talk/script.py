"""The rules and phrases of a dialogue: data files that a user can replace, checked when they are loaded."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, model_validator

from tutee.errors import BadInputError, NotFoundError
from tutee.files import Checked, read_toml
from tutee.talk.understanding.intent import KINDS

SCRIPTS = Path(__file__).with_name("scripts")
IDLE = "idle"

EVENTS = ("speech", "silence", "question", "enough", "lost", "advice", "tried", "arm", "button", "failure")
FACTS: dict[str, tuple[str | bool, ...] | None] = {
    "event": EVENTS,
    "state": None,
    "intent": KINDS,
    "subject": None,
    "verdict": ("named", "unsure", "strange", "nothing-taught", "nothing-seen"),
    "question": ("what", "is-it", "which", "limbs"),
    "limb_form": ("free", "yes-no", "rank"),
    "advice": ("hold", "vary", "looks-like"),
    "form": ("seen", "felt", "performed"),
    "steps": ("next", "skipped", "complete", False),
    "arm": ("outstretched", "folded"),
    **dict.fromkeys(
        (
            "name",
            "new_name",
            "known",
            "taken",
            "seen",
            "agrees",
            "limbs",
            "titled",
            "recorded",
            "anything",
            "undoable",
            "moved_on",
            "wishes",
            "unnamed",
            "offering",
        ),
        (True, False),
    ),
}
"""What a rule can test, with the values that each may have; None where any text will do."""

ActionName = Literal[
    "learn", "correct", "record", "title", "pause", "finish", "discard", "relabel", "christen", "look", "answer",
    "decline", "ignore", "limbs", "forget", "rename", "undo", "list", "greet", "mark", "explain", "prompt", "accept",
    "refuse", "dismiss",
]  # fmt: skip
SLOTS = frozenset(
    {
        "name",
        "new_name",
        "best",
        "other",
        "count",
        "names",
        "subjects",
        "limb",
        "problem",
        "last",
        "behaviour",
        "marker",
    }
)

Several = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class Rule(Checked):
    when: dict[str, Annotated[list[bool | str], Several]]
    do: Annotated[list[ActionName], Several] = Field(default_factory=list)
    say: str | None = None
    then: str | None = None
    again: bool = False
    """Whether the same event is then handled once more, from the new state."""

    @model_validator(mode="after")
    def _known_facts(self) -> Self:
        for fact, values in self.when.items():
            if fact not in FACTS:
                raise ValueError(f"there is no fact {fact!r} (known: {', '.join(FACTS)})")
            if (allowed := FACTS[fact]) and (wrong := [value for value in values if value not in allowed]):
                raise ValueError(f"{fact} cannot be {wrong[0]!r}, only {', '.join(map(str, allowed))}")
        return self


class State(Checked):
    silence: PositiveFloat
    """Seconds until the event `silence`."""
    expecting: Literal["name", "subject", "limbs", "try"] | None = None


class Rules(Checked):
    states: dict[str, State]
    rule: list[Rule]

    @model_validator(mode="after")
    def _known_states(self) -> Self:
        for number, rule in enumerate(self.rule, 1):
            if unknown := {*rule.when.get("state", []), rule.then} - {*self.states, IDLE, None}:
                raise ValueError(f"rule {number} names the state {unknown.pop()!r}, which is not in [states]")
        return self


class Phrases(Checked):
    say: dict[str, Annotated[list[str], Several, Field(min_length=1)]]
    """By key, or by `key.subject` for one subject. Of several, one is drawn."""
    choices: dict[str, list[str]] = Field(default_factory=dict)
    words: dict[str, str] = Field(default_factory=dict)
    """Subjects, limbs and "or" in this language."""

    @model_validator(mode="after")
    def _known_slots(self) -> Self:
        for key, texts in (*self.say.items(), *self.choices.items()):
            for _, slot, form, conversion in (part for text in texts for part in Formatter().parse(text)):
                if slot is not None and (slot not in SLOTS or form or conversion):
                    raise ValueError(f"{key} has {{{slot}}}; a phrase may have only {', '.join(sorted(SLOTS))}")
        return self


@dataclass(frozen=True)
class Script:
    rules: Rules
    phrases: Phrases


def load_script(language: str, rules: Path | None = None, phrases: Path | None = None) -> Script:
    """A user's rules replace the shipped ones. Their phrases replace those that have the same key."""
    shipped = sorted(path.stem for path in SCRIPTS.glob("??.toml"))
    if language not in shipped:
        raise NotFoundError("language", language, shipped)
    own_rules, said = _shipped(language)
    if rules:
        own_rules = read_toml(rules, Rules)
    if phrases:
        theirs = read_toml(phrases, Phrases)
        kept = {key: texts for key, texts in said.say.items() if key.partition(".")[0] not in theirs.say}
        said = Phrases(say=kept | theirs.say, choices=said.choices | theirs.choices, words=said.words | theirs.words)
        if unused := {key.partition(".")[0] for key in theirs.say} - {rule.say for rule in own_rules.rule}:
            raise BadInputError(f"{phrases}: no rule says {unused.pop()!r}")
    for number, rule in enumerate(own_rules.rule, 1):
        if rule.say is not None and rule.say not in said.say:
            raise BadInputError(f"{rules}: rule {number} says {rule.say!r}, and there is no such phrase")
    return Script(own_rules, said)


@cache
def _shipped(language: str) -> tuple[Rules, Phrases]:
    return read_toml(SCRIPTS / "rules.toml", Rules), read_toml(SCRIPTS / f"{language}.toml", Phrases)
