"""What the two subjects read: demonstrations, tables of tracks, lists of steps, and videos of markers."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tutee.activities import packing, reading
from tutee.activities.clips import Boundaries
from tutee.activities.demonstration import Demonstration
from tutee.activities.markers.book import Markers
from tutee.activities.markers.finding import frames_in
from tutee.activities.matching import Steps
from tutee.activities.published import MarkovActions, SequenceMatch
from tutee.activities.sketch import paths_drawn
from tutee.errors import BadInputError, UnreadableError, UnusableError
from tutee.learning.sense import Frames, Sense
from tutee.recordings import bags, video
from tutee.recordings.lessons import unfolded

TABLES = frozenset({".csv", ".tsv", ".txt", ".arff"})
STATES, ACTIONS = "_states", "_actions"
"""How the names end of the tables that go with a recording."""


@dataclass(frozen=True, eq=False)
class Cut:
    """One action of a recording, as the table beside it names it."""

    source: Path
    action: str
    clip: Demonstration = field(repr=False)

    def __fspath__(self) -> str:
        return str(self.source)

    def __str__(self) -> str:
        return f"{self.source} ({self.clip.start:g}-{self.clip.end:g} s)"


def beside(path: Path, ending: str) -> Path | None:
    tables = (path.with_name(path.stem + ending + suffix) for suffix in (".csv", ".tsv"))
    return next((table for table in tables if table.is_file()), None)


class Performance(Sense[Demonstration]):
    endings = TABLES | video.ENDINGS | bags.ENDINGS
    performed = True
    vary = "Show me again, in the way that you would really do it."

    def __init__(self, markers: Markers) -> None:
        self.markers = markers

    def read(self, given: Any) -> Demonstration:
        if isinstance(given, Demonstration | Cut):
            return given.clip if isinstance(given, Cut) else given
        if isinstance(given, list | tuple) and not any(isinstance(one, Mapping) for one in given):
            return Demonstration.from_actions(given)
        if not isinstance(given, str | os.PathLike):
            return Demonstration.from_tracks(given)
        if not (os.path.isfile(given) or bags.is_bag(given)):  # noqa: PTH113
            hint = "" if Path(given).suffix else " (for steps in words, use Demonstration.from_actions)"
            raise UnreadableError(f"{given}: No such file{hint}")
        path, states = Path(given), beside(Path(given), STATES)
        if _filmed(given):
            return Demonstration.from_video(given, self.markers.names(), self.markers.camera(), states)
        if bags.is_bag(given):
            return Demonstration.from_tracks(given, states)
        if path.suffix.lower() not in self.endings:
            raise UnreadableError(f"{path}: neither a video nor a table, which is what {self.name} are read from")
        return (Demonstration.from_actions if reading.lists_steps(path) else Demonstration.from_tracks)(path, states)

    def pack(self, example: Demonstration) -> Mapping[str, bytes]:
        return packing.pack(example)

    def unpack(self, parts: Mapping[str, bytes]) -> Demonstration:
        return packing.unpack(parts)

    def preview(self, parts: Mapping[str, bytes]) -> tuple[bytes, str] | None:
        return paths_drawn(self.unpack(parts)).encode(), "image/svg+xml"

    def replay(self, given: Any) -> Frames | None:
        if _filmed(given):
            return frames_in(given)
        other = isinstance(given, str | os.PathLike) and Path(given).suffix.lower() not in TABLES
        return None if other and not bags.is_bag(given) else _instants(self.read(given))

    def light(self, given: Any) -> bool:
        return isinstance(given, Demonstration) and given.tracks is None

    def unfold(self, given: Any) -> Sequence[Any]:
        return unfolded(self, given)

    def gather(self, files: Sequence[Path]) -> Sequence[Any]:
        stems = {file.with_suffix("") for file in files}
        companions = {stem.with_name(stem.name + ending) for stem in stems for ending in (STATES, ACTIONS)}
        return [file for file in files if file.with_suffix("") not in companions]


class ActivitySense(Performance):
    name = "activities"
    methods = {"steps": Steps, "hmm": SequenceMatch}  # noqa: RUF012


class ActionSense(Performance):
    name = "actions"
    methods = {"boundaries": Boundaries, "hmm": MarkovActions}  # noqa: RUF012

    def read(self, given: Any) -> Demonstration:
        if (shown := super().read(given)).tracks is None:
            source = f"{given}: " if isinstance(given, str | os.PathLike) else ""
            raise UnusableError(f"{source}an action is learned and recognised from tracks, not from steps in words")
        return shown

    def unpack(self, parts: Mapping[str, bytes]) -> Demonstration:
        return self.read(super().unpack(parts))

    def gather(self, files: Sequence[Path]) -> Sequence[Any]:
        return [given for file in super().gather(files) for given in self._cuts(file)]

    def credits(self, given: Any) -> tuple[str | None, str | None]:
        return given.action if isinstance(given, Cut) else None, None

    def _cuts(self, file: Path) -> Sequence[Cut | Path]:
        if not (table := beside(file, ACTIONS)):
            return [file]
        shown, steps = self.read(file), reading.steps_in(table, timed=True)
        try:
            return [Cut(file, step.action, shown.clip(step.start, step.end)) for step in steps]
        except BadInputError as error:
            raise UnreadableError(f"{table}: {error}") from error


def _filmed(given: Any) -> bool:
    return video.is_video(given) or (bags.is_bag(given) and not bags.has_tracks(given))


def _instants(shown: Demonstration) -> Iterator[tuple[float, Any]]:
    """The positions at each time; or each step, when it ends."""
    if shown.tracks is None:
        yield from ((step.end, step) for step in sorted(shown.steps, key=lambda step: step.end))
        return
    instants: dict[float, dict[str, dict[str, float]]] = {}
    for name, rows in shown.tracks.rows.items():
        for time, *values in rows.tolist():
            instants.setdefault(time + shown.tracks.origin, {})[name] = dict(zip("xyzwh", values, strict=True))
    yield from sorted(instants.items())
