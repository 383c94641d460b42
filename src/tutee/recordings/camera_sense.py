"""What the subjects that see have in common: they read pictures, videos, bags and folders of them."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from tutee.learning.sense import Frames, Sense
from tutee.recordings import bags, pictures, video
from tutee.recordings.lessons import unfolded

E = TypeVar("E")


class CameraSense(Sense[E]):
    sees = True
    endings = pictures.ENDINGS | video.ENDINGS | bags.ENDINGS
    uses_depth = False
    lesson_rate: float
    """Frames a second that are learned from a video."""
    lesson_frames: int
    """The most from one video; a longer one is sampled more thinly."""

    def frames(self, given: Any) -> Frames | None:
        return self.sampled(given, self.lesson_rate, self.lesson_frames)

    def replay(self, given: Any) -> Frames | None:
        return self.sampled(given, video.FASTEST, math.inf)

    def sampled(self, given: Any, rate: float, most: float) -> Frames | None:
        if video.is_video(given):
            return video.sampled(Path(given), rate, most)
        return bags.captures(given, rate, most, with_depth=self.uses_depth) if bags.is_bag(given) else None

    def unfold(self, given: Any) -> Sequence[Any]:
        return unfolded(self, given)
