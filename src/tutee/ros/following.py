"""Activities: from the positions on `markers` once something publishes them, or else from markers in the picture."""

import json
import math
import time
from collections.abc import Callable
from typing import Any

from tutee.errors import BadInputError, NothingSeenError
from tutee.learning.verdict import Verdict
from tutee.memory import names
from tutee.recordings.bags.tracks import RATE
from tutee.recordings.messages.captures import Capture
from tutee.recordings.messages.places import SEVERAL, TRANSFORMS, Locator, Places
from tutee.ros.camera import Camera, Viewer
from tutee.ros.faculty import Faculty
from tutee.ros.interfaces import installed
from tutee.ros.link import Link
from tutee.ros.questions import Questions
from tutee.talk.lessons import WatchedLesson

SILENT = "Nothing is coming that shows where things are."


class Following(Faculty):
    def __init__(self, link: Link, questions: Questions, camera: Camera) -> None:
        super().__init__(link, "activities", questions)
        self._camera, self._locator = camera, Locator()
        self._instant: Places = {}
        self._due = -math.inf
        self._lesson: WatchedLesson | None = None
        self.closing.callback(self._drop_lesson)
        self._said = self.described(Verdict(reason="nothing-seen", detail=SILENT), link.now())
        self._leave: Callable[[], None] | None = None
        self._film = self.newest(self._filmed)
        self.closing.callback(lambda: self._leave and self._leave())
        self._markers = self.listen("markers", SEVERAL, self._placed, backlog=100, on_silence=self._lose)
        if installed(TRANSFORMS[0]):
            self.listen("/tf", TRANSFORMS, self._locator.link, backlog=100)
            self.listen("/tf_static", TRANSFORMS, self._locator.link, backlog=100, latched=True)
        self.command("activities/teach", self._teach)
        self.command("activities/marker", self._name_marker)
        self.service("activities/finish", lambda: self.errand(self._finish))
        self.service("activities/look", lambda: self.errand(lambda: json.dumps(self._said)))
        self.regularly(self._choose)

    def _choose(self) -> None:
        if self._markers.expected and self._leave:
            self._leave()
            self._leave = None
        elif not (self._markers.expected or self._leave):
            self._leave = self._camera.add(Viewer(self._film, self._lose))

    def _placed(self, message: Any) -> None:
        """Things may each have a message of their own, so an instant is all that came since the last."""
        self._instant |= self._locator.places(message)
        if (now := time.monotonic()) >= self._due:
            instant, self._instant, self._due = self._instant, {}, now + 0.75 / RATE
            self.later(self._observe, instant, now, getattr(message, "header", None) or self.link.now())

    def _filmed(self, capture: Capture) -> None:
        self._observe(capture, capture.time, capture.image.header)

    def _observe(self, frame: Any, time: float, header: Any) -> None:
        stream = self.robot.activities.observer
        verdict = stream.observe(frame, time)
        self._said = self.publish(verdict, header, **stream.as_dict())

    def _lose(self) -> None:
        def end() -> None:
            events = () if self._lesson or self.subject.tap else self.subject.reset()  # A demonstration may pause.
            self._said = self.publish(Verdict(reason="nothing-seen", detail=SILENT, events=events), self.link.now())

        self.later(end)

    def _teach(self, name: str) -> None:
        if self._lesson or self.subject.tap:
            raise BadInputError("a demonstration is being recorded: finish that first")
        self._lesson = WatchedLesson(self.subject, names.tidy(name))

    def _finish(self) -> str:
        if (lesson := self._lesson) is None:
            raise BadInputError("no lesson is open")
        if lesson.unnamed:
            raise BadInputError(f"name the marker {lesson.unnamed[0]} on ~/activities/marker, and finish again")
        self._drop_lesson()
        if not lesson.count:
            raise NothingSeenError(f"I saw nothing being done, so I have not learned {lesson.name!r}.")
        lesson.finish()
        self.link.report("activities/teach", done := f"learned {lesson.name!r} from 1 demonstration", text=lesson.name)
        return done

    def _drop_lesson(self) -> None:
        lesson, self._lesson = self._lesson, None
        if lesson:
            lesson.pause()

    def _name_marker(self, text: str) -> str:
        marker, _, name = text.strip().partition(" ")
        if not name:
            raise BadInputError("give a marker and its name, such as: 7 cup")
        return self.robot.activities.markers.name(marker, name)
