"""Objects and poses: each takes the newest frame when it is free."""

import threading
import time
from contextlib import suppress
from typing import Any

from tutee.errors import BadInputError, TuteeError
from tutee.learning.verdict import Verdict
from tutee.poses.ros4hri import skeleton_of
from tutee.recordings.messages.captures import Capture
from tutee.ros import vision
from tutee.ros.camera import Camera, Viewer
from tutee.ros.faculty import Faculty
from tutee.ros.humans import Bodies, People
from tutee.ros.interfaces import installed
from tutee.ros.link import Link, source_of
from tutee.ros.looking import Callers, Sight
from tutee.ros.overlay import Overlay
from tutee.ros.questions import Questions
from tutee.ros.showing import Showing

BLIND, NOBODY = "The camera is silent.", "I can't see anyone."


class Seeing(Faculty):
    def __init__(self, link: Link, name: str, questions: Questions, overlay: Overlay) -> None:
        super().__init__(link, name, questions)
        self.overlay, self.callers = overlay, Callers(self)
        self._showing: Showing | None = None
        self._advice, self._teaching = "", threading.RLock()
        link.advertise("~/lesson")
        self.closing.callback(self._conclude)
        self._offer = self.newest(self._judge)
        self.command(f"{name}/teach", self._teach)
        self.service(f"{name}/finish", lambda: self.errand(self._finish))
        self.callers.offer(
            f"{name}/look", lambda sight: self.described(self.subject.recognize(sight.frame), sight.header)
        )
        self.regularly(self._keep_time)

    def show(self, sight: Sight) -> None:
        self._offer(sight)
        self.callers.serve(sight)

    def capture(self, capture: Capture) -> None:
        self.show(Sight(capture, capture.image.header, capture.time))

    def lose(self, why: str = BLIND) -> None:
        self._offer(why)

    def _judge(self, sight: Sight | str) -> None:
        if isinstance(sight, str):
            if self._showing and self._showing.spoken:
                self._conclude()
            self.publish(Verdict(reason="nothing-seen", detail=sight, events=self.subject.reset()), self.link.now())
            return
        verdict = self.subject.observe(sight.frame, sight.time)
        self.publish(verdict, sight.header)
        if isinstance(sight.frame, Capture):
            self.overlay.mark(self.name, sight.frame, [verdict])
        with self._teaching:
            if self._showing and self.subject.latest:
                self._follow(self._showing, over=self._showing.see(self.subject.latest))

    def _follow(self, showing: Showing, *, over: bool) -> None:
        progress = showing.spoken and showing.spoken.progress
        if progress and (advice := f"{progress.count} {progress.message}") != self._advice:
            self._advice, facts = (
                advice,
                {key: getattr(progress, key) for key in ("count", "share", "advice", "message")},
            )
            self.link.send("~/lesson", {"subject": self.name, "name": showing.name, **facts})
        if over:
            self._conclude()

    def _teach(self, name: str) -> None:
        showing = Showing(self.subject, name)
        with self._teaching:
            self._conclude()
            self._showing, self._advice = showing, ""

    def _finish(self) -> str:
        with self._teaching:
            showing, self._showing = self._showing, None
            if showing is None:
                raise BadInputError("no lesson is open")
            try:
                done = showing.finish()
            except TuteeError as error:
                self.link.report(f"{self.name}/teach", str(error), success=False, text=showing.text)
                raise
        self.link.report(f"{self.name}/teach", done, text=showing.text)
        self.ask(showing.spoken.lesson.question if showing.spoken else None)
        return done

    def _conclude(self, *, if_overdue: bool = False) -> None:
        """A failure is reported on the topic, and no caller waits for it."""
        with self._teaching, suppress(TuteeError):
            if self._showing and (self._showing.overdue or not if_overdue):
                self._finish()

    def _keep_time(self) -> None:
        self.callers.dismiss()
        if (showing := self._showing) and showing.overdue:
            self.later(lambda: self._conclude(if_overdue=True))


class Objects(Seeing):
    """Finding every object takes longer than naming the one that is shown, so it runs only while someone listens."""

    def __init__(self, link: Link, questions: Questions, overlay: Overlay, camera: Camera) -> None:
        super().__init__(link, "objects", questions, overlay)
        self._forms: dict[str, Any] = {"~/objects/found": _found}
        link.advertise("~/objects/found")
        if installed(vision.CLASSIFICATION):
            self._forms |= {
                "~/objects/detections_2d": vision.detections_2d,
                "~/objects/detections_3d": vision.detections_3d,
            }
            link.advertise("~/objects/detections_2d", vision.FLAT)
            link.advertise("~/objects/detections_3d", vision.SOLID)
        self._search = self.newest(self._find)
        self.callers.offer("objects/find", lambda sight: _found(self._find(sight.frame), sight.header))
        self.closing.callback(camera.add(Viewer(self.capture, self.lose, depth=True)))

    def capture(self, capture: Capture) -> None:
        super().capture(capture)
        if any(map(self.link.wanted, self._forms)):
            self._search(capture)

    def _find(self, capture: Capture) -> list[Verdict]:
        verdicts = self.robot.objects.find(capture)
        if capture.depth is not None and capture.intrinsics is None:
            self.link.complain("no calibrated camera_info has come, so positions rest on a guess of the lens")
        for topic in filter(self.link.wanted, self._forms):
            self.link.send(topic, self._forms[topic](verdicts, capture.image.header))
        self.overlay.mark("found", capture, verdicts)
        return verdicts


def _found(verdicts: list[Verdict], header: Any) -> dict[str, Any]:
    return {**source_of(header), "objects": [verdict.as_dict() for verdict in verdicts]}


class Poses(Seeing):
    """Of several ROS4HRI bodies it follows one for as long as they stay, so that a passer-by steals no lesson."""

    def __init__(self, link: Link, questions: Questions, overlay: Overlay, camera: Camera) -> None:
        super().__init__(link, "poses", questions, overlay)
        self._body: str | None = None
        self._people = People(link, camera, Viewer(self.capture, self.lose), self._tracked)
        self.closing.callback(self._people.close)

    def _tracked(self, bodies: Bodies, moved: str | None) -> None:
        if self._body and self._body not in bodies:
            self._body = None
            self.lose(NOBODY)
        elif moved and moved in bodies and self._body in (None, moved):
            self._body = moved
            self.show(Sight(skeleton_of(bodies[moved], self._people.size), bodies[moved].header, time.monotonic()))
