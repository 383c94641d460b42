"""Spreading feature extraction over the cores. The libraries that do the work release the interpreter lock."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ContextDecorator
from functools import cache, cached_property
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

WORKERS = min(os.cpu_count() or 1, 8)


class _OneBlasThread(ContextDecorator):
    """Our matrices are small, and BLAS threads that spin after each product take a core from the models.

    The limit is the whole process's, so it holds only while some thread is inside.
    """

    def __init__(self) -> None:
        self._lock, self._inside = threading.Lock(), 0

    @cached_property
    def _pools(self) -> Any:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._limit = self._pools.limit(limits=1)
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.restore_original_limits()


one_blas_thread = _OneBlasThread()


@cache
def _side_pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(WORKERS, "tutee")


def beside(work: Callable[[T], R], item: T) -> Future[R]:
    """Start one short job on another core. Lasting threads get there sooner than new ones."""
    return _side_pool(os.getpid()).submit(work, item)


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
