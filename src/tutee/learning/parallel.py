"""Spreading feature extraction over the cores. The libraries that do the work release the interpreter lock."""

import os
import threading
import time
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
LINGER = 0.25
"""Seconds without work after which BLAS gets its threads back."""


class _OneBlasThread(ContextDecorator):
    """Our matrices are small, and BLAS threads that spin after each product take a core from the models.

    The limit is the whole process's, so it is lifted soon after the last thread has left. Only the thread that set it
    can lift it, and callers come and go, so a thread of its own holds it.
    """

    def __init__(self) -> None:
        self._lock, self._inside = threading.Lock(), 0
        self._held = self._used = False

    def __enter__(self) -> None:
        with self._lock:
            if not self._held:
                threading.Thread(target=self._hold, args=(ready := threading.Event(),), daemon=True).start()
                self._held = ready.wait()
            self._inside, self._used = self._inside + 1, True

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1

    @cached_property
    def _pools(self) -> Any:
        return ThreadpoolController().select(user_api="blas")

    def _hold(self, ready: threading.Event) -> None:
        try:
            limit = self._pools.limit(limits=1)
        finally:
            ready.set()
        while True:
            time.sleep(LINGER)
            with self._lock:
                if not (self._inside or self._used):
                    limit.restore_original_limits()
                    self._held = False
                    return
                self._used = False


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
