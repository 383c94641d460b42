"""The markers in one picture."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tutee.arrays import Array, Floats
from tutee.errors import NotFoundError
from tutee.recordings import bags, video
from tutee.recordings.pictures import read_picture

FAMILIES = {
    "apriltag-36h11": cv2.aruco.DICT_APRILTAG_36h11,
    "aruco-7x7": cv2.aruco.DICT_7X7_1000,
    "aruco-6x6": cv2.aruco.DICT_6X6_1000,
    "aruco-5x5": cv2.aruco.DICT_5X5_1000,
    "apriltag-25h9": cv2.aruco.DICT_APRILTAG_25h9,
    "aruco-original": cv2.aruco.DICT_ARUCO_ORIGINAL,
    "aruco-4x4": cv2.aruco.DICT_4X4_250,
}
"""The hardest to mistake first: a square that passes for two is of the earlier family."""
SMALLEST = 36
"""Pixels round a marker. Smaller squares are mostly texture, and reading them takes most of the time."""
THINNEST = {"aruco-4x4": 11, "aruco-original": 11}
"""Pixels. These families have so few bits that a thinner sliver of anything passes for one of them."""
THOROUGH, USUAL, QUICK = range(3, 24, 4), range(3, 24, 10), range(13, 14)
"""Pixels across the windows in which dark is told from light. Each is one pass over the picture."""
SEARCH_EVERY = 10
"""Frames. In between, a follower looks only for the families that it has seen, in one pass."""


@dataclass(frozen=True)
class Marker:
    id: int
    family: str
    corners: Floats = field(repr=False, compare=False)
    """(4, 2) pixels, clockwise from the marker's own top left."""
    name: str | None = None
    position: tuple[float, ...] | None = None
    """With a calibrated camera, in metres from it: x right, y down, z forward."""
    facing: tuple[float, ...] | None = field(default=None, repr=False)
    """The same for the direction in which its printed side looks."""

    @property
    def key(self) -> str:
        return f"{self.family}:{self.id}"

    def as_dict(self) -> dict[str, Any]:
        facts = {"id": self.id, "family": self.family, "name": self.name, "position": self.position}
        return facts | {"corners": self.corners.astype(float).round(2).tolist()}


def name_of(key: str, names: Mapping[str, str]) -> str | None:
    """A name for a marker's number holds in every family, unless the family's own marker has one."""
    return names.get(key) or names.get(key.rpartition(":")[2])


@cache
def dictionary(family: str) -> cv2.aruco.Dictionary:
    if family not in FAMILIES:
        raise NotFoundError("family of markers called", family, FAMILIES)
    return cv2.aruco.getPredefinedDictionary(FAMILIES[family])


def frames_in(recording: Any, rate: float = video.FASTEST, most: float = math.inf) -> Iterator[tuple[float, Array]]:
    """Of a video, or of a camera's bag."""
    if bags.is_bag(recording):
        return ((time, frame.rgb) for time, frame in bags.captures(recording, rate, most, with_depth=False))
    return video.sampled(Path(recording), rate, most)


def grey(picture: Any) -> Array:
    return cv2.cvtColor(read_picture(getattr(picture, "rgb", picture), reduce=False)[0], cv2.COLOR_RGB2GRAY)


def markers_in(picture: Array, families: Iterable[str] = FAMILIES, windows: range = THOROUGH) -> list[Marker]:
    """In a grey picture, by number."""
    families, settings, zoom = list(families), cv2.aruco.DetectorParameters(), max(round(max(picture.shape) / 900), 1)
    settings.minMarkerPerimeterRate = SMALLEST / max(picture.shape)
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = windows[0] * zoom, windows[-1] * zoom
    settings.adaptiveThreshWinSizeStep = windows.step * zoom
    detector = cv2.aruco.ArucoDetector([dictionary(family) for family in families], settings)
    squares, ids, _, kinds = detector.detectMarkersMultiDict(picture)
    found: list[Marker] = []
    for kind, id, square in sorted(zip(np.ravel(kinds), np.ravel(ids), squares, strict=False), key=lambda one: one[0]):
        corners = square.reshape(4, 2).astype(np.float32)
        thickness = cv2.contourArea(corners) / np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).max()
        again = any(cv2.pointPolygonTest(other.corners, corners.mean(axis=0).tolist(), False) > 0 for other in found)
        if not again and thickness >= THINNEST.get(families[int(kind)], 0):
            found.append(Marker(int(id), families[int(kind)], corners))
    return sorted(found, key=lambda marker: (marker.id, marker.family))


class Follower:
    """Finds the markers in the successive frames of one camera."""

    def __init__(self) -> None:
        self._families: set[str] = set()
        self._frames = self._count = 0

    def __call__(self, picture: Array) -> list[Marker]:
        known, self._frames = [family for family in FAMILIES if family in self._families], self._frames + 1
        if self._frames % SEARCH_EVERY == 1:
            found = markers_in(picture, FAMILIES, USUAL)
        elif len(found := markers_in(picture, known or FAMILIES, QUICK)) < self._count:
            found = markers_in(picture, known, USUAL)  # The one that is lost may only be blurred.
        self._families.update(marker.family for marker in found)
        self._count = len(found)
        return found
