"""The studio beside the node, on the robot's camera and memory. It looks only while a page is open."""

import queue
import time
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
        self.regularly(self._attend)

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
        """It ends, which the page shows as a camera that has stopped, only if frames are wanted and none come."""
        last = time.monotonic()
        while self._desk and not self._desk.closed.is_set() and time.monotonic() - last < self.link.parameters.silence:
            with suppress(queue.Empty):
                capture = self._frames.get(timeout=0.25)
                yield capture.time, capture
                last = time.monotonic()
            last = last if self._leave else time.monotonic()
