"""Elementary actions: some are built in, and more are taught from clips."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from tutee.activities import footage
from tutee.activities.builtin import ACTIONS
from tutee.activities.demonstration import Demonstration
from tutee.activities.footage import Footage
from tutee.activities.markers.book import Markers
from tutee.activities.published import Chunker
from tutee.activities.rules import Occasion, Rule, rules_from
from tutee.activities.segmenting import CLOSE, Segmenter
from tutee.activities.senses import ActionSense, ActivitySense
from tutee.activities.steps import Step
from tutee.activities.watching import ActionWatch
from tutee.errors import NothingSeenError
from tutee.learning.curiosity import Curiosity
from tutee.learning.parallel import one_blas_thread
from tutee.learning.recognition import Recognizer
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.memory import Memory

SEGMENTERS = {"boundaries": Segmenter, "hmm": Chunker}
BUILT_IN_CONFIDENCE = 0.8
"""It is not calibrated: no example stands behind a built-in action."""


def named_by_geometry(steps: Iterable[Step]) -> Verdict | None:
    """The most telling of these built-in steps."""
    best = min((step.action for step in steps if step.action in ACTIONS), key=ACTIONS.index, default=None)
    return _plainly(best) if best else None


def _plainly(action: str) -> Verdict:
    return Verdict(action, None, BUILT_IN_CONFIDENCE, scores={action: 1.0})


@dataclass
class _WithBuiltIn(Recognizer[Demonstration]):
    """A clip that is like nothing taught gets the name of the built-in action in it, if there is one."""

    segmenter: Segmenter

    def judge(self, read: Callable[[Any], Demonstration], inputs: Iterable[Any]) -> list[Verdict]:
        verdicts = []
        for given in inputs:
            try:
                shown = read(given)
            except NothingSeenError as error:
                verdicts.append(Verdict(reason="nothing-seen", detail=str(error)))
                continue
            (verdict,) = super().judge(lambda same: same, [shown])
            if verdict.best is None or verdict.strangeness >= CLOSE:
                steps = Footage(footage.describe(shown)).steps
                if verdict.best is None or not self.segmenter.is_taught(verdict.best, verdict.strangeness, steps):
                    verdict = named_by_geometry(steps) or verdict
            verdicts.append(verdict)
        return verdicts


class Actions(Subject[Demonstration]):
    built_in = ACTIONS

    def __init__(self, memory: Memory, method: str | None, curiosity: Curiosity) -> None:
        self.markers = Markers(memory)
        """The markers' names and the camera's calibration, which both subjects share."""
        super().__init__(memory, ActionSense(self.markers), method, curiosity)
        self._segmenters: dict[str, Segmenter] = {}

    def recognizer(self, teacher: str | None = None) -> Recognizer[Demonstration]:
        plain = super().recognizer(teacher)
        return _WithBuiltIn(**vars(plain), segmenter=Segmenter(plain.model, 0) if teacher else self.segmenter())

    def stream(self) -> ActionWatch:
        return ActionWatch(self)

    def watch(self) -> ActionWatch:
        """A stream that keeps all that it is given, to teach its `demonstration()` or a clip of that."""
        return ActionWatch(self, whole=True)

    def segmenter(self, method: str | None = None) -> Segmenter:
        """The same one for as long as the actions stay as they are."""
        model, method = self.knowledge.model(), method or self.method
        if (known := self._segmenters.get(method)) is None or known.model is not model:
            known = self._segmenters[method] = SEGMENTERS[method](model, self.curiosity.seed)
        return known

    @one_blas_thread
    def segment(self, demonstration: Any) -> list[Step]:
        """What was done and when, in the order in which it began. Two hands may do two things at once."""
        shown = ActivitySense(self.markers).read(demonstration)
        return self.segmenter().timeline(Footage(footage.describe(shown)))

    def verdict_on(self, step: Step, clip: Demonstration) -> Verdict:
        """For a step that was found, and its clip."""
        verdict = self.recognize(clip)
        return verdict if verdict.best == step.action else _plainly(step.action)

    def rules(self, about: str | None = None) -> list[Rule]:
        """What the taught actions cause, by the states in their clips; with `about`, to that object or its kind."""
        taught = self.knowledge.taught()
        clips = zip(taught.entries, map(Footage, taught.features), strict=True)
        occasions = [Occasion(entry.label, seen.facts["start"], seen.facts["end"], seen) for entry, seen in clips]
        return rules_from(occasions, about)
