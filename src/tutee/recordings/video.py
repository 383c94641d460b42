"""Frames of a video file, upright and in RGB."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from tutee.arrays import Array
from tutee.errors import UnreadableError

ENDINGS = frozenset({".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv", ".3gp", ".y4m"})
USUAL_RATE = 30.0
"""Frames a second, for a file that does not say."""


def is_video(given: object) -> bool:
    return isinstance(given, str | os.PathLike) and Path(given).suffix.lower() in ENDINGS


def sampled(path: Path, rate: float, most: int) -> Iterator[tuple[float, Array]]:
    """Seconds and frames: `rate` a second, or as few as spreads `most` of them over the whole file."""
    if not path.is_file():
        raise UnreadableError(f"{path}: No such file or directory")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # Its complaints would come beside our one line.
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        own_rate = capture.get(cv2.CAP_PROP_FPS)
        own_rate = own_rate if 0 < own_rate < 1000 else USUAL_RATE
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
