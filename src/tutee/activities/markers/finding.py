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
USUAL_SIDE = 900
"""Pixels along the longer side of the pictures that those windows suit."""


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


def markers_in(
    picture: Array, families: Iterable[str] = FAMILIES, windows: range = THOROUGH, zoom: int = 0
) -> list[Marker]:
    """In a grey picture, by number. The windows grow with the picture, unless it is a part of one with this `zoom`."""
    families, settings, zoom = list(families), cv2.aruco.DetectorParameters(), zoom or zoom_for(picture)
    settings.minMarkerPerimeterRate = SMALLEST / max(picture.shape)
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = windows[0] * zoom, windows[-1] * zoom
    settings.adaptiveThreshWinSizeStep = windows.step * zoom
    detector = cv2.aruco.ArucoDetector([dictionary(family) for family in families], settings)
    squares, ids, _, kinds = detector.detectMarkersMultiDict(picture)
    found: list[Marker] = []
    for kind, id, square in sorted(zip(np.ravel(kinds), np.ravel(ids), squares, strict=False), key=lambda one: one[0]):
        marker = Marker(int(id), families[int(kind)], square.reshape(4, 2).astype(np.float32))
        if _thick_enough(marker) and not any(
            _covers(other, marker) for other in found if other.family != marker.family
        ):
            found.append(marker)
    return by_number(found)


def zoom_for(picture: Array) -> int:
    return max(round(max(picture.shape) / USUAL_SIDE), 1)


def by_number(markers: Iterable[Marker]) -> list[Marker]:
    return sorted(markers, key=lambda marker: (marker.id, marker.family))


def _thick_enough(marker: Marker) -> bool:
    return marker.family not in THINNEST or min(cv2.minAreaRect(marker.corners)[1]) >= THINNEST[marker.family]


def _covers(marker: Marker, other: Marker) -> bool:
    return cv2.pointPolygonTest(marker.corners, other.corners.mean(axis=0).tolist(), False) > 0
