"""All that the methods use of one demonstration, and its form as features."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple
from functools import cached_property
from typing import Any

import numpy as np

from tutee.activities import changes
from tutee.activities.builtin import SIGHTS, built_in
from tutee.activities.cues import MOVEMENT, cues_of
from tutee.activities.demonstration import Demonstration
from tutee.activities.handling import MOVED, handlings
from tutee.activities.kinds import is_teacher, kind_of, words_in
from tutee.activities.manner import manner_of
from tutee.activities.motion import TICK, Motion, length
from tutee.activities.steps import Step
from tutee.arrays import Array, Floats, Ints

RECIPE = "footage-2"
PHASES = 3
"""An action's beginning, middle and end are summed up apart."""
SUMMARY = 64
"""Numbers into which the words of the steps are hashed, for the published novelty detectors."""


def describe(shown: Demonstration) -> dict[str, Array]:
    facts: dict[str, Any] = {"start": shown.start, "end": shown.end, "names": [], "moved": bool(shown.steps)}
    arrays, steps, found = {}, list(shown.steps), changes.stated(shown.states)
    if shown.tracks and shown.scale:
        motion = Motion.of(shown.tracks, shown.scale)
        first, last = (np.abs(motion.times - time).argmin() for time in (shown.start, shown.end))
        cues, inside = cues_of(motion), slice(first, last + 1)
        arrays = {"cues": cues.values[inside].clip(-99, 99).astype(np.float16), "roles": cues.roles[inside]}
        every = built_in(motion, handled := handlings(motion))
        steps = [step for step in every if _mostly_within(step, shown.start, shown.end)]
        found = found if shown.states else changes.shown(motion, handled, every)
        moved = bool(steps) or (length(np.ptp(motion.places[inside], axis=0)) > MOVED).any()
        facts |= {"names": motion.names, "first": motion.times[first], "solid": motion.solid, "moved": bool(moved)}
        facts |= {"recording": shown.scale.recording, "manner": manner_of(motion, handled, inside)}
    facts |= {"steps": list(map(astuple, steps)), "changes": found}
    facts["held"] = sorted({(kind_of(s.subject), s.state.casefold()) for s in shown.states if s.start <= shown.end})
    words = [zlib.crc32(word.encode()) % SUMMARY for step in steps for word in words_in(step.name)]
    summary = np.sqrt(np.bincount(np.array(words, int), minlength=SUMMARY)).astype(np.float32)
    return arrays | {"facts": np.frombuffer(json.dumps(facts).encode(), np.uint8), "words": summary}


def outline(cues: Floats) -> dict[str, Array]:
    """Of one action: every cue in each phase; and the movement alone, by which it is judged strange."""
    cues = cues.astype(np.float32)
    places = (np.arange(len(cues)) + 0.5) / len(cues)
    phases = np.exp(-(((places - (np.arange(PHASES)[:, None] + 0.5) / PHASES) * PHASES) ** 2))
    means = phases / phases.sum(axis=1, keepdims=True) @ cues
    spread = np.sqrt((cues[:, MOVEMENT] ** 2).mean(axis=0))
    vector = np.concatenate([means.ravel(), spread, [np.log(len(cues))]])
    movement = np.concatenate([means[:, MOVEMENT].ravel() / PHASES**0.5, spread])
    return {"outline": vector.astype(np.float32), "movement": movement.astype(np.float32)}


class Footage:
    """Features, read."""

    def __init__(self, features: Mapping[str, Array]) -> None:
        self.facts: dict[str, Any] = json.loads(features["facts"].tobytes())
        self.tracked = "cues" in features
        self._features = features

    @cached_property
    def cues(self) -> Floats:
        return self._features["cues"].astype(np.float32)

    @cached_property
    def steps(self) -> list[Step]:
        """Those that were given, or else the built-in ones."""
        return [Step(start, end, action, tuple(objects)) for start, end, action, objects in self.facts["steps"]]

    @property
    def changes(self) -> list[changes.Change]:
        return [changes.Change(*change) for change in self.facts["changes"]]

    @property
    def kinds(self) -> Ints:
        """(moments, roles): a number for the kind of object in each role."""
        codes = [zlib.crc32(kind_of(name).encode()) for name in self.facts["names"]]
        return np.asarray(np.array([*codes, 0])[self._features["roles"]])

    def step(self, first: int, after: int, action: str) -> Step:
        """These moments as a step, with the objects of the built-in step that it overlaps, or what the hand is at."""
        start = max(self.facts["first"] + (first - 0.5) * TICK, self.facts["start"]) if first else self.facts["start"]
        end = self.facts["first"] + (after - 0.5) * TICK if after < len(self.cues) else self.facts["end"]
        touched = Counter(self._features["roles"][first:after, 2].tolist()).most_common(1)[0][0]
        plain = [Step(start, end, action, (self.facts["names"][touched],) if touched >= 0 else ())]
        hands = any(map(is_teacher, self.facts["names"]))
        like = [one for one in self.during(start, end) if one.action == action or not (hands and one.action in SIGHTS)]
        best = max(like or plain, key=lambda one: (one.action == action, one.action not in SIGHTS, len(one.objects)))
        return Step(round(start, 6), round(end, 6), action, best.objects)

    def during(self, start: float, end: float) -> list[Step]:
        return [step for step in self.steps if _mostly_within(step, start, end)]


def _mostly_within(step: Step, start: float, end: float) -> bool:
    """Whether they share half of the shorter of the two."""
    return min(step.end, end) - max(step.start, start) >= min(step.end - step.start, end - start) / 2
