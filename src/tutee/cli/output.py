"""Results go to stdout; progress and errors go to stderr. Users' text is never read as markup or as control codes."""

import itertools
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tutee.sheets import plain as plain

MISTAKE = 2
"""The exit status after a user's mistake."""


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
def meter(doing: str, *, shown: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and nothing elsewhere. Call the result with how many are done, and of how many."""
    if not (shown and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[], None]]:
    """The same for a known total. Call the result after each item."""
    with meter(doing, shown=total > 1) as update:
        update(0, total)
        done = itertools.count(1)
        yield lambda: update(next(done), total)
