"""Skeleton recordings in ARFF and CSV files: one row a frame."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tutee.arrays import Floats
from tutee.body.joints import INDEX, JOINTS, LAYOUTS
from tutee.body.skeleton import Skeleton
from tutee.errors import BadInputError, UnreadableError
from tutee.memory import names
from tutee.poses.columns import FIELDS, OTHERS, joint_column, squeezed
from tutee.recordings.tables import Table, read_table

ENDINGS = frozenset({".arff", ".csv", ".tsv"})
USUAL_RATE = 30.0
"""Rows a second, where there is no time in seconds."""
LONGEST_STEP = 5.0
"""A larger usual step from row to row is in milli-, micro- or nanoseconds."""


@dataclass(frozen=True, eq=False)
class Clip:
    """The rows of a recording that have one name, teacher and take. Give it to `teach` or `recognize`."""

    source: str
    name: str | None
    teacher: str | None
    frames: list[tuple[float, Skeleton]] = field(repr=False)
    """Seconds, and the skeleton then."""

    def __fspath__(self) -> str:
        return self.source

    def __str__(self) -> str:
        return self.source + (f" ({self.name})" if self.name else "")


def is_recording(given: object) -> bool:
    return isinstance(given, str | os.PathLike) and Path(given).suffix.lower() in ENDINGS


def clips_or_file(file: Path) -> list[Clip] | list[Path]:
    """A recording's clips. Any other file, and one that cannot be read, stays as it is for `read` to take or name."""
    try:
        return read_recording(file) if is_recording(file) else [file]
    except UnreadableError:
        return [file]


def read_recording(path: str | os.PathLike[str]) -> list[Clip]:
    """The clips of an ARFF or CSV file, in the order in which they begin."""
    try:
        table = read_table(
            Path(path), lambda heading: joint_column(heading) is not None, "joints, such as left_wrist_x"
        )
        skeletons = _skeletons(table)
        facts = zip(*(_texts(table, role) for role in ("label", "teacher", "take")), strict=True)
        clips: dict[tuple[str, ...], Clip] = {}
        for said, time, skeleton in zip(facts, _times(table), skeletons, strict=True):
            if (clip := clips.get(key := tuple(text and names.key(text) for text in said))) is None:
                clip = clips[key] = Clip(str(path), said[0] or None, said[1] or None, [])
            clip.frames.append((time, skeleton))
    except BadInputError as error:
        raise UnreadableError(f"{path}: {error}") from error
    return list(clips.values())


def _column(table: Table, role: str) -> int | None:
    headings = [squeezed(heading) for heading in table.headings]
    return next((headings.index(spelling) for spelling in OTHERS[role] if spelling in headings), None)


def _texts(table: Table, role: str) -> list[str]:
    column = _column(table, role)
    return ["" if column is None else row[column] for row in table.rows]


def _times(table: Table) -> list[float]:
    """Seconds. Gaps in the column are filled in; dates and clock times say nothing about a pose and are not read."""
    rows, column = np.arange(len(table.rows)), _column(table, "time")
    times = np.full(len(rows), np.nan) if column is None else table.numbers([column], lenient=True)[:, 0]
    known = np.isfinite(times)
    if known.sum() < min(2, len(rows)):
        return list((rows / USUAL_RATE).tolist())
    times = np.interp(rows, rows[known], times[known])
    while len(rows) > 1 and np.median(np.diff(times)) > LONGEST_STEP:
        times /= 1000
    return list(times.tolist())


