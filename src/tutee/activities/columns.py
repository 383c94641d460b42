"""A table's columns by their meaning, whether it is a file, a DataFrame or a dict, and however they are spelled."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any
from unicodedata import normalize

import numpy as np

from tutee.arrays import Array, Floats
from tutee.errors import BadInputError, UnreadableError
from tutee.recordings.tables import Table, read_table

USUAL_RATE = 30.0
"""Frames a second, where a table counts frames."""
LONGEST_STEP = 5.0
"""A larger usual step from instant to instant is in milli-, micro- or nanoseconds, unless the heading says seconds."""
_SECONDS = dict.fromkeys(("s", "sec", "secs", "seconds"), 1.0) | {"min": 60.0, "frame": 1 / USUAL_RATE}
_SECONDS |= {"ms": 1e-3, "msec": 1e-3, "millis": 1e-3, "milliseconds": 1e-3, "us": 1e-6, "μs": 1e-6, "ns": 1e-9}
_UNIT = re.compile(rf"(?<=\S)[\s_/(\[]+({'|'.join(_SECONDS)}|px|pixels|mm|cm|m)[)\]]?$")
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d+(?:[.,]\d+)?)")


def parsed(heading: str) -> tuple[str, str]:
    """A heading in lower case without marks, and its unit."""
    text = normalize("NFKC", heading).strip().casefold()
    unit = _UNIT.search(text)
    return re.sub(r"[\W_]+", "", text[: unit.start()] if unit else text), unit[1] if unit else ""


class Columns:
    def __init__(self, given: Any, wanted: Callable[[str], bool], what: str, *, numeric: bool = True) -> None:
        self._arrays: list[Array] = []
        if isinstance(given, str | os.PathLike):
            self._table = read_table(given, wanted, what, numeric=numeric)
            self.headings, self.lines = self._table.headings, self._table.lines
        else:
            named = _named_columns(given, what)
            self.headings, self._arrays = list(map(str, named)), [np.asarray(column) for column in named.values()]
            if len({array.shape for array in self._arrays}) != 1 or self._arrays[0].ndim != 1:
                raise BadInputError("the columns of a table are lists of one length")
            self.lines = list(range(1, len(self._arrays[0]) + 1))
        self._plain = [parsed(heading)[0] for heading in self.headings]

    def find(self, spellings: Sequence[str]) -> int | None:
        return next((self._plain.index(spelling) for spelling in spellings if spelling in self._plain), None)

    def need(self, spellings: Sequence[str]) -> int:
        if (column := self.find(spellings)) is None:
            raise BadInputError(f"it has no column {spellings[0]}, only {', '.join(self.headings[:12])}")
        return column

    def texts(self, column: int) -> list[str]:
        if not self._arrays:
            return [row[column] for row in self._table.rows]
        cells = map(str, self._arrays[column].tolist())
        return ["" if cell in ("nan", "None", "<NA>", "NaT") else cell.strip() for cell in cells]

    def numbers(self, columns: Sequence[int]) -> Floats:
        if not self._arrays:
            return self._table.numbers(columns)
        if all(self._arrays[column].dtype.kind in "fiub" for column in columns):
            return np.column_stack([self._arrays[column] for column in columns]).astype(float)
        rows = list(map(list, zip(*map(self.texts, columns), strict=True)))
        return Table([self.headings[column] for column in columns], rows, self.lines).numbers(range(len(columns)))

    def seconds(self, column: int, *, instants: bool = False) -> Floats:
        """From numbers, clock times or ISO dates. The unit of `instants` may be told from their spacing."""
        name, unit = parsed(self.headings[column])
        times: Floats
        if self._arrays and self._arrays[column].dtype.kind in "mM":
            array = self._arrays[column]
            times = (array - np.datetime64(0, "s") if array.dtype.kind == "M" else array) / np.timedelta64(1, "s")
        elif not (self._arrays and self._arrays[column].dtype.kind in "fiu") and ":" in "".join(self.texts(column)[:9]):
            times = np.array([_clock(*place) for place in zip(self.texts(column), self.lines, strict=True)])
        else:
            unit = "frame" if name.startswith("frame") else unit
            times = self.numbers([column])[:, 0] * _SECONDS.get(unit, 1)
            steps = np.diff(np.unique(times[np.isfinite(times)]))
            if instants and unit not in _SECONDS and len(steps) and np.median(steps) > LONGEST_STEP:
                times /= 1000 ** np.ceil(np.log(np.median(steps) / LONGEST_STEP) / np.log(1000))
        if not np.isfinite(times).all():
            raise BadInputError(f"line {self.lines[np.isfinite(times).argmin()]} has no {self.headings[column]}")
        return np.asarray(times, float)


@contextmanager
def naming(given: Any) -> Iterator[None]:
    """An error in a file says which file."""
    try:
        yield
    except BadInputError as error:
        if isinstance(given, str | os.PathLike) and not isinstance(error, UnreadableError):
            raise UnreadableError(f"{given}: {error}") from error
        raise


def _named_columns(given: Any, what: str) -> Mapping[Any, Any]:
    if isinstance(given, list | tuple) and given and all(isinstance(row, Mapping) for row in given):
        keys = dict.fromkeys(key for row in given for key in row)
        return {key: [row.get(key, np.nan) for row in given] for key in keys}
    if hasattr(given, "reset_index") and any(given.index.names):
        given = given.reset_index(drop=bool(set(given.index.names) & set(given.keys())))
    if not hasattr(given, "items") or not len(given.keys()):
        raise BadInputError(f"a table with {what} is a path, a DataFrame or a dict, not {type(given).__name__}")
    return dict(given.items())


def _clock(text: str, line: int) -> float:
    if match := _CLOCK.fullmatch(text):
        return 3600 * int(match[1] or 0) + 60 * int(match[2]) + float(match[3].replace(",", "."))
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise BadInputError(f"line {line}: {text!r} is not a time: write seconds, 01:02.5 or an ISO date") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
