"""Deciding whether a sighting is worth a question, and remembering what was asked."""

import math
import threading
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from tutee.errors import BadInputError
from tutee.learning.curiosity import Curiosity
from tutee.learning.method import Method
from tutee.learning.model import Model
from tutee.learning.novelty import THRICE, Unnamed
from tutee.learning.question import Question
from tutee.learning.sightings import Sighting
from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict

REMEMBERED = 32
"""Questions that were declined or are still open. The oldest make room."""
RIVAL = 0.2
"""A runner-up with this score is named in the question."""
WINDOW = 1.0
"""Seconds between the published rule's draws."""
MOST_SIGHTINGS = 8
"""Kept for one question."""


@dataclass(eq=False)
class Asked:
    question: Question
    sightings: list[Sighting] = field(default_factory=list)
    """What an answer teaches."""
    verdict: Verdict | None = None
    declined: bool = False


class Asker:
    """One for each subject, shared by its streams."""

    def __init__(self, subject: str, method: Method[Any], curiosity: Curiosity) -> None:
        self._subject, self._method, self._curiosity = subject, method, curiosity
        self._unnamed = Unnamed(method, curiosity)
        self._asked: deque[Asked] = deque(maxlen=REMEMBERED)
        self._model: Model | None = None
        self._lock = threading.Lock()

    def consider(self, sighting: Sighting, verdict: Verdict, model: Model | None, time: float) -> Question | None:
        """Called while a sighting is held still and is not settled."""
        if time - sighting.weighed_at < WINDOW or verdict.detail:
            return None
        with self._lock:
            sighting.weighed_at = time
            if verdict.reason in ("strange", "nothing-taught"):
                return self._about_something_new(sighting, verdict, model, time)
            sighting.settled = self._curiosity.strategy != "published"
            first, *others = list(verdict.scores.items())[:2]
            options = (first[0], *(label for label, score in others if score >= RIVAL))
            if any(one.question.kind != "limbs" and set(one.question.options) == set(options) for one in self._asked):
                return None
            if not self._curiosity.spend(time, doubt := self._curiosity.doubt(verdict)):
                return None
            sighting.settled, reason = True, f"{self._curiosity.strategy} {doubt:.2f}"
            return self._ask("which" if len(options) > 1 else "is-it", options, reason, [sighting], verdict)

    def about_limbs(self, label: str, time: float) -> Question | None:
        with self._lock:
            if any(one.question.kind == "limbs" for one in self._asked) or not self._curiosity.spend(time, math.inf):
                return None
            return self._ask("limbs", (label,), "it looked like another", [], None)

    def find(self, question: Question | Mapping[str, Any] | int) -> Asked:
        id = question.get("id") if isinstance(question, Mapping) else getattr(question, "id", question)
        with self._lock:
            for asked in self._asked:
                if asked.question.id == id:
                    return asked
        raise BadInputError(f"there is no open question {id!r} about {self._subject}: it may be answered already")

    def is_open(self, question: Question) -> bool:
        with self._lock:
            return any(asked.question == question and not asked.declined for asked in self._asked)

    def is_about(self, question: Question, features: Features) -> bool:
        """Whether this is the thing that was asked about."""
        with self._lock:
            sightings = [one for asked in self._asked if asked.question == question for one in asked.sightings]
        return any(self._method.apart(features, seen) <= 1 for one in sightings for seen in one.features)

    def close(self, asked: Asked) -> None:
        """It is answered, so the like of it may be asked again."""
        with self._lock:
            if asked in self._asked:
                self._asked.remove(asked)
            self._unnamed.discard(asked.sightings.__contains__)

    def _about_something_new(
        self, sighting: Sighting, verdict: Verdict, model: Model | None, time: float
    ) -> Question | None:
        if model is not self._model and model is not None:
            self._unnamed.discard(lambda one: self._known(model, one))
        self._model = model
        for asked in self._asked:
            if asked.question.kind == "what" and any(
                self._unnamed.apart(sighting, one) <= THRICE for one in asked.sightings
            ):
                asked.sightings += [sighting] * (len(asked.sightings) < MOST_SIGHTINGS)
                sighting.settled = True
                return None
        self._unnamed.add(sighting)
        earlier = self._unnamed.earlier(sighting)
        # While only the budget stands in the way, it is weighed again.
        sighting.settled = not earlier
        if not (earlier or self._curiosity.strategy == "always") or not self._curiosity.spend(time):
            return None
        sighting.settled = True
        return self._ask(
            "what", (), f"strange, seen {len(earlier) + 1} times", [*earlier[1 - MOST_SIGHTINGS :], sighting], verdict
        )

    def _known(self, model: Model, sighting: Sighting) -> bool:
        return median(v.strangeness for v in model.verdicts(sighting.features[:3], self._curiosity.dial)) <= 1

    def _ask(
        self, kind: Any, options: tuple[str, ...], reason: str, sightings: list[Sighting], verdict: Verdict | None
    ) -> Question:
        question = Question(next(self._curiosity.ids), self._subject, kind, options, reason)
        self._asked.append(Asked(question, sightings, verdict))
        return question