def _skeletons(table: Table) -> list[Skeleton]:
    columns: dict[str | int, dict[int, int]] = defaultdict(dict)
    for index, heading in enumerate(table.headings):
        if (column := joint_column(heading)) and columns[column.joint].setdefault(column.field, index) != index:
            raise BadInputError(
                f"two columns are the {FIELDS[column.field]} of {column.joint}, one of them {heading!r}"
            )
    for joint, own in columns.items():
        if not {0, 1} <= own.keys():
            raise BadInputError(f"the joint {joint} needs a column for x and one for y")
    layout, order = _layout(list(columns))
    values = np.full((len(table.rows), len(order), len(FIELDS)), np.nan)
    places = [(row, field, index) for row, joint in enumerate(order) for field, index in columns.get(joint, {}).items()]
    rows, fields, indexes = zip(*places, strict=True)
    values[:, rows, fields] = table.numbers(indexes)
    points, turns = values[..., :3], values[..., 4:]
    confidence = np.where(np.isnan(values[..., 3]), 1, values[..., 3])
    points[~np.nan_to_num(points).any(axis=2)] = np.nan
    if (size := _size(table, points)) is not None:
        points *= size[:, None, [0, 1, 0]]
    if isinstance(order[0], str):
        points = _upright(points, list(map(str, order)), sure_of_x=layout == "openni15") * LAYOUTS[layout].axes
    oriented = np.isfinite(turns).any()
    return [
        Skeleton(at, layout, sure, turn if oriented else None, (1, 1))
        for at, sure, turn in zip(points, confidence, turns, strict=True)
    ]


def _layout(joints: list[str | int]) -> tuple[str, list[str | int]]:
    """The layout, and the joints in its order. Numbered joints are known by their count."""
    numbers = sorted(joint for joint in joints if isinstance(joint, int))
    if len(numbers) < len(joints):
        layout = "openni15" if set(joints) - set(numbers) == set(LAYOUTS["openni15"].joints) else "tutee23"
        return layout, list(LAYOUTS[layout].joints)
    for layout, tracker in LAYOUTS.items():
        if len(tracker.joints) == len(numbers):
            return layout, list(numbers)
    raise BadInputError(f"no known layout has {len(numbers)} joints: name the columns, such as left_wrist_x")


def _size(table: Table, points: Floats) -> Floats | None:
    """Each row's picture size, if x and y are shares of it."""
    flat = points[..., :2][np.isfinite(points[..., :2])]
    depth = np.nan_to_num(points[..., 2])
    if not flat.size or flat.max() > 4 or np.quantile(flat, 0.05) < 0 or depth.mean() > 0.3:
        return None
    columns = [column for role in ("width", "height") if (column := _column(table, role)) is not None]
    if len(columns) < 2:
        raise BadInputError("its x and y look like shares of a picture, so it needs the columns width and height")
    return table.numbers(columns)


def _upright(points: Floats, joints: list[str], *, sure_of_x: bool) -> Floats:
    """Into tutee's axes. A table does not state its own, so the person is taken to be mostly upright and facing us."""
    body = np.full((len(points), len(JOINTS), 3), np.nan)
    body[:, [INDEX[joint] for joint in joints]] = points

    def usual(*pairs: tuple[str, str]) -> Floats:
        """The median offset from the second joint to the first, for the first pair that is ever seen."""
        for a, b in pairs:
            offsets = body[:, INDEX[a]] - body[:, INDEX[b]]
            if len(seen := offsets[np.isfinite(offsets[:, 0])]):
                return np.asarray(np.median(np.nan_to_num(seen), axis=0))
        return np.zeros(3)

    trunk = [(f"{side}_shoulder", f"{side}_hip") for side in ("left", "right")]
    up = usual(
        *trunk, ("head", "neck"), ("head", "left_shoulder"), ("nose", "left_shoulder"), ("nose", "right_shoulder")
    )
    if not up[1:].any():
        raise BadInputError("it has neither hips nor a head beside the shoulders, so which way is up is not clear")
    left = usual(("left_shoulder", "right_shoulder"), ("left_hip", "right_hip"))
    if abs(up[2]) > 3 * abs(up[1]) and np.isfinite(body[:, INDEX["left_hip"], 2]).any():
        raise BadInputError("its z axis points up; tutee needs y to be the height and z the distance from the camera")
    flipped = (sure_of_x and up[1] > 0) or left[0] < 0
    return np.asarray(points * (-1 if flipped else 1, -1 if up[1] < 0 else 1, -1))
