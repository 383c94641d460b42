"""The rule engine. Facts go in, and what to do and say comes out; it does no I/O and knows no subject."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping

from tutee.talk.script import IDLE, Rule, Script

Slots = dict[str, str]


class Dialogue:
    def __init__(self, script: Script, seed: int = 0) -> None:
        self.script, self._chance = script, random.Random(seed)
        self.state = IDLE
        self.topic: Slots = {}
        """What the last turns were about. It is dropped on coming back to idle."""
        self.deadline = math.inf

    @property
    def expecting(self) -> str | None:
        return None if self.state == IDLE else self.script.rules.states[self.state].expecting

    def decide(self, facts: Mapping[str, object]) -> Rule | None:
        """The first rule whose conditions all hold. One that names no event is about speech."""
        facts = {**facts, "state": self.state}
        for rule in self.script.rules.rule:
            conditions: dict[str, list[bool | str]] = {"event": ["speech"], **rule.when}
            if all(facts.get(fact, False) in values for fact, values in conditions.items()):
                return rule
        return None

    def advance(self, rule: Rule, slots: Slots, time: float) -> None:
        if rule.then is not None:
            self.state, self.topic = rule.then, {} if rule.then == IDLE else slots
            self.deadline = math.inf if rule.then == IDLE else time + self.script.rules.states[rule.then].silence

    def phrase(self, key: str, slots: Slots) -> tuple[str, tuple[str, ...]]:
        """The words, and the likely answers to them."""
        phrases, filling = self.script.phrases, defaultdict(str, slots)
        own = f"{key}.{slots.get('subject')}"
        texts = phrases.say.get(own) or phrases.say[key]
        choices = (choice.format_map(filling) for choice in phrases.choices.get(own, phrases.choices.get(key, ())))
        return self._chance.choice(texts).format_map(filling), tuple(filter(None, choices))

    def word(self, english: str) -> str:
        return self.script.phrases.words.get(english, english)
