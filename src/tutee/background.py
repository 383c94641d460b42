"""Work that goes on beside a front end: the newest frame wins, and a failure stops nothing else."""

import threading
import time
import traceback
from collections.abc import Callable
from typing import Generic, TypeVar

from tutee.errors import TuteeError

T = TypeVar("T")

STALE, LATE = 0.4, 1.25
"""Of the usual gap between items: the age from which the next one is worth waiting for, and when that is given up."""
LONGEST_GAP = 0.1
"""Seconds. Nothing slower is waited for."""


_printed: set[tuple[type, object]] = set()


def guarded(complain: Callable[[str], object], work: Callable[..., object], *arguments: object) -> None:
    """One bad frame or message must not stop the robot. A fault of tutee's own also prints its traceback, once."""
    try:
        work(*arguments)
    except TuteeError as error:
        complain(str(error))
    except Exception as error:
        place = type(error), [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)][-1]
        if place not in _printed:
            _printed.add(place)
            traceback.print_exc()
        complain(f"a fault in tutee: {error!r}")


def in_background(work: Callable[[], object], complain: Callable[[str], object]) -> threading.Thread:
    """For a camera or a microphone: if it fails, that is said and the rest goes on."""
    (thread := threading.Thread(target=guarded, args=(complain, work), daemon=True)).start()
    return thread


class Newest(Generic[T]):
    """A thread that works on the newest item whenever it is free. Those that it was too slow for are dropped.

    If `choosy`, so is one that is nearly overtaken. There are then fewer answers, each about a much newer frame.
    """

    def __init__(self, work: Callable[[T], object], *, choosy: bool = True) -> None:
        self._longest_gap = LONGEST_GAP * choosy
        self._work, self._arrived, self._closed = work, threading.Condition(), False
        self._waiting: list[T] = []
        self._since, self._gap = time.monotonic(), 0.0
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def offer(self, item: T) -> None:
        with self._arrived:
            gap = (now := time.monotonic()) - self._since
            self._waiting, self._since = [item], now
            self._gap = (3 * self._gap + gap) / 4 if gap < self._longest_gap else 0.0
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
