"""What the subjects that see have in common: they read pictures, videos and folders of them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from tutee.learning.sense import Frames, Sense
from tutee.recordings import pictures, video
from tutee.recordings.lessons import inputs_in

E = TypeVar("E")


class CameraSense(Sense[E]):
    sees = True
    endings = pictures.ENDINGS | video.ENDINGS
    lesson_rate: float
    """Frames a second that are learned from a video."""
    lesson_frames: int
    """The most from one video; a longer one is sampled more thinly."""

    def frames(self, given: Any) -> Frames | None:
        return video.sampled(Path(given), self.lesson_rate, self.lesson_frames) if video.is_video(given) else None

    def replay(self, given: Any) -> Frames | None:
        return video.sampled(Path(given)) if video.is_video(given) else None

    def unfold(self, given: Any) -> Sequence[Any]:
        folder = isinstance(given, str | os.PathLike) and given != "" and os.path.isdir(given)  # noqa: PTH112
        return inputs_in(self, [Path(given)]) if folder else [given]
