"""One thing that a robot can be taught, such as objects or poses.

    input -> example -> features -> each member's opinion -> Verdict
                 \\________ memory ________/

The `Sense` makes examples and the `Method` gives opinions. Everything else is the same for every subject.
"""

import operator
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, islice
from typing import Any, Generic, TypeVar

from tutee.errors import BadInputError, NotFoundError, NothingSeenError, SkippedWarning, UnusableError
from tutee.learning.knowledge import Knowledge
from tutee.learning.lesson import Learned, Lesson, attempt, examples_in, listed, takes_of
from tutee.learning.model import Model
from tutee.learning.parallel import mapped, one_blas_thread
from tutee.learning.sense import Sense
from tutee.learning.stream import Stream
from tutee.learning.taught import Features
from tutee.learning.verdict import Verdict
from tutee.learning.voting import vote
from tutee.memory import Entry, Example, Label, Memory, names

E = TypeVar("E")

BATCH = 256
"""Light inputs that are judged together."""


class Subject(Generic[E]):
    def __init__(self, memory: Memory, sense: Sense[E], method: str | None = None, seed: int = 0) -> None:
        self.name, self.sense, self.memory = sense.name, sense, memory
        self.method = method or next(iter(sense.methods))
        if self.method not in sense.methods:
            raise NotFoundError(f"method for {sense.name} called", method, sense.methods)
        self.knowledge = Knowledge(memory, sense, sense.methods[self.method](), seed)

    def teach(
        self,
        name: str,
        examples: Any,
        teacher: str | None = None,
        *,
        kind: str | None = None,
        together: bool | None = None,
    ) -> list[int]:
        """Learn from one example or a list, at once and as one undo step. Returns the new examples' ids.

        A file that cannot be read is named in a `SkippedWarning` and the others are learned. If none is left, its error
        is raised.
        """
        learned = self.teach_many([Lesson(name, listed(examples), teacher, kind, together)])
        if not learned.ids:
            raise learned.skipped[0][1]
        for _, error in learned.skipped:
            warnings.warn(str(error), SkippedWarning, stacklevel=2)
        return next(iter(learned.ids.values()))

    def teach_many(self, lessons: Sequence[Lesson], progress: Callable[[], object] = lambda: None) -> Learned:
        """Learn several lessons as one undo step. `progress` is called after each input."""
        for lesson in lessons:
            names.tidy(lesson.name)
            if not lesson.inputs:
                raise BadInputError(f"there are no examples to learn {lesson.name!r} from")
        learned, takes = Learned(), []
        inputs, work = [given for lesson in lessons for given in lesson.inputs], partial(attempt, self._to_store)
        results = map(work, inputs) if all(map(self.sense.light, inputs)) else mapped(work, inputs)
        for lesson in lessons:
            found = []
            for given, result in zip(lesson.inputs, results, strict=False):
                if isinstance(result, UnusableError):
                    learned.skipped.append((given, result))
                else:
                    found.append(result)
                progress()
            takes += [(lesson, take) for take in takes_of(self.sense, lesson, found)]
        with self.memory.step() as step:
            step.enrol(self.name, self.sense.shares_names_with or self.name)
            for lesson, take in takes:
                ids = step.add(self.name, lesson.name, take, lesson.teacher)
                learned.ids.setdefault(step.annotate(self.name, lesson.name, lesson.kind).name, []).extend(ids)
            if learned.ids:
                what = repr(*learned.ids) if len(learned.ids) == 1 else f"{len(learned.ids)} labels"
                step.summary = f"taught {what} from {names.counted(sum(map(len, learned.ids.values())), 'example')}"
        return learned

    def recognize(self, example: Any, teacher: str | None = None) -> Verdict:
        """Say what this is, from everyone's examples or from one teacher's. It changes nothing."""
        return self._recognize(self.knowledge.model(teacher), example)

    def recognize_many(self, examples: Iterable[Any], teacher: str | None = None) -> list[Verdict]:
        """A verdict for each, on all cores. A file that cannot be read gets "nothing-seen", with the cause."""
        results = self.recognize_each([examples] if isinstance(examples, str) else examples, teacher)
        return [Verdict(reason="nothing-seen", detail=str(r)) if isinstance(r, UnusableError) else r for r in results]

    def recognize_each(self, examples: Iterable[Any], teacher: str | None = None) -> Iterator[Verdict | UnusableError]:
        """The same, one by one as they are ready, with the error itself for a file that cannot be read."""
        model = self.knowledge.model(teacher)
        for light, run in groupby(examples, self.sense.light):
            if light:
                while batch := list(islice(run, BATCH)):
                    yield from self._judge_all(self.sense.read, batch, model)
            else:
                yield from mapped(partial(attempt, partial(self._recognize, model)), run)

    def observe(self, frame: Any, time: float | None = None) -> Verdict:
        """Recognise the next frame of a camera, smoothed over time, which is in seconds."""
        return self._stream.observe(frame, time)

    def stream(self) -> Stream:
        """For a second camera or person."""
        return Stream(self)

    def labels(self) -> dict[str, int]:
        """Each label, with the number of its examples."""
        with self.memory.read() as catalogue:
            return {label.name: count for label, count in catalogue.counts(self.name).items()}

    def label(self, name: str) -> Label:
        """The label that `name` means, with its kind and other names."""
        with self.memory.read() as catalogue:
            return catalogue.label(self.name, name)

    def examples(self, name: str | None = None) -> list[Entry]:
        """The stored examples of one label or of all: id, label, teacher and take."""
        with self.memory.read() as catalogue:
            wanted = None if name is None else catalogue.label(self.name, name).name
            return [entry for entry in catalogue.entries(self.name) if wanted in (None, entry.label)]

    def annotate(self, name: str, *, kind: str | None = None, aliases: Iterable[str] | None = None) -> Label:
        """Set a label's kind, or the other names by which it can be taught, renamed and forgotten."""
        with self.memory.step() as step:
            before = step.label(self.name, name)
            label = step.annotate(self.name, name, kind, [aliases] if isinstance(aliases, str) else aliases)
            if label != before:
                step.summary = f"annotated {label.name!r}"
        return label

    def rename(self, old: str, new: str) -> str:
        """If `new` is a label already, the two merge. Like the other changes, it returns what it did, in words."""
        with self.memory.step() as step:
            step.rename(self.name, old, new)
        return step.summary

    def merge(self, name: str, into: str) -> str:
        return self.rename(name, self.label(into).name)

    def move(self, ids: int | Iterable[int], name: str) -> str:
        """Correct the label of stored examples."""
        with self.memory.step() as step:
            step.move(self.name, chosen := _ids(ids), name)
            step.summary = f"moved {names.counted(len(chosen), 'example')} to {step.label(self.name, name).name!r}"
        return step.summary

    def forget(self, what: str | int | Iterable[int]) -> str:
        """Forget a label by its name, or examples by their ids. It can be undone until the memory is purged."""
        with self.memory.step() as step:
            if isinstance(what, str):
                name = step.label(self.name, what).name
                step.summary = f"forgot {name!r} and its {names.counted(step.forget_label(self.name, name), 'example')}"
            else:
                step.summary = f"forgot {names.counted(step.forget_examples(_ids(what), self.name), 'example')}"
        return step.summary

    def judge(self, read: Callable[[Any], E], given: Any, model: Model | None) -> Verdict:
        """The verdict of `model` on what `read` makes of one input."""
        return self._judge_all(read, [given], model)[0]

    @one_blas_thread
    def _judge_all(self, read: Callable[[Any], E], inputs: Iterable[Any], model: Model | None) -> list[Verdict]:
        verdicts: list[Verdict] = []
        queries: dict[int, Features] = {}
        for given in inputs:
            try:
                example = read(given)
            except NothingSeenError as error:
                verdicts.append(Verdict(reason="nothing-seen", detail=str(error)))
                continue
            if model:
                queries[len(verdicts)] = Features(self.knowledge.method.describe(example))
            verdicts.append(Verdict(reason="nothing-taught", region=self.sense.region(example)))
        if model and queries:
            for place, verdict in zip(queries, model.verdicts(list(queries.values())), strict=True):
                verdicts[place] = replace(verdict, region=region) if (region := verdicts[place].region) else verdict
        return verdicts

    def _recognize(self, model: Model | None, given: Any) -> Verdict:
        if (frames := self.sense.frames(given)) is None:
            return self.judge(self.sense.read, given, model)
        return vote(self._judge_all(self.sense.follow(), (frame for _, frame in frames), model))

    @one_blas_thread
    def _to_store(self, given: Any) -> list[Example]:
        return [self.knowledge.described(self.sense.pack(example)) for example in examples_in(self.sense, given)]

    @cached_property
    def _stream(self) -> Stream:
        return self.stream()


def _ids(given: int | Iterable[int]) -> list[int]:
    try:
        ids = sorted({operator.index(id) for id in (given if isinstance(given, Iterable) else [given])})
    except TypeError:
        raise BadInputError(f"examples are chosen by their ids, which are whole numbers, not {given!r}") from None
    if not ids:
        raise BadInputError("no example was chosen")
    return ids
