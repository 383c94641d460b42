"""Touch: the robot says which behaviour it is doing, and its joint states and sound meanwhile are what it feels."""

import json
import threading
import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.errors import NothingSeenError
from tutee.recordings.messages import joints
from tutee.ros import microphone
from tutee.ros.faculty import Faculty
from tutee.ros.interfaces import STRING
from tutee.ros.link import Link
from tutee.ros.questions import Questions
from tutee.touch.exploration import Exploration

LONGEST, PAUSE = 60.0, 60.0
"""Seconds: that a behaviour lasts at most; and after which the next one is on another object."""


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
        self._felt: Exploration | None = None
        self._ended, self._lock = 0.0, threading.Lock()
        self.listen("joint_states", [joints.TYPE], self._moved, backlog=200, on_silence=lambda: None)
        microphone.listen(self, self._heard)
        self.listen("~/touch/behaviour", [STRING], lambda message: self._begin(message.data.strip()))
        self.command("touch/teach", self._teach)
        self.service("touch/look", lambda: self.errand(self._look))
        self.service("touch/reset", lambda: self.errand(self._reset))
        self.every(1.0, self._keep_time)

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
        new, felt = recording.exploration(), self._felt
        if felt is None or new.signals.keys() & felt.signals.keys() or recording.began - self._ended > PAUSE:
            felt = None
            self.subject.reset()
        self._felt, self._ended = felt | new if felt else new, time.monotonic()
        self.publish(self.subject.observe(self._felt), self.link.now(), **self._facts(self._felt))

    def _facts(self, felt: Exploration) -> dict[str, Any]:
        return {"behaviours": list(felt.signals)}

    def _so_far(self) -> Exploration:
        if ended := self._swap():
            self._add(ended)
        if self._felt is None:
            raise NothingSeenError(
                "I have felt nothing: publish each behaviour's name on ~/touch/behaviour as it begins."
            )
        return self._felt

    def _look(self) -> str:
        felt = self._so_far()
        return json.dumps(self.described(self.subject.recognize(felt), self.link.now(), **self._facts(felt)))

    def _teach(self, name: str) -> str:
        self.subject.teach(name, felt := self._so_far())
        self._reset()
        return f"learned {self.subject.resolve(name)!r} from {', '.join(felt.signals)}"

    def _reset(self) -> str:
        self._felt = None
        self.subject.reset()
        return "the next behaviour is on another object"
