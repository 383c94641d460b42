"""The one thing that a picture is meant to show, without the person who shows it or the room behind."""

from functools import partial
from typing import Protocol

import cv2
import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.errors import NothingSeenError
from tutee.learning.parallel import beside
from tutee.objects import depth
from tutee.objects.background import Background
from tutee.objects.cutout import EDGE, Cutout
from tutee.objects.holder import Holder
from tutee.objects.outline import outline
from tutee.objects.scene import Proposal
from tutee.objects.search import FAINT, Search, search
from tutee.objects.view import View
from tutee.recordings.pictures import resized

THICKNESS = 0.15
"""Metres before and behind a held thing's middle. Readings beyond that are of the person or the room."""
THUMBNAIL, MOVED = (16, 12), 30
"""The cells of a frame, and the grey levels by which one changes when an edge in it moves by a third of a patch."""
REUSES = 3
"""Frames in a row that may use an earlier frame's search, if nothing has moved since."""

EMPTY_HANDED = "I can see you, but no object in your hand. Hold it closer to the camera."
EMPTY = "I can't see an object. Hold it closer to the camera."


class Known(Protocol):
    """What has been taught."""

    def prototypes(self) -> Floats | None:
        """For each label, a unit vector that its patches resemble. None if there are none."""

    def names(self, cutout: Cutout) -> bool:
        """Whether this would be given a name."""


class Locator:
    """For one photo, or for the successive frames of a `live` camera, which often show nothing."""

    def __init__(self, known: Known | None = None, *, live: bool = False) -> None:
        self._known, self._live = known, live
        self._background, self._holder = Background(), Holder(thorough=not live)
        self._latest: tuple[Search, Pixels] | None = None
        self._reuses = 0

    def shown(self, view: View, span: float = 1.0) -> Cutout:
        """Raises `NothingSeenError` if there is no such thing. A photo with nobody in it is at worst taken whole."""
        if view.mask is not None:
            if not view.mask.any():
                raise NothingSeenError("The mask is empty.")
            return Cutout.of(view, view.mask.astype(np.float32), span)
        by_depth = None
        if view.depth is not None:
            by_depth = beside(partial(depth.shown, view.rgb, view.depth), view.intrinsics)
        found = self._search(view.rgb)
        someone = found.has_person or bool(found.scene.hands.any())
        if by_depth and (mask := by_depth.result()) is not None and not someone:
            return Cutout.of(view, mask.astype(np.float32), span)
        least = 0 if self._live or found.has_person else FAINT  # A photo is taken in order to show something.
        if found.best and found.best.score > least:
            return self._cut(view, span, found.best, found.has_person)
        if cutout := self._taught(view, span, found):
            return cutout
        if someone or self._live:
            raise NothingSeenError(EMPTY_HANDED if someone else EMPTY)
        return Cutout.of(view, np.ones(view.rgb.shape[:2], np.float32), span)

    def _search(self, rgb: Pixels) -> Search:
        thumbnail = resized(rgb, *THUMBNAIL)
        if self._latest and self._reuses:
            found, before = self._latest
            if found.scene.rgb.shape == rgb.shape and cv2.absdiff(before, thumbnail).max() < MOVED:
                self._reuses -= 1
                return found
        self._latest, self._reuses = (search(rgb, self._background, self._holder), thumbnail), REUSES
        return self._latest[0]

    def _taught(self, view: View, span: float, found: Search) -> Cutout | None:
        """A taught thing that does not stand out. It counts only if it is then recognised."""
        if self._known and (prototypes := self._known.prototypes()) is not None:
            likest = found.most_like(prototypes)
            if likest and self._known.names(cutout := self._cut(view, span, likest, found.has_person)):
                return cutout
        return None

    def _cut(self, view: View, span: float, proposal: Proposal, has_person: bool) -> Cutout:
        share = outline(proposal, view.rgb)
        if view.depth is not None and (readings := view.depth[(share > EDGE) & (view.depth > 0)]).size:
            middle = np.quantile(readings, 0.4, method="nearest")
            share[(view.depth > 0) & (abs(view.depth - middle) > THICKNESS)] = 0
        cutout = Cutout.of(view, share, span, self._holder.arm(view.rgb, proposal) if has_person else None)
        return cutout.alone() if has_person or proposal.near_head else cutout
