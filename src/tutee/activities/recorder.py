"""What one stream has been given so far: a camera's frames, instants of positions, or steps in words."""

import os
from collections.abc import Mapping
from typing import Any

from PIL import Image

from tutee.activities.demonstration import MOST_STEPS, Demonstration
from tutee.activities.log import Log, positions_in
from tutee.activities.markers.book import Markers
from tutee.activities.markers.finding import Marker, grey, name_of
from tutee.activities.markers.following import Follower
from tutee.activities.markers.trail import GHOST, NO_MARKERS, Trail, unnamed_message
from tutee.activities.steps import Step
from tutee.errors import BadInputError, NothingSeenError
from tutee.memory import names
from tutee.recordings import pictures

LAPSE = 1.0
"""Seconds without a marker or a position that pass without a word."""
NO_POSITIONS = "I can't see any objects."


class Recorder:
    def __init__(self, book: Markers) -> None:
        self.markers: list[Marker] = []
        self._book, self._follow = book, Follower()
        self._log: Log | None = None
        self._steps: list[Step] = []
        self._last_seen: float | None = None
        self._nameless: dict[str, int] = {}
        self._reported: set[str] = set()

    @property
    def in_words(self) -> bool:
        return bool(self._steps)

    @property
    def span(self) -> tuple[float, float]:
        if self._log and self._log.times:
            return self._log.times[0], self._log.times[-1]
        return (self._steps[0].start, self._steps[-1].end) if self._steps else (0.0, 0.0)

    def add(self, given: Any, time: float) -> None:
        written = isinstance(given, str) and os.path.splitext(given)[1].lower() not in pictures.ENDINGS  # noqa: PTH122
        if written or isinstance(given, Step):
            step = given if isinstance(given, Step) else Step(time, time, names.tidy(given, "step"))
            self._steps = [*self._steps[1 - MOST_STEPS :], step]
        elif isinstance(given, Mapping | list | tuple) or hasattr(given, "columns"):
            self._positions(positions_in(given), time)
        elif isinstance(given, str | os.PathLike | Image.Image) or hasattr(given, "shape") or hasattr(given, "rgb"):
            self._frame(grey(given), time)
        else:
            raise BadInputError(f"give a camera's frame, a dict of positions or a step, not {type(given).__name__}")

    def trouble(self) -> str:
        """What keeps it from seeing now, if anything."""
        if self._log is None or self._steps:
            return ""
        nameless = {key for key, frames in self._nameless.items() if frames >= min(GHOST, len(self._log.times))}
        if nameless:  # The message stays the same while an arm passes over one of them.
            named = self._book.names()
            self._reported = {key for key in self._reported | nameless if name_of(key, named) is None}
            return unnamed_message(sorted(self._reported | nameless))
        if self._last_seen is None or self.span[1] - self._last_seen > LAPSE:
            return NO_MARKERS if isinstance(self._log, Trail) else NO_POSITIONS
        return ""

    def drop_before(self, time: float) -> None:
        if self._log:
            self._log.drop_before(time)

    def so_far(self) -> Demonstration | None:
        """Without the markers that have no name."""
        if self._steps or self._log is None:
            return Demonstration.from_actions(self._steps) if self._steps else None
        tracks = self._log.named(self._book.names()) if isinstance(self._log, Trail) else self._log.tracks()
        return Demonstration.of(tracks) if tracks.rows else None

    def unnamed(self) -> list[str]:
        return self._log.unnamed(self._book.names()) if isinstance(self._log, Trail) else []

    def demonstration(self) -> Demonstration:
        if unnamed := self.unnamed():
            raise NothingSeenError(unnamed_message(unnamed))
        if (shown := self.so_far()) is None:
            raise NothingSeenError(NO_MARKERS if isinstance(self._log, Trail) else NO_POSITIONS)
        return shown

    def _positions(self, positions: Mapping[str, Any], time: float) -> None:
        if self._log is None or isinstance(self._log, Trail):
            self._log, self.markers, self._nameless = Log(), [], {}
        self._log.add(positions, time)
        self._last_seen = time if positions else self._last_seen

    def _frame(self, picture: Any, time: float) -> None:
        if not isinstance(self._log, Trail) or self._log.camera != self._book.camera():
            self._log = Trail(self._book.camera())  # Pixels and metres do not mix.
        self.markers = self._book.identified(self._follow(picture), picture.shape)
        self._log.see(self.markers, time)
        self._last_seen = time if self.markers else self._last_seen
        self._nameless = {one.key: self._nameless.get(one.key, 0) + 1 for one in self.markers if one.name is None}
