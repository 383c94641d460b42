"""The studio beside the node, on the robot's camera and memory. It looks only while a page is open."""

import queue
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tutee.recordings.messages.captures import Capture
from tutee.robot import Tutee
from tutee.ros.assembly import Assembly
from tutee.ros.camera import Viewer
from tutee.ros.part import Part
from tutee.studio.desk import Desk
from tutee.studio.serving import Address, serve_desk


class Studio(Part):
    def __init__(self, assembly: Assembly, opener: Callable[[Path], Tutee], memory: Path, address: Address) -> None:
        super().__init__(assembly.link)
        self._camera, self._opener, self._memory, self._address = assembly.camera, opener, memory, address
        self._frames: queue.Queue[Capture] = queue.Queue(1)
        self._desk: Desk | None = None
        self._leave: Callable[[], None] | None = None
        self.every(0.25, self._attend)

    def serve(self) -> None:
        """Until it is interrupted."""
        serve_desk(self._seated, self._address, browser=False)

    def _seated(self) -> Desk:
        self._desk = Desk(self._opener, self._memory, self._film)
        return self._desk

    def _attend(self) -> None:
        watched = bool(self._desk and self._desk.hub.clients)
        if watched and not self._leave:
            self._leave = self._camera.add(Viewer(self._see, depth=True))
        elif self._leave and not watched:
            self._leave()
            self._leave = None

    def _see(self, capture: Capture) -> None:
        with suppress(queue.Empty):
            self._frames.get_nowait()
        self._frames.put_nowait(capture)

    def _film(self) -> Iterator[tuple[float, Capture]]:
        with suppress(queue.Empty):
            while capture := self._frames.get(timeout=self.link.parameters.silence):
                yield capture.time, capture
