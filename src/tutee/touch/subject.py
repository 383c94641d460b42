"""Touch: recognising objects by how they feel and sound."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from tutee.errors import BadInputError, NothingSeenError, UnusableError
from tutee.learning.combining import combine
from tutee.learning.curiosity import Curiosity
from tutee.learning.lesson import Learned, Lesson, attempt
from tutee.learning.model import Model
from tutee.learning.parallel import mapped
from tutee.learning.recognition import Recognizer
from tutee.learning.subject import Subject
from tutee.learning.taught import Taught
from tutee.learning.verdict import Verdict
from tutee.memory import Memory
from tutee.recordings.audio import checked_rate
from tutee.touch import choosing
from tutee.touch.choosing import Advice, Foresight
from tutee.touch.exploration import Exploration
from tutee.touch.handling import Afresh, Handling
from tutee.touch.layout import Layout, extended, layout_of
from tutee.touch.naming import USUAL_BEHAVIOUR
from tutee.touch.sense import Feeling
from tutee.touch.signals import Felt, behaviour_of
from tutee.workers import Mapper


class Explored(NamedTuple):
    verdict: Verdict
    behaviours: tuple[str, ...]
    """In the order in which they were tried."""
    exploration: Exploration
    """All that was recorded, ready to teach."""


class Touch(Subject[Felt]):
    def __init__(self, memory: Memory, method: str | None, curiosity: Curiosity) -> None:
        self._layout: tuple[Taught | None, Layout] = None, {}
        self._foresight: Foresight | None = None
        super().__init__(memory, Feeling(self.layout), method, curiosity)

    def layout(self, taught: Taught | None = None) -> Layout:
        """Each signal that was taught, such as "lift/torque", with its channels."""
        taught, (known, layout) = taught or self.knowledge.taught(), self._layout
        if taught is not known:
            self._layout = taught, (layout := layout_of(taught))
        return layout

    def behaviours(self) -> list[str]:
        """Those that were taught."""
        return sorted(set(map(behaviour_of, self.layout())))

    def teach_many(
        self, lessons: Sequence[Lesson], progress: Callable[[], object] = lambda: None, mapper: Mapper | None = None
    ) -> Learned:
        """Everything is read first, since the examples must agree on their channels."""
        inputs, read = [given for lesson in lessons for given in lesson.inputs], partial(attempt, Feeling().read)
        found = list(map(read, inputs) if all(map(self.sense.light, inputs)) else mapped(read, inputs))
        agreed = extended(self.layout(), (felt for felt in found if isinstance(felt, Felt)))
        admit, results, usable, skipped = Feeling(lambda: agreed).admit, iter(found), [], []
        for lesson in lessons:
            kept = []
            for given, result in zip(lesson.inputs, results, strict=False):
                result = attempt(partial(admit, result), given) if isinstance(result, Felt) else result
                if isinstance(result, UnusableError):
                    skipped.append((given, result))
                    progress()
                else:
                    kept.append(result)
            usable += [replace(lesson, inputs=kept)] * bool(kept or not lesson.inputs)
        return replace(super().teach_many(usable, progress), skipped=skipped)

    def recognizer(self, teacher: str | None = None) -> Recognizer[Felt]:
        recognizer = super().recognizer(teacher)
        layout = self.layout(recognizer.model.taught) if recognizer.model else {}
        return replace(recognizer, sense=Feeling(lambda: layout, asking=True))

    def stream(self) -> Handling:
        return Handling(self)

    def listen(self, samples: ArrayLike, rate: float, time: float | None = None) -> Verdict:
        """`observe` one shake at a microphone, as an object of its own."""
        shake = Exploration({USUAL_BEHAVIOUR: {"audio": samples}}, {"audio": checked_rate(rate)})
        return self.observe(Afresh(shake), time)

    def next_behaviour(
        self,
        felt: Any = None,
        among: Collection[str] | None = None,
        teacher: str | None = None,
        *,
        sure: float = choosing.SURE,
        seen: Verdict | None = None,
    ) -> Advice:
        """What to try next, of all taught behaviours or `among` these, after the exploration that was `felt` so far.

        `seen` is the verdict of `objects` on the same thing. Touch then has only to settle what that leaves open.
        """
        if not (isinstance(sure, int | float) and 0 <= sure <= 1):
            raise BadInputError(f"sure is a probability from 0 to 1, not {sure!r}")
        recognizer, given = self.recognizer(teacher), Exploration({}) if felt is None else felt
        try:
            example = recognizer.sense.read(given)
            verdict = recognizer.one(example)
        except NothingSeenError as error:
            example, verdict = Felt(()), Verdict(reason="nothing-seen", detail=str(error))
        if (model := recognizer.model) is None:
            verdict = Verdict(reason="nothing-taught")
        if seen is not None:
            verdict = combine({"objects": seen, self.name: verdict})
        tried = example.behaviours | set(given.signals if isinstance(given, Exploration) else ())
        signals = choosing.untried(self.layout(model.taught), example, tried, among) if model else []
        if not (model and signals) or choosing.settled(verdict, len(tried), sure):
            return Advice(None, verdict)
        if len(behaviours := set(map(behaviour_of, signals))) == 1:
            return Advice(behaviours.pop(), verdict)
        scores = verdict.scores if verdict.strangeness <= 1 or example.signals else {}
        gains = self._foreseen(model, scores).gains(scores, signals)
        return Advice(next(iter(gains)), verdict, gains)

    def explore(
        self,
        perform: Callable[[str], Exploration],
        among: Collection[str] | None = None,
        teacher: str | None = None,
        *,
        sure: float = choosing.SURE,
        seen: Verdict | None = None,
    ) -> Explored:
        """Call `perform(behaviour)` for one chosen behaviour after another, until it is sure or has tried them all."""
        felt, tried = Exploration({}), list[str]()
        while behaviour := (advice := self.next_behaviour(felt, among, teacher, sure=sure, seen=seen)).behaviour:
            if not isinstance(new := perform(behaviour), Exploration) or behaviour not in new.signals:
                raise BadInputError(f"perform({behaviour!r}) should return an Exploration of that, not {new!r:.80}")
            felt |= new
            tried.append(behaviour)
        return Explored(advice.verdict, tuple(tried), felt)

    def _foreseen(self, model: Model, scores: Mapping[str, float]) -> Foresight:
        """The one from before, unless the memory has changed or other labels have become likely."""
        likely = sorted(model.taught.names, key=lambda name: -scores.get(name, 0))[: choosing.MOST_LABELS]
        known = self._foresight
        if not (known and known.model is model and known.labels.issuperset(likely[: choosing.MUST_HAVE])):
            self._foresight = known = Foresight(model, self.knowledge.method, likely, self.curiosity.seed)
        return known
