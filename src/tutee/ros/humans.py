"""ROS4HRI (REP 155): people's ids come and go, and each has topics of its own."""

import re
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tutee.poses import ros4hri
from tutee.ros.camera import Camera, Viewer
from tutee.ros.inlets import Inlet
from tutee.ros.interfaces import installed
from tutee.ros.link import Link
from tutee.ros.part import Part

IDS = "hri_msgs/msg/IdsList"
MOST_IDS = 32
STALE = 1.0
"""Seconds after which a tracked body's last skeleton no longer says where they are."""
USUAL_SIZE = (640, 480)


def available(link: Link) -> bool:
    return link.parameters.ros4hri and installed(IDS)


class Roster(Part):
    """Subscribes to `/humans/GROUP/ID/TOPIC` for each id that is tracked."""

    def __init__(
        self,
        link: Link,
        group: str,
        topic: str,
        kind: str,
        take: Callable[[str, Any], object],
        left: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(link)
        self.tracked: dict[str, Inlet] = {}
        """In the order in which they came."""
        self._left = left
        self._open: Callable[[str], Inlet] = lambda id: Inlet(
            link, f"/humans/{group}/{id}/{topic}", [kind], partial(take, id)
        )
        self.closing.callback(self._dismiss)
        self.ids = self.listen(f"/humans/{group}/tracked", [IDS], lambda message: self.track(message.ids), latched=True)

    def _dismiss(self) -> None:
        for inlet in self.tracked.values():
            inlet.close()

    def track(self, ids: list[str]) -> None:
        usable = [id for id in ids if re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9])*", id)][:MOST_IDS]
        if len(usable) < min(len(ids), MOST_IDS):
            self.link.complain(f"{self.ids.name} lists an id that cannot be part of a topic's name")
        gone = self.tracked.keys() - set(usable)
        for id in gone:
            self.tracked.pop(id).close()
        self.tracked |= {id: self._open(id) for id in dict.fromkeys(usable) if id not in self.tracked}
        if gone:
            self._left()


Bodies = Mapping[str, Any]
"""The latest `Skeleton2D` of each who is in view, the first to come first."""


class People(Part):
    """From ROS4HRI while something publishes bodies, which saves tracking them twice; otherwise from the camera."""

    def __init__(
        self, link: Link, camera: Camera, viewer: Viewer, tracked: Callable[[Bodies, str | None], object]
    ) -> None:
        """`tracked` also gets the id of the one whose skeleton is new."""
        super().__init__(link)
        self._camera, self._viewer, self._tracked = camera, viewer, tracked
        self._latest: dict[str, tuple[Any, float]] = {}
        self._roster = None
        if available(link):
            self._roster = Roster(link, "bodies", "skeleton2d", ros4hri.TYPE, self._moved, self._tell)
            self.closing.callback(self._roster.close)
            self.regularly(self._choose)
        self._filming, self._leave = True, camera.add(viewer)
        self.closing.callback(lambda: self._leave())

    @property
    def size(self) -> tuple[int, int]:
        if self._camera.size is None:
            self.link.complain("no camera_info has come, so skeletons are taken to be from a picture of 4:3")
        return self._camera.size or USUAL_SIZE

    def _choose(self) -> None:
        assert self._roster
        if self._filming == self._roster.ids.published:
            self._filming = not self._filming
            leave, self._leave = self._leave, self._camera.add(self._viewer if self._filming else Viewer(None))
            leave()
            self.link.log(f"people come from {'the camera' if self._filming else self._roster.ids.name}")
            self._roster.track([] if self._filming else list(self._roster.tracked))
        if not self._filming and all(time.monotonic() - when > STALE for _, when in self._latest.values()):
            self._tell()

    def _moved(self, id: str, message: Any) -> None:
        self._latest[id] = message, time.monotonic()
        self._tell(id)

    def _tell(self, id: str | None = None) -> None:
        assert self._roster
        recent = {one: seen for one, seen in self._latest.items() if time.monotonic() - seen[1] <= STALE}
        self._latest = {one: recent[one] for one in self._roster.tracked if one in recent}
        if not self._filming:
            self._tracked({one: message for one, (message, _) in self._latest.items()}, id)
