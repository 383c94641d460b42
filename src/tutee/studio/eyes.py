"""Live frames to verdicts. Each subject takes the newest frame when it is free, so none is ever queued."""

import io
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import cv2

from tutee.background import Newest, guarded
from tutee.errors import TuteeError
from tutee.recordings import cameras
from tutee.recordings.pictures import decoded

HOLD = 1.5
"""Seconds for which the client that sent the last frame keeps the camera."""
RETRY = 2.0
"""Seconds between attempts to open the robot's camera."""
LARGEST_FRAME = 10_000_000
"""Pixels."""


@dataclass
class Frame:
    given: Any
    """An encoded picture, an RGB array, or a `Skeleton`."""
    number: int = 0
    only: str | None = None
    time: float = field(default_factory=time.monotonic)

    @cached_property
    def content(self) -> Any:
        return (
            decoded(io.BytesIO(self.given), "the frame", LARGEST_FRAME) if isinstance(self.given, bytes) else self.given
        )


class Eyes:
    def __init__(
        self, subjects: Iterable[str], look: Callable[[str, Frame], None], complain: Callable[[str], None]
    ) -> None:
        self._workers = {name: Newest[Frame](partial(guarded, complain, look, name), choosy=False) for name in subjects}
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._owner: tuple[object, float] = None, -HOLD

    def claim(self, sender: object) -> None:
        self._owner = sender, time.monotonic()

    def offer(self, frame: Frame, sender: object) -> bool:
        """False if another sender has the camera: two cameras in one stream would be nonsense."""
        with self._lock:
            owner, since = self._owner
            if owner is not sender and frame.time - since < HOLD:
                return False
            self.claim(sender)
            for name, worker in self._workers.items():
                if frame.only in (None, name):
                    worker.offer(frame)
        return True

    def film(self, source: cameras.Source, preview: Callable[[bytes], None], state: Callable[[str], None]) -> None:
        """From the robot's own camera, until it is closed, and again whenever the camera comes back."""
        while not self._closed.is_set():
            try:
                for number, (_, frame) in enumerate(cameras.live(source) if isinstance(source, str) else source()):
                    if self._closed.is_set():
                        return
                    if not number:
                        state("")
                    self.claim(self)
                    self.offer(Frame(frame, number), self)
                    rgb = getattr(frame, "rgb", frame)
                    preview(cv2.imencode(".jpg", rgb[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 75))[1].tobytes())
                state("the robot's camera has stopped")
            except TuteeError as error:
                state(str(error))
            self._closed.wait(RETRY)

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers.values():
            worker.close()
