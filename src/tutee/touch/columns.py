"""Signals from a table with one row a sample."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.memory import names
from tutee.recordings.tables import Table, read_table
from tutee.touch import naming
from tutee.touch.exploration import Exploration

UNITS = {"": 1.0, "s": 1.0, "sec": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
MOST_COLUMNS = 2048
MOST_SPARSE = 4
"""How many times more samples the times may span than there are rows."""

_TIME = re.compile(r"%?(?:t|time|timestamp|stamp|seconds)[\s_(\[]*(s|sec|ms|us|ns|)[)\]]?")
_CLOCK = re.compile(r"time|stamp|clock|elapsed|date")
"""Any other column about time is no signal: it would tell when an object was recorded."""
_BEHAVIOUR = re.compile(r"behaviou?r|action")
_ONE_VALUE = re.compile(r"label|name|object|class|trial|take")
_NO_SIGNAL = re.compile(r"|#|index|id|row|sample|frame|seq|step|notes?|comments?|remarks?|unnamed: \d+")
_UNIT = re.compile(r"\s*[(\[][^\d)\]][^)\]]*[)\]]$")
_CHANNEL = re.compile(r"[\s_.\[-]*\d+\]?|[\s_.-][xyz]$")


def _key(heading: str) -> str:
    return " ".join(heading.lstrip("# ").casefold().split())


def _wanted(heading: str) -> bool:
    key = _UNIT.sub("", _key(heading))
    if not key[:1].isalpha() or any(mark in key for mark in ",;|"):
        return False
    return bool(_TIME.fullmatch(key) or _CHANNEL.search(key) or naming.MODALITY.fullmatch(key))


def read_columns(path: Path, behaviour: str, modality: str | None) -> Exploration:
    """`behaviour` holds unless a column gives it. With a `modality`, every column is one of its channels."""
    table = read_table(path, _wanted, "a time column or numbered channels, such as torque_1")
    keys = list(map(_key, table.headings))
    if len(keys) > MOST_COLUMNS:
        raise BadInputError(f"it has {len(keys)} columns, and the most is {MOST_COLUMNS}: write one row a sample")
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise BadInputError(f"it has two columns called {twice!r}")
    channels: dict[str, list[int]] = defaultdict(list)
    clock, named = None, None
    for column in sorted(range(len(keys)), key=lambda column: _natural(keys[column])):
        key = keys[column]
        if found := _TIME.fullmatch(key):
            clock = clock or (column, UNITS[found[1]])
        elif _BEHAVIOUR.fullmatch(key):
            named = column
        elif _ONE_VALUE.fullmatch(key):
            if len(values := {row[column].casefold() for row in table.rows} - {""}) > 1:
                raise BadInputError(f"its {key} column has {len(values)} values: give each exploration its own file")
        elif _NO_SIGNAL.fullmatch(key) or _CLOCK.search(key):
            continue
        elif _wanted(key) or not np.isnan(table.numbers([column], lenient=True)).all():
            channels[modality or _modality(key)].append(column)
    if not channels:
        raise BadInputError("it has no column of measurements")
    exploration = Exploration({})
    for name, part in _by_behaviour(table, named, behaviour).items():
        for kind, columns in channels.items():
            numbers = part.numbers([*columns, clock[0]] if clock else columns)
            samples, rate = (
                _on_a_grid(numbers[:, :-1], numbers[:, -1], clock[1], part.lines) if clock else (numbers, None)
            )
            exploration |= Exploration({name: {kind: samples}}, {kind: rate} if rate else {})
    return exploration


def _natural(key: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.findall(r"\d+|[^\W\d_]+", key)]


def _modality(key: str) -> str:
    key = _UNIT.sub("", key)
    return found[1] if (found := naming.MODALITY.search(key)) else _CHANNEL.sub("", key).replace("/", " ") or "signal"


def _by_behaviour(table: Table, column: int | None, behaviour: str) -> dict[str, Table]:
    """An empty cell repeats the one above."""
    if column is None:
        return {behaviour: table}
    parts: dict[str, Table] = defaultdict(lambda: Table(table.headings, [], []))
    for row, line in zip(table.rows, table.lines, strict=True):
        behaviour = names.key(named, "behaviour") if (named := row[column].strip(" .")) else behaviour
        parts[behaviour].rows.append(row)
        parts[behaviour].lines.append(line)
    return parts


def _on_a_grid(values: Floats, times: Floats, unit: float, lines: list[int]) -> tuple[Floats, float | None]:
    """Evenly spaced, with NaN where rows are missing; and the rate. Rows that hold nothing of this signal are none."""
    filled = ~np.isnan(values).all(axis=1)
    if (timeless := filled & ~np.isfinite(times)).any():
        raise BadInputError(f"line {lines[timeless.argmax()]} has measurements and no time")
    times, first = np.unique(times[filled], return_index=True)
    if 2 * len(times) <= filled.sum() and filled.any():
        raise BadInputError("its times repeat: write them with more digits, or give each exploration its own file")
    values = values[filled][first]
    if len(times) < 2:
        return values, None
    steps = np.diff(times)
    count = np.rint((times[-1] - times[0]) / steps[steps < 1.8 * np.median(steps)].mean()) + 1
    if not count <= MOST_SPARSE * len(times):
        raise BadInputError(f"it has gaps too large to bridge: one of {steps.max() * unit:.3g} s between two rows")
    grid, step = np.linspace(times[0], times[-1], int(count), retstep=True)
    even = np.stack([np.interp(grid, times, channel) for channel in values.T], axis=1)
    after = np.searchsorted(times, grid).clip(1, len(times) - 1)
    even[np.minimum(grid - times[after - 1], times[after] - grid) > 0.9 * step] = np.nan
    return even, float(f"{1 / (step * unit):.6g}")
