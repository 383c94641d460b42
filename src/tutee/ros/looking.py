""" "Look now": callers who wait for the next fresh frame."""

import json
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from tutee.errors import NothingSeenError
from tutee.ros.part import Part

PATIENCE = 5.0
"""Seconds that a caller waits for a frame."""
SAME_CLOCK = 2.0
"""Seconds. A frame whose stamp is at most this old on arrival is taken to be stamped by the node's clock."""


class Sight(NamedTuple):
    frame: Any
    """What the subject reads."""
    header: Any
    time: float
    """When it arrived."""


class _Caller(NamedTuple):
    judge: Callable[[Sight], dict[str, Any]]
    answer: Future[str]
    asked: float
    """By the machine's clock."""
    asked_ros: float


class Callers:
    def __init__(self, part: Part) -> None:
        self._part, self._waiting = part, list[_Caller]()

    def offer(self, name: str, judge: Callable[[Sight], dict[str, Any]]) -> None:
        self._part.service(name, partial(self._call, judge))

    def serve(self, sight: Sight) -> None:
        """A frame is fresh if it was taken after the call, so that a head that has just turned sees where it points."""
        if not self._waiting:
            return
        taken = sight.header.stamp.sec + sight.header.stamp.nanosec / 1e9
        comparable = 0 <= self._now() - taken < SAME_CLOCK
        for caller in list(self._waiting):
            if sight.time >= caller.asked and not (comparable and taken < caller.asked_ros):
                self._part.errand(self._answer, caller, sight)
                self._waiting.remove(caller)

    def dismiss(self, patience: float = PATIENCE) -> None:
        while self._waiting and time.monotonic() - self._waiting[0].asked >= patience:
            self._waiting.pop(0).answer.set_exception(NothingSeenError("No fresh frame came."))

    def _call(self, judge: Callable[[Sight], dict[str, Any]]) -> Future[str]:
        self._waiting.append(caller := _Caller(judge, Future(), time.monotonic(), self._now()))
        return caller.answer

    def _answer(self, caller: _Caller, sight: Sight) -> None:
        try:
            caller.answer.set_result(json.dumps(caller.judge(sight)))
        except Exception as error:
            caller.answer.set_exception(error)

    def _now(self) -> float:
        return float(self._part.link.node.get_clock().now().nanoseconds / 1e9)
