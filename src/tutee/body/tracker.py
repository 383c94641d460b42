"""From a plain camera's pictures to the skeleton of one person: the teacher."""

from dataclasses import dataclass

import cv2
import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.body.clothing import clothing, likeness
from tutee.body.detection import LEAST_SCORE, tiles
from tutee.body.figure import ROW, Figure, figure_at
from tutee.body.search import believable, people, unlit
from tutee.body.window import Window
from tutee.errors import NothingSeenError
from tutee.recordings.pictures import resized

PATIENCE = 30
"""Frames for which a lost teacher is waited for before someone else may take their place."""
SAME_CLOTHES, SAME_CLOTHES_ELSEWHERE = 0.6, 0.8
"""The least likeness for the teacher, near where they were and anywhere else."""
NEAR = 0.3
"""Window sides that a person covers in a fraction of a second."""
SETTLED = 0.04
"""Window sides. A window that moves more was off the body, and the landmarks are read again in the new one."""
MEMORY = 0.9
"""How much of the teacher's colours is kept from frame to frame, so that they follow the light but not a passer-by."""
THUMBNAIL, CHANGED = 24, 20
"""Pixels along the side of a picture that is compared with the last, and the levels by which one counts as changed."""
JUMP, CUT = 0.3, 0.6
"""Shares that changed: of the body's box, for the detector to be asked again; of the frame, for another scene."""
NOBODY = "I can't see anyone. Face the camera with your head and shoulders in view."


def figure_in(rgb: Pixels, *, zoom: bool = True) -> Figure:
    """The most prominent person in a lone photo."""
    return Tracker(zoom=zoom).see(rgb)


@dataclass(frozen=True)
class _Teacher:
    figure: Figure
    clothes: Floats

    def match(self, rgb: Pixels, figure: Figure) -> float:
        """Positive if that is the same person, and the larger the surer."""
        apart = self.figure.window.distance(figure.window)
        lead = likeness(self.clothes, clothing(rgb, figure)) - (
            SAME_CLOTHES if apart < NEAR else SAME_CLOTHES_ELSEWHERE
        )
        return lead / (NEAR + apart)

    def among(self, rgb: Pixels, found: list[Figure]) -> Figure | None:
        matches = [self.match(rgb, figure) for figure in found]
        return found[int(np.argmax(matches))] if found and max(matches) > 0 else None


class Tracker:
    """For the successive frames of one camera. Without `zoom` an empty room costs less, and far people are missed."""

    def __init__(self, *, zoom: bool = True) -> None:
        self._zoom = zoom
        self._last: Pixels | None = None
        self._teacher: _Teacher | None = None
        self._missed = 0

    def see(self, rgb: Pixels) -> Figure:
        """The teacher in this frame. Raises `NothingSeenError`, which says why, if they are not in it."""
        try:
            figure = _settled(rgb, self._find(rgb))
        except NothingSeenError:
            self._missed += 1
            if self._missed >= PATIENCE:
                self._teacher = None
            raise
        clothes = clothing(rgb, figure)
        if self._teacher:
            clothes = MEMORY * self._teacher.clothes + (1 - MEMORY) * clothes
        self._teacher, self._missed = _Teacher(figure, clothes), 0
        return figure

    def _find(self, rgb: Pixels) -> Figure:
        if fault := unlit(rgb):
            raise NothingSeenError(fault)
        last, self._last = self._last, rgb.copy()
        if last is None or last.shape != rgb.shape or _changed(last, rgb) > CUT:
            teacher, self._teacher = self._teacher, None
            found = self._everyone(rgb, thorough=last is None or not self._missed)
            return (teacher.among(rgb, found) if teacher else None) or found[0]
        if self._teacher is None:
            return self._everyone(rgb, thorough=False)[0]
        x1, y1, x2, y2 = self._teacher.figure.box
        if not self._missed and _changed(last[y1:y2, x1:x2], rgb[y1:y2, x1:x2]) < JUMP:
            window = self._teacher.figure.window
            if believable(figure := figure_at(rgb, window)) and self._teacher.match(rgb, figure) > 0:
                return figure
        return self._again(rgb, self._teacher)

    def _everyone(self, rgb: Pixels, thorough: bool) -> list[Figure]:
        found = people(rgb)
        for level in self._tiles(rgb, thorough):
            found = found or people(rgb, level)
        if not found:
            raise NothingSeenError(NOBODY)
        return found

    def _again(self, rgb: Pixels, teacher: _Teacher) -> Figure:
        """Looks in the whole frame, then where the teacher was, then in tiles."""
        found = people(rgb)
        x, y, _ = teacher.figure.pixels[ROW["nose"]].tolist()
        there = [Window(x, y, teacher.figure.window.side)]
        figure = teacher.among(rgb, found) or teacher.among(rgb, people(rgb, there, LEAST_SCORE))
        for level in self._tiles(rgb, thorough=not self._missed)[:1]:
            figure = figure or teacher.among(rgb, people(rgb, level))
        if figure is None and found:
            raise NothingSeenError("I can see someone, but not the person I was following.")
        if figure is None:
            raise NothingSeenError(NOBODY)
        return figure

    def _tiles(self, rgb: Pixels, thorough: bool) -> list[list[Window]]:
        """Every tile by zoom, or the one whose turn it is."""
        levels = tiles(*rgb.shape[:2]) if self._zoom else []
        if thorough or not levels:
            return levels
        level = levels[self._missed % len(levels)]
        return [[level[self._missed // len(levels) % len(level)]]]


def _settled(rgb: Pixels, figure: Figure) -> Figure:
    if figure.window.distance(figure.outline[0]) < SETTLED:
        return figure
    return again if believable(again := figure_at(rgb, figure.window)) else figure


def _changed(before: Pixels, after: Pixels) -> float:
    """The share of a picture that looks different."""
    step = max(1, min(before.shape[:2]) // (4 * THUMBNAIL))
    small = (resized(picture[::step, ::step], THUMBNAIL, THUMBNAIL) for picture in (before, after))
    return float((cv2.absdiff(next(small), next(small)).max(axis=2) > CHANGED).mean())
