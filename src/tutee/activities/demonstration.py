"""One performance of an action or an activity."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from tutee.activities import reading
from tutee.activities.motion import Scale, scale_of
from tutee.activities.steps import State, Step
from tutee.activities.tracks import Tracks
from tutee.errors import BadInputError

if TYPE_CHECKING:
    from tutee.activities.markers.camera import Camera

CONTEXT = 2.5
"""Seconds that a clip keeps on each side, since what led up to an action is part of how it is known."""
MOST_STEPS = 2000


@dataclass(frozen=True, eq=False)
class Demonstration:
    """Make one with `from_tracks`, `from_video` or `from_actions`. Times are seconds on the recording's own clock."""

    start: float
    end: float
    tracks: Tracks | None = field(default=None, repr=False)
    steps: tuple[Step, ...] = ()
    """Only those that were given. `robot.actions.segment` finds the steps in tracks."""
    states: tuple[State, ...] = field(default=(), repr=False)
    scale: Scale | None = field(default=None, repr=False)
    """Of the whole recording, which a clip keeps."""

    def __post_init__(self) -> None:
        if len(self.steps) > MOST_STEPS:
            raise BadInputError(f"it has {len(self.steps)} steps, and the limit is {MOST_STEPS}")

    @classmethod
    def from_tracks(cls, table: Any, states: Any = None) -> Self:
        """A path, DataFrame or dict of columns with `time` (s), `object`, the centre `x, y`, and optionally `z, w, h`.

        Without `z` these are a picture's axes, y down; with it, z is up. A missing row means hidden. `cup_2` is of the
        kind `cup`, and the kinds `hand` and `head` are the teacher. `states` has `start, end, subject, object, state`.
        """
        return cls.of(reading.tracks_in(table), reading.states_in(states))

    @classmethod
    def from_video(
        cls, path: str | os.PathLike[str], names: Mapping[Any, str], camera: "Camera | None" = None, states: Any = None
    ) -> Self:
        """From the markers in a video, each of which has its object's name in `names`. With a `camera`, in metres."""
        from tutee.activities.markers.trail import tracks_in_video

        return cls.of(tracks_in_video(path, names, camera), reading.states_in(states))

    @classmethod
    def from_actions(cls, actions: Any, states: Any = None) -> Self:
        """From steps in words, such as `["take cup", "pour milk"]`, or from `Step`s, or from a file that lists them."""
        steps = reading.steps_in(actions)
        start, end = min((step.start for step in steps), default=0), max((step.end for step in steps), default=0)
        return cls(start, end, None, steps, reading.states_in(states))

    @classmethod
    def of(cls, tracks: Tracks, states: Iterable[State] = ()) -> Self:
        return cls(tracks.origin, tracks.origin + tracks.duration, tracks, (), tuple(states), scale_of(tracks))

    @property
    def objects(self) -> tuple[str, ...]:
        named = self.tracks.rows if self.tracks else (name for step in self.steps for name in step.objects)
        return tuple(dict.fromkeys(named))

    def clip(self, start: float, end: float) -> Self:
        """The part from `start` to `end`, such as one action."""
        try:
            start, end = float(start), float(end)
        except (TypeError, ValueError):
            start = math.nan
        if not start <= end:
            raise BadInputError("a clip has a start in seconds, and then a later end")
        if end < self.start or start > self.end:
            raise BadInputError(
                f"{start:g} to {end:g} s is outside the demonstration, which runs from {self.start:g} to {self.end:g} s"
            )
        start, end = max(start, self.start), min(end, self.end)
        first, last = start - CONTEXT, end + CONTEXT
        return replace(
            self,
            start=start,
            end=end,
            tracks=self.tracks and self.tracks.between(first, last),
            steps=tuple(step for step in self.steps if start <= (step.start + step.end) / 2 <= end),
            states=tuple(state for state in self.states if state.end >= first and state.start <= last),
        )
