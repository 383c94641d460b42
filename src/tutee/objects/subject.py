"""Objects, from RGB and RGB-D."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tutee.arrays import Floats
from tutee.learning.curiosity import Curiosity
from tutee.learning.parallel import mapped, one_blas_thread
from tutee.learning.recognition import Recognizer
from tutee.learning.subject import Subject
from tutee.learning.verdict import Region, Verdict
from tutee.memory import Memory
from tutee.objects import locating
from tutee.objects.committee import Committee, FittedCommittee
from tutee.objects.cutout import Cutout
from tutee.objects.dismissals import dismissal
from tutee.objects.embedding import embedding
from tutee.objects.files import Shot, shots
from tutee.objects.ocular import Ocular
from tutee.objects.shown import Locator
from tutee.objects.view import View
from tutee.recordings import pictures
from tutee.recordings.camera_sense import CameraSense
from tutee.recordings.messages.captures import Capture


def view_of(given: Any) -> tuple[View, float]:
    """Any picture as a `View`, and how many pixels of the original one of its pixels spans."""
    if isinstance(given, Shot):
        return given.view(), 1.0
    if isinstance(given, Capture):
        return View(given.rgb, given.depth, None, given.intrinsics), 1.0
    if isinstance(given, View):
        return given, 1.0
    rgb, span = pictures.read_picture(given)
    return View(rgb), span


@dataclass(frozen=True)
class _Taught:
    """What has been taught, for a `Locator` to look for."""

    recognizer: Callable[[], Recognizer[Cutout]]

    def prototypes(self) -> Floats | None:
        model = self.recognizer().model
        return model.judge.kinds.prototypes if model and isinstance(model.judge, FittedCommittee) else None

    def names(self, cutout: Cutout) -> bool:
        return self.recognizer().one(cutout).label is not None


class Sight(CameraSense[Cutout]):
    name = "objects"
    methods = {"committee": Committee, "ocular": Ocular}  # noqa: RUF012
    lesson_rate, lesson_frames = 2.0, 60  # Closer frames show the same view.
    turns, views, uses_depth = True, 4, True
    vary = "Show me another side."

    def __init__(self, taught: _Taught | None = None) -> None:
        self._taught = taught

    def recognising(self, recognizer: Callable[[], Recognizer[Cutout]]) -> "Sight":
        return Sight(_Taught(recognizer))

    def read(self, given: Any) -> Cutout:
        return given if isinstance(given, Cutout) else Locator(self._taught).shown(*view_of(given))

    def follow(self) -> Callable[[Any], Cutout]:
        locator = Locator(self._taught, live=True)
        return lambda frame: locator.shown(*view_of(frame))

    def pack(self, example: Cutout) -> Mapping[str, bytes]:
        return example.pack()

    def unpack(self, parts: Mapping[str, bytes]) -> Cutout:
        return Cutout.unpack(parts)

    def preview(self, parts: Mapping[str, bytes]) -> tuple[bytes, str] | None:
        return parts["rgb.jpg"], "image/jpeg"

    def region(self, example: Cutout) -> Region | None:
        return example.region

    def gather(self, files: Sequence[Path]) -> Sequence[Path | Shot]:
        return shots(files)


class Objects(Subject[Cutout]):
    def __init__(self, memory: Memory, method: str | None, curiosity: Curiosity) -> None:
        super().__init__(memory, Sight(), method, curiosity)

    @one_blas_thread
    def find(self, view: Any, boxes: Iterable[Sequence[float]] | None = None) -> list[Verdict]:
        """A verdict, with its `region`, for every object in view or for each given box (x1, y1, x2, y2)."""
        seen, span = view_of(view)
        cutouts = locating.everything(seen, span) if boxes is None else locating.boxed(seen, boxes, span)
        verdicts = mapped(self.recognizer().one, cutouts)
        return [verdict for verdict in verdicts if boxes is not None or verdict.reason != "nothing-seen"]

    @one_blas_thread
    def dismiss(self, view: Any, teacher: str | None = None) -> None:
        """Say that what was found in this picture is nothing, so that it is not named again. One undo step."""
        look = embedding(self.sense.recognising(self.recognizer).read(view)).look
        with self.memory.step() as step:
            step.enrol(self.name, self.name)
            step.record(self.name, dismissal(look, self.memory.who(teacher)))
            step.summary = "dismissed a false sighting"
