"""The newest frame wins."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

STALE, LATE = 0.4, 1.25
"""Of the usual gap between items: the age from which the next one is worth waiting for, and when that is given up."""
LONGEST_GAP = 0.1
"""Seconds. Nothing slower is waited for."""


class Newest(Generic[T]):
    """A thread that works on the newest item whenever it is free. Those that it was too slow for are dropped.

    One that is nearly overtaken is dropped too. The answer then comes a little later, but about a much newer frame.
    """

    def __init__(self, work: Callable[[T], object]) -> None:
        self._work, self._arrived, self._closed = work, threading.Condition(), False
        self._waiting: list[T] = []
        self._since, self._gap = time.monotonic(), 0.0
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def offer(self, item: T) -> None:
        with self._arrived:
            gap = (now := time.monotonic()) - self._since
            self._waiting, self._since = [item], now
            self._gap = (3 * self._gap + gap) / 4 if gap < LONGEST_GAP else 0.0
            self._arrived.notify()

    def close(self) -> None:
        with self._arrived:
            self._closed = True
            self._arrived.notify()
        self._thread.join()

    def _run(self) -> None:
        while True:
            with self._arrived:
                if self._waiting and (age := time.monotonic() - self._since) > STALE * self._gap:
                    self._arrived.wait(max(LATE * self._gap - age, 0))
                self._arrived.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                item = self._waiting.pop()
            self._work(item)
