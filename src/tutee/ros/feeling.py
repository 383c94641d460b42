"""Touch: the robot says which behaviour it is doing, and its joint states and sound meanwhile are what it feels."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.errors import BadInputError, NothingSeenError
from tutee.recordings.messages import joints
from tutee.ros import microphone
from tutee.ros.faculty import Faculty
from tutee.ros.interfaces import STRING
from tutee.ros.link import Link
from tutee.ros.questions import Questions
from tutee.touch.exploration import Exploration

LONGEST = 60.0
"""Seconds that a behaviour lasts at most."""


@dataclass
class _Recording:
    behaviour: str
    log: joints.JointLog
    began: float = field(default_factory=time.monotonic)
    sound: list[Floats] = field(default_factory=list)
    rate: float = 0.0

    def exploration(self) -> Exploration:
        signals, rates = self.log.signals()
        if sum(map(len, self.sound)):
            signals["audio"], rates["audio"] = np.concatenate(self.sound)[:, None], self.rate
        if not signals:
            raise NothingSeenError(f"neither joint states nor sound came during {self.behaviour!r}")
        return Exploration({self.behaviour: signals}, rates)


class Feeling(Faculty):
    def __init__(self, link: Link, questions: Questions) -> None:
        super().__init__(link, "touch", questions)
        self._recording: _Recording | None = None
        self._said: dict[str, Any] = {}
        self._lock = threading.Lock()
        link.advertise("~/touch/next", kept=1)
        self.later(self._reset)
        self.listen("joint_states", [joints.TYPE], self._moved, backlog=200, on_silence=lambda: None)
        microphone.listen(self, self._heard)
        self.listen("~/touch/behaviour", [STRING], lambda message: self._begin(message.data.strip()))
        self.command("touch/teach", self._teach)
        self.service("touch/look", lambda: self.errand(self._look))
        self.service("touch/reset", lambda: self.errand(self._reset))
        self.regularly(self._keep_time)

    def _moved(self, message: Any) -> None:
        with self._lock:
            if self._recording:
                self._recording.log.add(message, time.monotonic())

    def _heard(self, samples: Floats, rate: float) -> None:
        with self._lock:
            if self._recording:
                self._recording.sound.append(samples)
                self._recording.rate = rate

    def _swap(self, behaviour: str = "") -> _Recording | None:
        with self._lock:
            ended = self._recording
            self._recording = (
                _Recording(behaviour, joints.JointLog(tuple(self.link.parameters.joints))) if behaviour else None
            )
        return ended

    def _begin(self, behaviour: str) -> None:
        if ended := self._swap(behaviour):
            self.later(self._add, ended)

    def _keep_time(self) -> None:
        if (recording := self._recording) and time.monotonic() - recording.began > LONGEST:
            self._swap()
            self.link.complain(f"{recording.behaviour!r} was never ended with an empty text, and is dropped")

    def _add(self, recording: _Recording) -> None:
        verdict = self.subject.observe(recording.exploration())
        self._said = self.publish(verdict, self.link.now(), next=self._advise())

    def _advise(self) -> str | None:
        """The behaviour that would tell most. None when it is sure, or when nothing that was felt was ever taught."""
        behaviour, latest = None, self.subject.latest
        with suppress(BadInputError):
            behaviour = self.robot.touch.next_behaviour(latest and latest.example).behaviour
        self.link.send("~/touch/next", behaviour or "")
        return behaviour

    def _so_far(self) -> Any:
        """All that was felt of the object in hand."""
        if ended := self._swap():
            self._add(ended)
        if not (self.subject.latest and self.subject.latest.example):
            raise NothingSeenError("I have felt nothing: publish each behaviour on ~/touch/behaviour as it begins.")
        return self.subject.latest.example

    def _look(self) -> str:
        self._so_far()
        return json.dumps(self._said)

    def _teach(self, name: str) -> str:
        self.subject.teach(name, felt := self._so_far())
        self._reset()
        return f"learned {self.subject.resolve(name)!r} from {', '.join(sorted(felt.behaviours))}"

    def _reset(self) -> str:
        self.subject.reset()
        self._advise()
        return "the next behaviour is on another object"
