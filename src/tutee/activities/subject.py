"""Activities: tasks of several steps, learned from one demonstration or a few."""

from typing import Any, cast

from tutee.activities.actions import Actions
from tutee.activities.demonstration import Demonstration
from tutee.activities.explanation import Explanation, Plan
from tutee.activities.footage import Footage
from tutee.activities.rules import Occasion, Rule, rules_from
from tutee.activities.senses import ActivitySense
from tutee.activities.traits import Reader
from tutee.activities.watching import Watch
from tutee.errors import BadInputError, NotFoundError
from tutee.learning.curiosity import Curiosity
from tutee.learning.fitting import Fitter
from tutee.learning.knowledge import Knowledge
from tutee.learning.model import Model
from tutee.learning.parallel import one_blas_thread
from tutee.learning.subject import Subject
from tutee.learning.taught import Features
from tutee.memory import Memory


class _AfterActions(Knowledge[Demonstration]):
    """An activity's steps depend on the actions that are known, so its models go when those change."""

    def __init__(self, plain: Knowledge[Demonstration], actions: Actions, curiosity: Curiosity) -> None:
        super().__init__(plain.memory, plain.sense, plain.method, curiosity)
        assert isinstance(plain.method, Reader)
        self.reader, self._actions, self._curiosity = plain.method, actions, curiosity

    def model(self, teacher: str | None = None) -> Model | None:
        with self._lock:
            if self.reader.use(self._actions.segmenter(self.reader.segments_by)):
                self.fitter, self._models = Fitter(self.method, self._curiosity), {}
            return super().model(teacher)


class Activities(Subject[Demonstration]):
    knowledge: _AfterActions

    def __init__(self, memory: Memory, method: str | None, curiosity: Curiosity, actions: Actions) -> None:
        self.actions, self.markers = actions, actions.markers
        super().__init__(memory, ActivitySense(self.markers), method, curiosity)
        self.knowledge = _AfterActions(self.knowledge, actions, curiosity)

    @property
    def observer(self) -> Watch:
        return cast("Watch", super().observer)

    def stream(self) -> Watch:
        """For a second camera. After a long pause, what follows is another activity."""
        return Watch(self)

    def watch(self) -> Watch:
        """A stream for one demonstration, however long its pauses: give it frames, and teach its `demonstration()`."""
        return Watch(self, whole=True)

    @one_blas_thread
    def explain(
        self, name: str | None = None, performance: Any = None, *, finished: bool = False, teacher: str | None = None
    ) -> Explanation:
        """An activity's core and incidental steps, and their order; with a performance, what is next or skipped.

        Without a `name`, it is the activity that the performance is most like.
        """
        if performance is None:
            if name is None:
                raise BadInputError("name an activity to explain, or give a performance of one")
            return self.plan(name, teacher).explanation
        shown = self.sense.read(performance)
        if name is None and (name := (verdict := self.recognize(shown, teacher)).best) is None:
            raise BadInputError(verdict.message)
        plan, features = self.plan(name, teacher), Features(self.knowledge.method.describe(shown))
        return plan.of(self.knowledge.reader.reading()(features).timeline, finished=finished)

    def plan(self, name: str, teacher: str | None = None) -> Plan:
        """From the demonstrations that are not suspect."""
        name, model = self.label(name).name, self.knowledge.model(teacher)
        if model is None or name not in model.taught.names:
            raise NotFoundError("activity", name, model.taught.names if model else ())
        read, rows = self.knowledge.reader.reading(), zip(model.taught.entries, model.taught.features, strict=True)
        return Plan(name, [read(features).timeline for entry, features in rows if entry.label == name])

    @one_blas_thread
    def rules(self, about: str | None = None) -> list[Rule]:
        """`actions.rules`, and for the other actions what they cause as steps of the demonstrations."""
        model, read, occasions = self.knowledge.model(), self.knowledge.reader.reading(), []
        for features in model.taught.features if model else ():
            seen = Footage(features)
            occasions += [Occasion(step.action, step.start, step.end, seen) for step in read(features).timeline]
        clipped = {rule.action for rule in self.actions.rules()}
        return self.actions.rules(about) + [rule for rule in rules_from(occasions, about) if rule.action not in clipped]
