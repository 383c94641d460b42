"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

_CONTROL = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}


def plain(text: object) -> str:
    """With control codes spelled out, so that a terminal does not obey them."""
    return str(text).translate(_CONTROL)


def sheet(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerows([columns, *([_cell(row.get(column)) for column in columns] for row in rows)])
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    text = " ".join(value) if isinstance(value, list) else value
    if not isinstance(text, str):
        return text
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + plain(text)
