"""One thing that a robot can be taught, such as objects or poses.

    input -> example -> features -> each member's opinion -> Verdict
                 \\________ memory ________/

The `Sense` makes examples and the `Method` gives opinions. Everything else is the same for every subject.
"""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Generic, TypeVar

from tutee.errors import BadInputError, NotFoundError, SkippedWarning, UnusableError
from tutee.learning import blame
from tutee.learning.asking import Asker
from tutee.learning.curiosity import Curiosity
from tutee.learning.knowledge import Knowledge
from tutee.learning.labels import Labels, example_ids
from tutee.learning.lesson import Learned, Lesson, listed, takes_of
from tutee.learning.look import Look
from tutee.learning.question import Event, Question
from tutee.learning.readiness import OpenLesson
from tutee.learning.recognition import Recognizer
from tutee.learning.sense import Sense
from tutee.learning.storing import store, store_packed
from tutee.learning.stream import Stream
from tutee.learning.verdict import Verdict
from tutee.memory import Memory, Record, names
from tutee.workers import Mapper

E = TypeVar("E")


class Subject(Labels, Generic[E]):
    def __init__(self, memory: Memory, sense: Sense[E], method: str | None, curiosity: Curiosity) -> None:
        super().__init__(memory, sense.name)
        self.sense, self.curiosity = sense, curiosity
        self.method = method or next(iter(sense.methods))
        if self.method not in sense.methods:
            raise NotFoundError(f"method for {sense.name} called", method, sense.methods)
        self.knowledge = Knowledge(memory, sense, sense.methods[self.method](), curiosity)
        self.asker = Asker(self.name, self.knowledge.method, curiosity)
        self._listeners: list[tuple[str | None, Callable[[Event], object]]] = []
        self._stream = self.stream()
        self.latest: Look | None = None
        """What any of its streams saw last: the "this" of a conversation."""
        self.unspoken: tuple[Question, float] | None = None
        """Its latest question and when it came, until a conversation takes it up."""
        self.tap: Callable[[Look], None] | None = None
        """Gets every frame, while a conversation has a lesson open."""

    def teach(
        self,
        name: str,
        examples: Any,
        teacher: str | None = None,
        *,
        kind: str | None = None,
        together: bool | None = None,
    ) -> list[int]:
        """Learn from one example, a list or a folder, at once and as one undo step. Returns the new examples' ids.

        A file that cannot be read is named in a `SkippedWarning` and the others are learned. If none is left, its error
        is raised.
        """
        learned = self.teach_many([Lesson(name, self._inputs(examples), teacher, kind, together)])
        if not learned.ids:
            raise learned.skipped[0][1]
        for _, error in learned.skipped:
            warnings.warn(str(error), SkippedWarning, stacklevel=2)
        return next(iter(learned.ids.values()))

    def teach_many(
        self, lessons: Sequence[Lesson], progress: Callable[[], object] = lambda: None, mapper: Mapper | None = None
    ) -> Learned:
        """Learn several lessons as one undo step. `progress` is called after each input.

        With a `mapper` from `tutee.workers`, its workers read the pictures and videos.
        """
        for lesson in lessons:
            names.tidy(lesson.name)
            if not lesson.inputs:
                raise BadInputError(f"there are no examples to learn {lesson.name!r} from")
        learned, takes = Learned(), []
        inputs, describer = [given for lesson in lessons for given in lesson.inputs], self.knowledge.describer
        results = describer.each_on(mapper, self.method, inputs) if mapper else describer.each(inputs)
        for lesson in lessons:
            found = []
            for given, result in zip(lesson.inputs, results, strict=False):
                if isinstance(result, UnusableError):
                    learned.skipped.append((given, result))
                else:
                    found.append(result)
                progress()
            takes += [(lesson, take) for take in takes_of(self.sense, lesson, found)]
        learned.ids = store(self.knowledge, takes)
        return learned

    def lesson(self, name: str, teacher: str | None = None, *, kind: str | None = None) -> OpenLesson:
        """A lesson that is shown one example or frame at a time, and says when it has seen enough."""
        return OpenLesson(self, name, teacher, kind)

    def recognize(self, example: Any, teacher: str | None = None) -> Verdict:
        """Say what this is, from everyone's examples or from one teacher's. It changes nothing."""
        return self.recognizer(teacher).one(example)

    def recognize_many(self, examples: Iterable[Any], teacher: str | None = None) -> list[Verdict]:
        """A verdict for each, on all cores. A file that cannot be read gets "nothing-seen", with the cause."""
        results = self.recognizer(teacher).each(
            self._inputs(examples) if isinstance(examples, str | PathLike) else examples
        )
        return [Verdict(reason="nothing-seen", detail=str(r)) if isinstance(r, UnusableError) else r for r in results]

    def recognizer(self, teacher: str | None = None) -> Recognizer[E]:
        return Recognizer(self.sense, self.knowledge.method, self.knowledge.model(teacher), self.curiosity.dial)

    def observe(self, frame: Any, time: float | None = None) -> Verdict:
        """Recognise a camera's next frame, smoothed over time in seconds. It may bring events or a question."""
        return self._stream.observe(frame, time)

    @property
    def observer(self) -> Stream:
        """The stream that `observe` feeds."""
        return self._stream

    def divert(self, stream: Stream | None) -> None:
        """Let `observe` feed this stream. None goes back to one of the usual kind, and leaves that stream as it is."""
        if stream:
            self.reset()
        self._stream, self.latest = stream or self.stream(), None

    def reset(self) -> tuple[Event, ...]:
        """Start `observe` afresh."""
        self.latest = None
        return self._stream.reset()

    def stream(self) -> Stream:
        """For a second camera or person."""
        return Stream(self)

    def on(self, name: str | None, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Call back when this label, or any for None, begins and ends in a stream. Call the result to stop."""
        listener = (None if name is None else names.tidy(name), callback)
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        return stop

    def saw(self, look: Look) -> None:
        """Each stream reports each of its frames here."""
        self.latest = look
        if look.verdict.question:
            self.asked(look.verdict.question, look.time)
        if self.tap:
            self.tap(look)
        if look.verdict.events:
            self.announce(look.verdict.events)

    def asked(self, question: Question, time: float) -> None:
        self.unspoken = question, time
        facts: dict[str, Any] = {"question": question.id, "text": question.text, "reason": question.reason}
        self.memory.note("question", subject=self.name, time=time, **facts)

    def announce(self, events: Iterable[Event]) -> None:
        for event in events:
            for name, callback in self._listeners:
                if name is None or names.key(event.label) == names.key(self.resolve(name)):
                    callback(event)

    def answer(
        self, question: Question | Mapping[str, Any] | int, answer: Any, teacher: str | None = None
    ) -> list[int]:
        """Answer with a name, which is learned from all that was seen of the thing. Returns the new examples' ids.

        True or "yes" confirms an is-it question. None, False or "no" declines any, and it is not asked again.
        """
        asked = self.asker.find(question)
        if isinstance(answer, str) and names.key(answer) in ("yes", "no") and self.resolve(answer) not in self.labels():
            answer = names.key(answer) == "yes"
        if answer is None or answer is False:
            asked.declined = True
            self.memory.note("answer", teacher, subject=self.name, question=asked.question.id, outcome="declined")
            return []
        if answer is True and asked.question.kind != "is-it":
            raise BadInputError(f"{asked.question.text!r} cannot be answered with yes")
        name = self.resolve(asked.question.options[0] if answer is True else answer)
        takes = [[parts for parts, _ in sighting.frames] for sighting in asked.sightings]
        ids = store_packed(self.knowledge, Lesson(name, (), teacher), takes, asked.verdict)
        self.asker.close(asked)
        self.memory.note(
            "answer", teacher, subject=self.name, question=asked.question.id, outcome="answered", label=name
        )
        return ids

    def correct(self, example: Any, name: str, teacher: str | None = None) -> list[int]:
        """Teach an example that was named wrongly. It is never discounted, and what misled the answer is blamed."""
        verdict, take = self.recognize(example), self.knowledge.describer.examples(example)
        return store_packed(
            self.knowledge, Lesson(self.resolve(name), (), teacher), [[one.parts for one in take]], verdict
        )

    def suspects(self) -> list[blame.Suspect]:
        """The takes that the other examples contradict, for review: `move`, `forget` or `vouch` for them."""
        if (model := self.knowledge.model()) is None:
            return []
        taught = self.knowledge.taught()
        found = self.knowledge.fitter.audit(taught, model.calibration, len(taught) + 1000) | dict(model.suspects)
        return blame.listed(taught, found, model.suspects)

    def confusions(self) -> list[tuple[str, str, float]]:
        """Pairs of labels, with the share of their held-out examples that are taken for each other."""
        model = self.knowledge.model()
        return self.knowledge.fitter.confusions(model.taught, model.calibration) if model else []

    def vouch(self, ids: int | Iterable[int]) -> str:
        """Stand by examples, so that their takes are not suspect."""
        chosen, digests = set(example_ids(ids)), defaultdict(list)
        with self.memory.step() as step:
            step.require(sorted(chosen), self.name)
            for entry in step.entries(self.name):
                if entry.id in chosen:
                    digests[entry.label].append(entry.digest)
            for label, own in digests.items():
                step.record(self.name, Record(blame.VOUCHED, own, label))
            step.summary = f"vouched for {names.counted(len(chosen), 'example')}"
        return step.summary

    def after_lesson(self, name: str, looks_like: str | None, time: float) -> Question | None:
        """What a subject would ask when a lesson is finished."""
        return None

    def _inputs(self, given: Any) -> list[Any]:
        return [one for item in listed(given) for one in self.sense.unfold(item)]
