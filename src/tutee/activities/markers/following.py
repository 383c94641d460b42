"""The markers in the successive frames of one camera. Only the part of a frame that has changed is searched."""

from dataclasses import replace

import cv2
import numpy as np

from tutee.activities.markers.finding import FAMILIES, QUICK, USUAL, Marker, by_number, markers_in, zoom_for
from tutee.arrays import Array

SEARCH_EVERY = 15
"""Frames from one search of everything to the next. In between, it looks for the families that it has seen."""
BLOCK, CHANGED = 4, 12
"""Pixels along the blocks that are compared, and the grey levels by which one differs when something has moved."""
MARGIN = 12
"""Pixels of white edge that a marker needs round it in the part that is searched."""


class Follower:
    def __init__(self) -> None:
        self._families: set[str] = set()
        self._markers: list[Marker] = []
        self._searched, self._frames = np.zeros((0, 0), np.uint8), 0
        """The blocks, each as it was when it was last searched."""

    def __call__(self, picture: Array) -> list[Marker]:
        blocks: Array = cv2.resize(picture, None, fx=1 / BLOCK, fy=1 / BLOCK, interpolation=cv2.INTER_AREA)
        if self._frames % SEARCH_EVERY == 0 or blocks.shape != self._searched.shape:
            self._markers, self._searched = markers_in(picture, FAMILIES, USUAL), blocks
        elif (box := cv2.boundingRect(cv2.compare(cv2.absdiff(blocks, self._searched), CHANGED, cv2.CMP_GT)))[2]:  # type: ignore[call-overload]
            x, y, width, height = box
            self._searched[y : y + height, x : x + width] = blocks[y : y + height, x : x + width]
            self._markers = self._again(picture, BLOCK * np.array([x, y]), BLOCK * np.array([x + width, y + height]))
        self._families.update(marker.family for marker in self._markers)
        self._frames += 1
        return self._markers

    def _again(self, picture: Array, low: Array, high: Array) -> list[Marker]:
        """Those that touch this box are looked for afresh, as far round it as the largest marker reaches."""
        corners = np.array([marker.corners for marker in self._markers]).reshape(-1, 4, 2)
        reach = MARGIN + (np.ptp(corners, axis=1).max() if len(corners) else max(picture.shape))
        (left, top), (right, bottom) = (low - reach).clip(0).astype(int), (high + reach).astype(int)

        def touches(marker: Marker) -> bool:
            x, y, width, height = cv2.boundingRect(marker.corners)
            return bool(x <= high[0] and y <= high[1] and x + width >= low[0] and y + height >= low[1])

        kept = [marker for marker in self._markers if not touches(marker)]
        families, shift = [family for family in FAMILIES if family in self._families], np.array([left, top], np.float32)
        for windows in (QUICK, USUAL):  # One that is lost may only be blurred.
            part = markers_in(picture[top:bottom, left:right], families or FAMILIES, windows, zoom_for(picture))
            found = list(filter(touches, (replace(marker, corners=marker.corners + shift) for marker in part)))
            if len(kept) + len(found) >= len(self._markers):
                break
        return by_number([*kept, *found])
