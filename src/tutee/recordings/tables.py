"""Tables as people save them: CSV with any common separator, title lines and empty rows; and ARFF."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import numpy as np
from charset_normalizer import from_bytes

from tutee.arrays import Floats
from tutee.errors import BadInputError

LARGEST = 256 * 2**20
"""Bytes: over two hours of skeletons at 30 frames a second."""
HEADER_WITHIN = 50
"""Lines."""
SEPARATORS = ",;\t| "
MISSING = frozenset({"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"})

_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|(\S+))""", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
"""A number whose one mark could be a decimal point or a thousands separator."""
_SPELLING = str.maketrans("\u2212", "-", " '\u2019")


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]
    """Each as long as the headings, its cells trimmed."""
    lines: list[int]
    """Where each row is in the file."""

    def numbers(self, columns: Sequence[int], *, lenient: bool = False) -> Floats:
        """(rows, columns), with NaN for an empty cell and, if `lenient`, for text. Decimal commas are understood."""
        cells = [row[column] for row in self.rows for column in columns]
        try:
            values = list(map(float, cells))
        except ValueError:
            values = self._spelled(cells, columns, lenient)
        return np.array(values).reshape(len(self.rows), len(columns))

    def _spelled(self, cells: list[str], columns: Sequence[int], lenient: bool) -> list[float]:
        def place(i: int) -> str:
            return f"line {self.lines[i // len(columns)]}, {self.headings[columns[i % len(columns)]]}: {cells[i]!r}"

        plain = ["nan" if cell.lower() in MISSING else normalize("NFKC", cell).translate(_SPELLING) for cell in cells]
        marks = {
            max(".,", key=cell.rfind) for cell in plain if ("," in cell or "." in cell) and not _GROUPED.fullmatch(cell)
        }
        doubtful = next((i for i, cell in enumerate(plain) if "," in cell), None)
        if len(marks) != 1 and doubtful is not None and not lenient:
            raise BadInputError(f"{place(doubtful)} may have a decimal comma or a thousands mark: write 1234.5")
        spelling = str.maketrans(",", ".", ".") if marks == {","} else str.maketrans("", "", ",")
        values = []
        for i, cell in enumerate(plain):
            try:
                values.append(float(cell.translate(spelling)))
            except ValueError:
                if not lenient:
                    raise BadInputError(f"{place(i)} is not a number") from None
                values.append(np.nan)
        return values


def read_lines(path: Path) -> list[str]:
    """Of a text file in UTF-8, UTF-16 or Windows-1252."""
    try:
        if path.stat().st_size > LARGEST:
            raise BadInputError(f"it is larger than {LARGEST // 2**20} MB")
        readings = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"])
    except OSError as error:
        raise BadInputError(error.strerror) from error
    # Valid UTF-8 is no accident, though a short table with a few rare characters may score better as Windows-1252.
    if (text := min(readings, key=lambda one: one.encoding != "utf_8", default=None)) is None:
        raise BadInputError("it is not text in UTF-8")
    return io.StringIO(str(text), newline=None).readlines()


def read_table(
    given: str | os.PathLike[str], wanted: Callable[[str], bool], what: str, *, numeric: bool = True
) -> Table:
    """The header is the early line with the most `wanted` headings; `what` names those for an error.

    In a `numeric` table, rows without a number just below the header give its units, and are passed over. A bag
    gives the tracks in it.
    """
    from tutee.recordings import bags

    if bags.is_bag(given):
        return bags.table(given, wanted, what)
    try:
        lines = read_lines(path := Path(given))
        table = _arff(lines) if path.suffix.lower() == ".arff" else _csv(lines, wanted, numeric)
    except csv.Error as error:
        raise BadInputError(str(error)) from error
    if not any(map(wanted, table.headings)):
        raise BadInputError(f"it has no header with {what}")
    if not table.rows:
        raise BadInputError("it has a header but no rows")
    return table


def _csv(lines: list[str], wanted: Callable[[str], bool], numeric: bool) -> Table:
    def cells(start: int, separator: str) -> list[str]:
        return next(csv.reader([lines[start]], delimiter=separator, skipinitialspace=True), [])

    candidates = [(start, separator) for separator in SEPARATORS for start in range(min(len(lines), HEADER_WITHIN))]
    best = max(candidates, key=lambda where: sum(map(wanted, cells(*where))), default=None)
    if best is None or not any(map(wanted, headings := cells(*best))):
        return Table([], [], [])
    reader = csv.reader(lines[best[0] + 1 :], delimiter=best[1], skipinitialspace=True)
    return _table(headings, ((best[0] + 1 + reader.line_num, row) for row in reader), "#", numeric)


def _arff(lines: list[str]) -> Table:
    start = next((i + 1 for i, line in enumerate(lines) if line.strip().lower().startswith("@data")), None)
    if start is None:
        raise BadInputError("it has no @data line, so it is not ARFF")
    headings = ["".join(match.groups("")) for line in lines[:start] if (match := _ATTRIBUTE.match(line))]
    rows = []
    for number, line in enumerate(lines[start:], start + 1):
        if line.lstrip().startswith("{"):
            raise BadInputError(f"line {number} is sparse ARFF, which tutee does not read")
        quote, separator = "'" if "'" in line.split('"')[0] else '"', "," if "," in line else "\t"
        row = next(csv.reader([line], delimiter=separator, quotechar=quote, escapechar="\\", skipinitialspace=True), [])
        rows.append((number, ["" if cell.strip() == "?" else cell for cell in row]))
    return _table(headings, rows, "%")


def _table(headings: list[str], numbered: Iterable[tuple[int, list[str]]], comment: str, numeric: bool = True) -> Table:
    headings = [heading.strip() for heading in headings]
    while headings and not headings[-1]:
        headings.pop()
    table = Table(headings, [], [])
    for number, raw in numbered:
        row = [cell.strip() for cell in raw]
        remark = row and row[0].startswith(comment) and (comment == "%" or not any(row[len(headings) // 2 :]))
        units = numeric and not table.rows and not any(cell.lstrip("+-.")[:1].isdigit() for cell in row)
        if not any(row) or remark or units or row[: len(headings)] == headings:
            continue
        if len(row) < len(headings) or any(row[len(headings) :]):
            raise BadInputError(f"line {number} has {len(row)} values, but the header has {len(headings)}")
        table.rows.append(row[: len(headings)])
        table.lines.append(number)
    return table
