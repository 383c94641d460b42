"""Spreading feature extraction over the cores. The libraries that do the work release the interpreter lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

WORKERS = min(os.cpu_count() or 1, 8)


def mapped(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map`, in order, holding only a few items at a time."""
    if isinstance(items, list) and len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(WORKERS) as pool:
        waiting: deque[Future[R]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 2 * WORKERS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
