"""A lesson in progress: it keeps what is news, says what would help, and knows when it has seen enough."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from tutee.errors import BadInputError, NothingSeenError
from tutee.learning.calibration import Calibration
from tutee.learning.holds import HOLD
from tutee.learning.lesson import Lesson
from tutee.learning.model import Model
from tutee.learning.parallel import one_blas_thread
from tutee.learning.question import Question
from tutee.learning.storing import store_packed
from tutee.learning.taught import Features, Taught, ranks
from tutee.learning.verdict import Verdict
from tutee.memory import Entry

if TYPE_CHECKING:
    from tutee.learning.subject import Subject

FORESEEN_CONFIDENCE, FORESEEN_STRANGENESS = 0.9, 0.8
"""An example is no news when the lesson so far would name it this surely."""
RUN = 3
"""Independent examples in a row that are no news, after which it has seen enough."""
QUIET = 2.0
"""The same for a camera, in seconds of frames."""
PATIENCE = 3
"""A sense that wants several views makes do with fewer after this many times `QUIET`."""
MOST = 30
"""Examples, after which it has seen enough in any case."""
RIVALS, RIVAL_EXAMPLES = 6, 40
"""The labels most like the lesson, that its examples must be told from, and the most examples of each."""

Advice = Literal["nothing-seen", "vary", "looks-like", "hold", "enough"]


@dataclass(frozen=True)
class Progress:
    kept: bool
    """Whether this example was kept."""
    count: int
    share: float
    """Of the way to enough. It falls when something new is shown."""
    advice: Advice
    message: str
    looks_like: str | None = None

    @property
    def enough(self) -> bool:
        return self.advice == "enough"


class OpenLesson:
    """Nothing is stored until `finish`, which a `with` block calls unless it ends in an error."""

    def __init__(self, subject: "Subject[Any]", name: str, teacher: str | None = None, kind: str | None = None) -> None:
        self.name = subject.resolve(name)
        self.ids: list[int] = []
        self.question: Question | None = None
        """What it would like to know, once it is finished."""
        self._subject, self._teacher, self._kind = subject, teacher, kind
        self._track = subject.sense.follow()
        self._kept: list[tuple[Mapping[str, bytes], Features, bool]] = []
        self._rivals: dict[str, None] = {}
        self._model: Model | None = None
        self._calm = self._time = self._still_since = 0.0
        self._live = self._over = False
        self._looks_like: str | None = None
        self._anchor: Features | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        if kind is None and not self._over:
            self.finish()

    def show(self, given: Any, time: float | None = None) -> Progress:
        """With a `time` in seconds this is a camera's frame; without, an independent example such as a photo."""
        try:
            with one_blas_thread:
                example = self._subject.sense.read(given) if time is None else self._track(given)
                features = Features(self._subject.knowledge.method.describe(example))
        except NothingSeenError as error:
            return Progress(False, len(self._kept), self._share(), "nothing-seen", str(error))
        return self.offer(example, features, time)

    @one_blas_thread
    def offer(self, example: Any, features: Features, time: float | None, *, meant: bool = False) -> Progress:
        """The same for what a stream has read already. A frame that is `meant` is kept in any case."""
        if self._over:
            raise BadInputError("this lesson is over")
        sense, method, live = self._subject.sense, self._subject.knowledge.method, time is not None
        step = 0.0
        if time is not None:
            step, self._time, self._live = min(max(time - self._time, 0), 1) * self._live, time, True
        if live and self._moving(features) and not meant:
            return self._progress(kept=False)
        repeat = any(method.apart(features, known) < sense.stillness / 2 for _, known, _ in self._kept)
        verdict = None if repeat else self._foresee(features)
        news = verdict is not None and not (
            verdict.best == self.name
            and verdict.confidence >= FORESEEN_CONFIDENCE
            and verdict.strangeness <= FORESEEN_STRANGENESS
        )
        self._calm = 0.0 if news else self._calm + (step / QUIET if live else 1 / RUN)
        if kept := not repeat and len(self._kept) < MOST and (meant or news or len(self._kept) < sense.views):
            self._kept.append((sense.pack(example), features, live))
            self._model = None
        return self._progress(kept=kept)

    @property
    def count(self) -> int:
        return len(self._kept)

    def save(self, said: Verdict | None = None) -> list[int]:
        """Store what was kept so far; later saves join its undo step. `said` is a verdict that this corrects."""
        new = self._kept[len(self.ids) :]
        if self.ids and new:  # What was stored may have been renamed, undone or forgotten since.
            entries = reversed(self._subject.knowledge.taught().entries)
            if (first := next((entry for entry in entries if entry.id == self.ids[0]), None)) is None:
                return self.ids
            self.name = first.label
        filmed = [parts for parts, _, live in new if live]
        if takes := [[parts] for parts, _, live in new if not live] + [filmed] * bool(filmed):
            lesson = Lesson(self.name, (), self._teacher, self._kind)
            self.ids += store_packed(self._subject.knowledge, lesson, takes, said, self.ids)
        return self.ids

    def finish(self) -> list[int]:
        """Store what was kept, as one undo step. A camera's frames are one take."""
        if not self._over:
            if not self._kept:
                raise NothingSeenError(f"I saw nothing to learn {self.name!r} from.")
            self.save()
            self._over, self.question = True, self._subject.after_lesson(self.name, self._looks_like, self._time)
            if self.question:
                self._subject.asked(self.question, self._time)
        return self.ids

    def cancel(self) -> None:
        self._over, self._kept = True, []

    def _moving(self, features: Features) -> bool:
        """The way into a pose is not the pose, and a blurred frame is no view."""
        subject = self._subject
        if self._anchor is None or subject.knowledge.method.apart(features, self._anchor) > subject.sense.stillness:
            self._anchor, self._still_since = features, self._time
        return self._time - self._still_since < HOLD

    def _foresee(self, features: Features) -> Verdict:
        """What it would answer if the lesson ended now."""
        whole = self._subject.knowledge.model()
        if whole and len(self._rivals) < 3 * RIVALS:
            (before,) = whole.verdicts([features])
            if before.label not in (None, self.name):
                self._looks_like = before.label
            if new := [name for name in list(before.scores)[:RIVALS] if name not in self._rivals]:
                self._rivals.update(dict.fromkeys(new))
                self._model = None
        if self._model is None:
            taught = Taught()
            if whole:
                wanted = np.isin(whole.taught.names, [*self._rivals, self.name])[whole.taught.labels]
                rows = np.flatnonzero(wanted)[np.argsort(whole.taught.digests[wanted])]
                taught = whole.taught.select(rows[ranks(whole.taught.labels[rows]) < RIVAL_EXAMPLES])
            own = [Entry(0, self.name, None, -1 - i, i) for i in range(len(self._kept))]
            if not (taught := taught.plus(own, [known for _, known, _ in self._kept])):
                return Verdict(reason="nothing-taught")
            judge = self._subject.knowledge.method.fit(taught, self._subject.curiosity.seed)
            self._model = Model(taught, judge, whole.calibration if whole else Calibration())
        return self._model.verdicts([features])[0]

    def _share(self) -> float:
        varied = not self._live or len(self._kept) >= self._subject.sense.views
        return (
            1.0
            if len(self._kept) >= MOST
            else min(self._calm / (1 if varied else PATIENCE) + 1e-9, 1.0) * bool(self._kept)
        )

    def _progress(self, *, kept: bool) -> Progress:
        sense, share = self._subject.sense, self._share()
        advice: Advice
        if share >= 1:
            advice, message = "enough", "I have seen enough."
        elif self._looks_like:
            advice, message = "looks-like", f"This looks like your {self._looks_like}. Show me how it differs."
        elif self._kept and (len(self._kept) < sense.views or not self._live):
            advice, message = "vary", sense.vary
        else:
            advice, message = "hold", "Hold it there."
        return Progress(kept, len(self._kept), share, advice, message, self._looks_like)
