"""From the markers in successive frames to the tracks of named objects."""

import math
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from tutee.activities.log import Log
from tutee.activities.markers.book import checked
from tutee.activities.markers.camera import Camera
from tutee.activities.markers.finding import Marker, frames_in, grey, name_of
from tutee.activities.markers.following import Follower
from tutee.activities.motion import length
from tutee.activities.tracks import LONGEST, Tracks
from tutee.arrays import Floats
from tutee.errors import BadInputError, NothingSeenError, UnreadableError

NO_MARKERS = "I can't see any markers."
TABLE = "table"
"""A marker of this name lies flat on the table, and says which way is up."""
OBJECT_WIDTH = 1.5
"""An object is taken to be this many times as wide as its marker."""
GHOST, GHOST_SHARE = 5, 0.3
"""An unnamed marker is a pattern that passed for one, unless it is seen in so many frames, and in this share of those
from its first to its last."""
UNMOVED = 1.0
"""Pixels. While three corners stay within this, a marker has not moved: a finger is over the fourth."""
VIDEO_RATE = 32.0
"""The most frames a second that are searched."""


class Trail(Log):
    """Its keys are markers, so one that is named late has its whole track. With metres, the rows are in the camera's
    axes, and their last two numbers are the right and down parts of the direction in which the marker faces."""

    def __init__(self, camera: Camera | None) -> None:
        super().__init__()
        self.camera = camera
        self._latest: dict[str, tuple[Floats, Sequence[float]]] = {}

    def see(self, markers: Sequence[Marker], time: float) -> None:
        rows = {}
        for key, same in groupby(markers, lambda marker: marker.key):
            shifts, marker = min(((self._shifts(one), one) for one in same), key=lambda pair: pair[0])
            if shifts[2] > UNMOVED:  # Of two with one number, that is the one nearer to where it was.
                self._latest[key] = marker.corners, self._row(marker)
            rows[key] = self._latest[key][1]
        self.add(rows, time)

    def _shifts(self, marker: Marker) -> list[float]:
        """Of its corners since it last moved, the least first."""
        if marker.key not in self._latest:
            return [math.inf] * 4
        return sorted(map(math.dist, marker.corners.tolist(), self._latest[marker.key][0].tolist()))

    def _row(self, marker: Marker) -> Sequence[float]:
        if self.camera:
            return (*marker.position, *marker.facing[:2]) if marker.position and marker.facing else (np.nan,) * 5
        a, b, c, d = marker.corners.astype(float)
        side = OBJECT_WIDTH * float(np.linalg.norm([b - a + c - d, d - a + c - b], 2)) / 2  # The same at any tilt.
        return *(a + b + c + d) / 4, np.nan, side, side

    def unnamed(self, names: Mapping[str, str]) -> list[str]:
        times, found = np.array(self.times), []
        for key in self.keys():
            if name_of(key, names) is None and len(own := self.rows(key)[:, 0]) >= min(GHOST, len(times)):
                found += [key] * bool(len(own) >= GHOST_SHARE * ((times >= own[0]) & (times <= own[-1])).sum())
        return found

    def named(self, names: Mapping[str, str]) -> Tracks:
        rows = {key: self.rows(key) for key in self.keys() if name_of(key, names)}
        if self.camera and rows:
            flat = [own for key, own in rows.items() if (name_of(key, names) or "").casefold() == TABLE]
            axes, size = _table_axes(list(rows.values()), flat), OBJECT_WIDTH * self.camera.marker_size
            for own in rows.values():
                own[:, 1:4], own[:, 4:] = own[:, 1:4] @ axes.T, size
        faces = defaultdict(list)
        for key, own in rows.items():
            faces[name_of(key, names) or ""].append(own)
        return self.tracks({name: _joined(own) for name, own in faces.items() if name.casefold() != TABLE})


def unnamed_message(keys: Sequence[str]) -> str:
    numbers = sorted({int(key.rpartition(":")[2]) for key in keys})
    shown = ", ".join(map(str, numbers[:8])) + ", ..." * (len(numbers) > 8)
    subject = f"Marker {shown} has" if len(numbers) == 1 else f"Markers {shown} have"
    return f"{subject} no name. Name {'it' if len(numbers) == 1 else 'each'}: tutee markers name {numbers[0]} cup"


def tracks_in_video(path: str | os.PathLike[str], names: Mapping[Any, str], camera: Camera | None) -> Tracks:
    names, trail, follow = checked(names), Trail(camera), Follower()
    try:
        for time, frame in frames_in(path, VIDEO_RATE):
            markers = follow(grey(frame))
            trail.see(camera.located(markers, frame.shape) if camera else markers, time)
            if time - trail.times[0] > LONGEST:
                raise BadInputError(f"it lasts more than {LONGEST:.0f} seconds")
        if unnamed := trail.unnamed(names):
            raise NothingSeenError(f"{path}: {unnamed_message(unnamed)}")
        if not (tracks := trail.named(names)).rows:
            raise NothingSeenError(f"{path}: {NO_MARKERS}")
    except (NothingSeenError, UnreadableError):
        raise
    except BadInputError as error:
        raise UnreadableError(f"{path}: {error}") from error
    return tracks


def _joined(faces: list[Floats]) -> Floats:
    """One object's markers: the one that is seen most, and the others where it is not, moved to where it would be."""
    main, *others = sorted(faces, key=len, reverse=True)
    for own in others:
        _, here, there = np.intersect1d(main[:, 0], own[:, 0], return_indices=True)
        offset = np.median(main[here] - own[there], axis=0) if len(here) else 0
        main = np.concatenate([main, np.delete(own, there, axis=0) + offset])
    return main


def _table_axes(every: Sequence[Floats], flat: Sequence[Floats]) -> Floats:
    """Across, away and up, in the camera's axes. Without a marker on the table, the markers either lie on top of their
    objects or stand on their sides: whichever puts the objects more nearly at one height, as they start."""
    starts = np.array([np.median(own[:15, 1:], axis=0) for own in flat or every])
    right, down = np.median(starts[:, 3:], axis=0)
    up = np.array([right, down, -np.sqrt(max(1 - right**2 - down**2, 0))])
    upright = np.array([0, -1, 0]) + up * up[1]
    if not flat and length(upright) > 0.5 and np.std(starts[:, :3] @ upright) < np.std(starts[:, :3] @ up) / 2:
        up = upright
    up /= length(up)
    across = np.array([1, 0, 0]) - up * up[0]
    across /= length(across)
    return np.array([across, np.cross(up, across), up])
