"""Objects, from RGB and RGB-D."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tutee.body.tracker import Tracker
from tutee.learning.curiosity import Curiosity
from tutee.learning.parallel import mapped, one_blas_thread
from tutee.learning.subject import Subject
from tutee.learning.verdict import Region, Verdict
from tutee.memory import Memory
from tutee.objects import locating
from tutee.objects.committee import Committee
from tutee.objects.cutout import Cutout
from tutee.objects.files import Shot, shots
from tutee.objects.ocular import Ocular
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


class Sight(CameraSense[Cutout]):
    name = "objects"
    methods = {"committee": Committee, "ocular": Ocular}  # noqa: RUF012
    lesson_rate, lesson_frames = 2.0, 60  # Closer frames show the same view.
    turns, views, uses_depth = True, 4, True
    vary = "Show me another side."

    def read(self, given: Any) -> Cutout:
        return locating.shown(*view_of(given))

    def follow(self) -> Callable[[Any], Cutout]:
        tracker = Tracker(zoom=False)
        return lambda frame: locating.shown(*view_of(frame), tracker)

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
        judge = partial(self.recognizer().judge, lambda cutout: cutout)
        return [verdict for (verdict,) in mapped(judge, [[cutout] for cutout in cutouts])]
