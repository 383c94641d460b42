"""Frames of a video file, upright and in RGB."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from tutee.arrays import Array
from tutee.errors import UnreadableError

ENDINGS = frozenset({".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv", ".3gp", ".y4m"})
USUAL_RATE = 30.0
"""Frames a second, for a file that does not say."""
FASTEST = 1000.0
"""Frames a second. A file that claims more is wrong."""
PATIENCE = 10_000
"""Milliseconds to wait for a stream."""


def is_video(given: object) -> bool:
    return isinstance(given, str | os.PathLike) and Path(given).suffix.lower() in ENDINGS


def opened(source: str | int) -> cv2.VideoCapture:
    """A file, a URL or a camera's index. OpenCV's own complaints would come beside our one line, and are silenced."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        if isinstance(source, int):
            return cv2.VideoCapture(source)
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, PATIENCE, cv2.CAP_PROP_READ_TIMEOUT_MSEC, PATIENCE]
        return cv2.VideoCapture(source, cv2.CAP_FFMPEG, limits)
    finally:
        cv2.utils.logging.setLogLevel(level)


def sampled(path: Path, rate: float = FASTEST, most: float = math.inf) -> Iterator[tuple[float, Array]]:
    """Seconds and frames: `rate` a second, or as few as spreads `most` of them over the whole file."""
    if not path.is_file():
        raise UnreadableError(f"{path}: No such file or directory")
    capture = opened(str(path.resolve()))
    try:
        own_rate = capture.get(cv2.CAP_PROP_FPS)
        own_rate = own_rate if 0 < own_rate < FASTEST else USUAL_RATE
        gap = max(1 / rate, capture.get(cv2.CAP_PROP_FRAME_COUNT) / own_rate / most)
        count = given = 0
        while capture.grab():
            time = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 or count / own_rate
            count += 1
            if time >= given * gap - 1e-6 and (frame := capture.retrieve())[0]:
                given = int(time / gap + 1e-6) + 1
                yield time, cv2.cvtColor(frame[1], cv2.COLOR_BGR2RGB)
        if not given:
            raise UnreadableError(f"{path}: not a video that tutee can read")
    finally:
        capture.release()
