"""Live cameras. Frames that come faster than they are used are dropped, never queued."""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import cv2

from tutee.arrays import Array
from tutee.errors import BadInputError
from tutee.recordings import video

SIZE = (640, 480)

Grab = Callable[[], Array | None]
"""Waits for the next RGB frame; None when the camera has stopped."""


Source = str | Callable[[], Iterator[tuple[float, Any]]]
"""A camera's name; or what yields its frames as `live` does, each an RGB array or something that has one as `rgb`."""


def is_camera(source: str) -> bool:
    """An index such as `0`, a device, a stream's URL, or `picamera2`."""
    return bool(re.fullmatch(r"[0-9]{1,3}|picamera2|/dev/video[0-9]+|\w+://.+", source))


def check(source: str) -> None:
    if not is_camera(source):
        raise BadInputError(f"{source} is not a camera: give an index, a URL or picamera2")


def live(source: str) -> Iterator[tuple[float, Array]]:
    """Seconds since the start, and the newest frame. It ends when the camera does."""
    newest: list[tuple[float, Array] | Exception | None] = []
    arrived, leaving, start = threading.Condition(), threading.Event(), time.monotonic()

    def offer(item: tuple[float, Array] | Exception | None) -> None:
        with arrived:
            newest[:] = [item] if isinstance(item, tuple) else [*newest, item]
            arrived.notify()

    def film() -> None:
        try:
            with _picamera() if source == "picamera2" else _capture(source) as grab:
                while not leaving.is_set() and (frame := grab()) is not None:
                    offer((time.monotonic() - start, frame))
            offer(None)
        except Exception as error:  # It belongs to the thread that reads the frames.
            offer(error)

    (thread := threading.Thread(target=film, daemon=True)).start()
    try:
        while True:
            with arrived:
                while not arrived.wait_for(lambda: newest, timeout=0.2):  # Windows cannot interrupt an endless wait.
                    pass
                item = newest.pop(0)
            if isinstance(item, Exception):
                raise item
            if item is None:
                return
            yield item
    finally:
        leaving.set()
        thread.join(video.PATIENCE / 1000)


@contextmanager
def _capture(source: str) -> Iterator[Grab]:
    index = source.removeprefix("/dev/video")
    capture = video.opened(int(index) if index.isdigit() else source)

    def grab() -> Array | None:
        got, frame = capture.read()
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB) if got else None

    try:
        if not capture.isOpened():
            shown = re.sub(r"//.*@|\?.*", lambda match: "//" if match[0][0] == "/" else "", source)  # No passwords.
            raise BadInputError(f"cannot open the camera {shown}: it is missing, in use, or not allowed")
        yield grab
    finally:
        capture.release()


@contextmanager
def _picamera() -> Iterator[Grab]:
    try:
        from picamera2 import Picamera2
    except ImportError:
        raise BadInputError(
            "picamera2 is missing: `sudo apt install python3-picamera2`, and make the venv with --system-site-packages"
        ) from None
    try:
        camera = Picamera2()
    except (IndexError, RuntimeError) as error:
        raise BadInputError(f"picamera2 finds no camera that it can open ({error})") from error
    with camera:
        # libcamera names formats from the last byte, so BGR888 gives red first.
        camera.configure(camera.create_video_configuration(main={"size": SIZE, "format": "BGR888"}))
        camera.start()
        yield camera.capture_array
