"""Tables of tracks, of states and of steps."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tutee.activities.columns import Columns, naming, parsed
from tutee.activities.steps import State, Step
from tutee.activities.tracks import Tracks
from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.memory import names
from tutee.recordings.tables import read_lines

TIME = ("time", "t", "timestamp", "stamp", "seconds", "sec", "secs", "frame", "frameid", "framenumber", "frameindex")
OBJECT = (
    "object",
    "objectname",
    "name",
    "label",
    "class",
    "obj",
    "objectid",
    "marker",
    "markerid",
    "trackid",
    "track",
    "id",
)
AXES: dict[str, tuple[str, ...]] = {
    a: (a, f"c{a}", f"center{a}", f"centre{a}", f"{a}center", f"{a}centre", f"pos{a}", f"position{a}") for a in "xyz"
}
AXES |= {"w": ("w", "width"), "h": ("h", "height")}
CORNERS = (("x1", "xmin", "left"), ("y1", "ymin", "top"), ("x2", "xmax", "right"), ("y2", "ymax", "bottom"))
TAKE = ("take", "recording", "video", "trial")
START, END = ("start", "starttime", "begin", "from"), ("end", "endtime", "stop", "to")
ACTION = ("action", "step", "actions", "steps")
MOST_STATES = 20_000
_WIDE = re.compile(r"(.+?)[\s_./:-]+(?:(?:pos|position)[\s_./:-]*)?(x|y|z|w|h|width|height)(?:\s*[(\[].*)?", re.I)
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+")


def _among(*groups: Sequence[str]) -> Callable[[str], bool]:
    return lambda heading: any(parsed(heading)[0] in spellings for spellings in groups)


def _of_tracks(heading: str) -> bool:
    return _among(TIME, OBJECT, *AXES.values(), *CORNERS)(heading) or bool(_WIDE.fullmatch(heading.strip()))


def lists_steps(path: Path) -> bool:
    """Whether a text file lists steps rather than positions, by the look of its first lines."""
    with naming(path):
        cells = [re.split(r"[,;\t| ]+", line.replace('"', "").strip()) for line in read_lines(path)[:50]]
    across = _among(AXES["x"], CORNERS[0])
    if any(across(cell) or cell.lower().endswith(("_x", ".x")) for line in cells for cell in line):
        return False
    return path.suffix.lower() == ".txt" or any(_among(ACTION)(cell) for line in cells for cell in line)


def tracks_in(given: Any) -> Tracks:
    """One row a sighting; or one row an instant, with columns such as `cup_x`."""
    with naming(given):
        table = Columns(given, _of_tracks, "time, object, x and y")
        if not table.lines:
            raise BadInputError("the table of tracks has no rows")
        if (take := table.find(TAKE)) is not None and len(takes := set(table.texts(take))) > 1:
            raise BadInputError(f"its column {table.headings[take]} names {len(takes)} recordings: give one at a time")
        times = table.seconds(table.need(TIME), instants=True)
        long = table.find(AXES["x"] + CORNERS[0]) is not None
        objects, places = _long(table) if long or not _wide_columns(table) else _wide(table)
        tracks = Tracks.of(objects, np.column_stack([np.tile(times, len(objects) // len(times)), places]))
        if not tracks.rows:
            raise BadInputError("no object in it has a position")
        return tracks


def instant_in(given: Any) -> dict[str, Sequence[float]]:
    """A table with one row an object: its x, y, z, w and h."""
    objects, places = _long(Columns(given, _of_tracks, "object, x and y"))
    return dict(zip(objects, places.tolist(), strict=True))


def _places(table: Columns, columns: Sequence[int | None]) -> Floats:
    places = np.full((len(table.lines), len(columns)), np.nan)
    places[:, [column is not None for column in columns]] = table.numbers([c for c in columns if c is not None])
    return places


def _long(table: Columns) -> tuple[list[str], Floats]:
    objects = table.texts(table.need(OBJECT))
    if "" in objects:
        raise BadInputError(f"line {table.lines[objects.index('')]} names no object")
    number = table.find(["trackid", "objectid"])
    if (
        number not in (None, table.find(OBJECT)) and table.find(["object"]) is None
    ):  # A detector's class, and its track.
        objects = [f"{kind}_{track}" for kind, track in zip(objects, table.texts(number or 0), strict=True)]
    if table.find(AXES["x"]) is not None or table.find(CORNERS[0]) is None:
        return objects, _places(table, [(table.need if a in "xy" else table.find)(AXES[a]) for a in "xyzwh"])
    far = table.find(CORNERS[2]) is not None
    box = table.numbers([table.need(one) for one in (CORNERS if far else (*CORNERS[:2], AXES["w"], AXES["h"]))])
    sizes = box[:, 2:] - box[:, :2] * far
    return objects, np.column_stack([box[:, :2] + sizes / 2, np.full(len(box), np.nan), sizes])


def _wide_columns(table: Columns) -> dict[str, dict[str, int]]:
    columns: dict[str, dict[str, int]] = defaultdict(dict)
    for index, heading in enumerate(table.headings):
        if match := _WIDE.fullmatch(heading.strip()):
            columns[match[1]][match[2][0].lower()] = index
    return {name: own for name, own in columns.items() if {"x", "y"} <= own.keys()}


def _wide(table: Columns) -> tuple[list[str], Floats]:
    columns = _wide_columns(table)
    places = [_places(table, [own.get(axis) for axis in "xyzwh"]) for own in columns.values()]
    return [name for name in columns for _ in table.lines], np.concatenate(places)


def _spans(table: Columns) -> list[tuple[float, float]]:
    starts, ends = table.seconds(table.need(START)), table.seconds(table.need(END))
    if (ends < starts).any():
        raise BadInputError(f"line {table.lines[(ends < starts).argmax()]} ends before it starts")
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _optional(table: Columns, spellings: Sequence[str]) -> list[str]:
    return [""] * len(table.lines) if (column := table.find(spellings)) is None else table.texts(column)


def states_in(given: Any) -> tuple[State, ...]:
    """A table, or rows of start, end, subject, object and state."""
    if given is None or (isinstance(given, list | tuple) and all(isinstance(one, State) for one in given)):
        return tuple(given or ())
    headings = ("start", "end", "subject", "object", "state")
    if isinstance(given, list | tuple) and all(isinstance(row, list | tuple) and len(row) == 5 for row in given):
        given = [dict(zip(headings, row, strict=True)) for row in given]
    with naming(given):
        table = Columns(given, _among(START, END, headings), ", ".join(headings))
        if len(table.lines) > MOST_STATES:
            raise BadInputError(f"it has {len(table.lines)} states, and the limit is {MOST_STATES}")
        texts = table.texts(table.need(["subject"])), _optional(table, ["object"]), table.texts(table.need(["state"]))
        return tuple(
            State(*span, names.tidy(one, "subject"), names.tidy(other) if other else None, names.tidy(state, "state"))
            for span, one, other, state in zip(_spans(table), *texts, strict=True)
        )


def steps_in(given: Any, *, timed: bool = False) -> tuple[Step, ...]:
    """Words or `Step`s; a text file with one a line; or a table with `action`, and perhaps `start, end, object`."""
    with naming(given):
        if isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == ".txt":
            lines = (_BULLET.sub("", line.strip()) for line in read_lines(Path(given)))
            given = [line for line in lines if line and not line.startswith("#")]
            if not given:
                raise BadInputError("it lists no steps")
        elif isinstance(given, str) and not Path(given).suffix:
            given = [given]
        elif isinstance(given, str | os.PathLike | Mapping) or hasattr(given, "columns"):
            return _tabled_steps(Columns(given, _among(ACTION, START, END, OBJECT), "action", numeric=False), timed)
        if not isinstance(given, Iterable) or isinstance(given, set | bytes):
            raise BadInputError(f"steps are a list of texts, not {type(given).__name__}")
        return tuple(
            one if isinstance(one, Step) else Step(float(i), i + 1.0, names.tidy(one, "step"))
            for i, one in enumerate(given)
        )


def _tabled_steps(table: Columns, timed: bool) -> tuple[Step, ...]:
    timed = timed or None not in (table.find(START), table.find(END))
    spans = _spans(table) if timed else [(float(i), i + 1.0) for i in range(len(table.lines))]
    actions = table.texts(table.need([*ACTION, "label"]))
    rows = zip(spans, actions, _optional(table, ["object"]), _optional(table, ["target"]), strict=True)
    steps = [
        Step(*span, names.tidy(action, "step"), tuple(map(names.tidy, filter(None, objects))))
        for span, action, *objects in rows
        if action
    ]
    if not steps and table.lines:
        raise BadInputError("it lists no steps")
    return tuple(sorted(steps, key=lambda step: step.start))
