"""What each action causes: the changes of state that come with it, and that no other action explains better."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tutee.activities.changes import Change
from tutee.activities.footage import Footage
from tutee.activities.kinds import kind_of

RELIABLE = 0.6
"""The share of the times at which it could have an effect that an action must have it."""
DELAY = 0.2
"""Seconds after an action within which a change is still its effect."""
RECURS = 3
"""Times that an effect must be seen, unless the action has it as a rule on any object."""


@dataclass(frozen=True)
class Rule:
    action: str
    before: str
    after: str
    subjects: tuple[str, ...]
    """The kinds of thing whose state it was seen to change."""
    objects: tuple[str, ...]
    """The kinds at the other end, if the state is a relation."""
    seen: int
    chances: int
    """The times that it could have been seen."""

    @property
    def kind(self) -> str:
        return "relation" if self.objects else "attribute"

    def applies_to(self, name: str) -> bool:
        """By the object's kind: what was learned on `bottle_1` holds for `bottle_7` and for `milk bottle`."""
        return any(f" {kind_of(name)}".endswith(f" {kind}") for kind in (*self.subjects, *self.objects))

    def __str__(self) -> str:
        things = " and ".join("/".join(kinds) for kinds in (self.subjects, self.objects) if kinds)
        return (
            f"{self.action} changes {things} from {self.before} to {self.after} ({self.seen} of {self.chances} times)"
        )

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"kind": self.kind, "text": str(self)}


class Occasion(NamedTuple):
    """One time that an action was done."""

    action: str
    start: float
    end: float
    seen: Footage


Effect = tuple[str, str, str, bool]
"""An action, the states before and after, and whether they are relations."""


def rules_from(occasions: Sequence[Occasion], about: str | None = None) -> list[Rule]:
    found = [_effects(occasion) for occasion in occasions]
    times = Counter(occasion.action for occasion in occasions)
    shares = {effect: n / times[effect[0]] for effect, n in Counter(e for own in found for e in own).items()}
    best: dict[tuple[object, Change], float] = defaultdict(float)
    for occasion, own in zip(occasions, found, strict=True):
        for effect, changes in own.items():
            for key in _identities(occasion, changes):
                best[key] = max(best[key], shares[effect])
    credited: dict[Effect, list[list[Change]]] = defaultdict(list)
    for occasion, own in zip(occasions, found, strict=True):
        for effect, changes in own.items():
            if kept := [key[1] for key in _identities(occasion, changes) if shares[effect] >= RELIABLE * best[key]]:
                credited[effect].append(kept)
    by_action = defaultdict(list)
    for occasion in occasions:
        by_action[occasion.action].append(occasion)
    rules = (_rule(effect, hits, by_action[effect[0]]) for effect, hits in sorted(credited.items(), key=lambda e: e[0]))
    return [rule for rule in rules if rule and (about is None or rule.applies_to(about))]


def _identities(occasion: Occasion, changes: Iterable[Change]) -> list[tuple[object, Change]]:
    return [(occasion.seen.facts.get("recording", id(occasion.seen)), change) for change in changes]


def _effects(occasion: Occasion) -> dict[Effect, list[Change]]:
    """The first change of each thing or pair: a cup that goes to the mouth also comes away from it."""
    first: dict[tuple[str, str | None], Change] = {}
    for change in occasion.seen.changes:
        if occasion.start < change.time <= occasion.end + DELAY:
            first.setdefault((change.subject, change.object), change)
    effects = defaultdict(list)
    for change in first.values():
        effects[occasion.action, change.before, change.after, change.object is not None].append(change)
    return effects


def _rule(effect: Effect, hits: list[list[Change]], occasions: Sequence[Occasion]) -> Rule | None:
    """An action may do one thing to a lamp and another to a tap, so only the occasions with such a thing count."""
    action, before, after, _ = effect
    subjects = sorted({kind_of(change.subject) for own in hits for change in own})
    objects = sorted({kind_of(change.object) for own in hits for change in own if change.object})
    chances = len(occasions)
    if len(hits) >= RECURS and all(held := [occasion.seen.facts["held"] for occasion in occasions]):
        chances = max(len(hits), sum(any([kind, before] in own for kind in subjects) for own in held))
    reliable = len(hits) >= RELIABLE * chances
    return Rule(action, before, after, tuple(subjects), tuple(objects), len(hits), chances) if reliable else None
