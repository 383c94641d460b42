"""Greeting: people come in, decisions go out, and the touch signal says whether a hand was taken."""

import time
from typing import Any

from tutee.greeting.camera import Onlooker
from tutee.greeting.decision import Decision
from tutee.greeting.host import Host
from tutee.greeting.scene import Person, Scene
from tutee.poses.ros4hri import skeleton_of
from tutee.recordings.messages.captures import Capture
from tutee.ros.camera import Camera, Viewer
from tutee.ros.humans import Bodies, People
from tutee.ros.interfaces import BOOL
from tutee.ros.link import Link, source_of
from tutee.ros.overlay import Overlay
from tutee.ros.part import Part


class Hosting(Part):
    def __init__(self, link: Link, overlay: Overlay, camera: Camera) -> None:
        super().__init__(link)
        self._overlay, self._onlooker = overlay, Onlooker()
        self._host = Host(self.robot.greeting, explore=not self.frozen)
        link.advertise("~/greeting/decision")
        link.advertise("~/greeting/action")
        self.closing.callback(self._stand_down)
        if not self.frozen:
            self.robot.conversation().host = self._host
            self.closing.callback(setattr, self.robot.conversation(), "host", None)
        self._offer = self.newest(self._decide)
        self._sensor = self.listen("touched", [BOOL], self._touched)
        self._people = People(link, camera, Viewer(self._offer, lambda: self._offer(None), depth=True), self._tracked)
        self.closing.callback(self._people.close)

    def _tracked(self, bodies: Bodies, _: str | None) -> None:
        self._offer((bodies, time.monotonic()))

    def _decide(self, seen: Capture | tuple[Bodies, float] | None) -> None:
        if seen is None:
            self._stand_down()
            return
        if isinstance(seen, Capture):
            scene, header = self._onlooker.see(seen.rgb, seen.time, seen.depth), seen.image.header
        else:
            size = self._people.size if seen[0] else (1, 1)
            people = [Person(skeleton_of(message, size), id=id) for id, message in seen[0].items()]
            scene, header = Scene(people, size, time=seen[1]), next((one.header for one in seen[0].values()), None)
        self._host.sensor = not self.frozen and (self._host.sensor or self._sensor.published)
        if decision := self._host.see(scene):
            self._publish(decision, header)
        if isinstance(seen, Capture):
            self._overlay.greet(seen, self._host.decision)

    def _touched(self, message: Any) -> None:
        if message.data and self._host.offer:
            self.later(self._host.close if self.frozen else self._taken)

    def _taken(self) -> None:
        if self._host.answer(True):
            self.link.report("touched", "the hand was taken")

    def _stand_down(self) -> None:
        """A robot that can no longer see must not keep its hand out."""
        self._host.close()
        self._publish(Decision("wait", None, {}, reason="It has stopped looking."), None)

    def _publish(self, decision: Decision, header: Any) -> None:
        self.link.send("~/greeting/decision", source_of(header or self.link.now()) | decision.as_dict())
        self.link.send("~/greeting/action", decision.action)
