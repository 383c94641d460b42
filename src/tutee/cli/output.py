"""Results go to stdout; progress and errors go to stderr. Users' text is never read as markup or as control codes."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

MISTAKE = 2
"""The exit status after a user's mistake."""

_CONTROL = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}


def plain(text: object) -> str:
    return str(text).translate(_CONTROL)


def complain(message: str) -> None:
    print(f"tutee: {plain(message)}", file=sys.stderr)


def line(value: Any) -> None:
    print(json.dumps(value), flush=True)


def report(sentence: str, as_json: bool, **facts: Any) -> None:
    """One result, as a sentence or as its facts."""
    if as_json:
        line(facts or {"done": sentence})
    else:
        print(plain(f"{sentence[0].upper()}{sentence[1:]}."))


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column whose heading starts with `>` is aligned right. An empty column is left out."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    cells = [["" if cell is None else plain(cell) for cell in row] for row in rows]
    used = [i for i in range(len(columns)) if any(row[i] for row in cells)]
    headings = (
        Column(columns[i].lstrip(">"), justify="right" if columns[i][0] == ">" else "left", overflow="fold")
        for i in used
    )
    grid = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in cells:
        grid.add_row(*(row[i] for i in used))
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 10_000).print(grid)


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and nothing elsewhere. Call the result after each item."""
    if not sys.stderr.isatty() or total < 2:
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda: bar.advance(task)
