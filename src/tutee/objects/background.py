"""What a stream has learned of its room and of its user's clothes, so that neither passes for a thing being shown."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from tutee.arrays import Floats, Ints, Mask
from tutee.geometry import unit
from tutee.objects.scene import Proposal, Scene, grown

UNCHANGED = 0.8
"""The cosine between two patches' textures from which they show the same."""
SETTLED = 5
"""Frames in which a patch must have shown the same, untouched, to count as the room."""
WORN_FRAMES = 8
"""Frames whose clothes are remembered."""


class Background:
    """For each frame, call `look` first and `learn` last."""

    def __init__(self) -> None:
        self._now: Floats = np.empty((0, 0, 0), np.float32)
        self._room = self._now
        self._frames: Ints = np.zeros((0, 0), np.intp)
        self._worn: deque[Floats] = deque(maxlen=WORN_FRAMES)

    def look(self, scene: Scene) -> Mask:
        """The patches that show the room as it has been."""
        self._now = unit(scene.tokens.texture)
        if self._now.shape != self._room.shape:
            self._room, self._frames = self._now.copy(), np.zeros(self._now.shape[:2], np.intp)
        return self._unchanged() & (self._frames >= SETTLED)

    def worn(self) -> Mask:
        """The patches that are like what was worn while nothing was shown, such as a print or a badge."""
        worn = np.vstack([np.zeros(self._now.shape[2], np.float32), *self._worn])
        return np.asarray((self._now @ worn.T).max(axis=2) > UNCHANGED)

    def learn(self, scene: Scene, proposals: Sequence[Proposal], *, idle: bool) -> None:
        """`proposals` are the frame's own. It is `idle` if none of them is being shown."""
        held = [one.patches for one in proposals if one.at_hand or (one.score > 0 and self._may_be_shown(one))]
        free = ~grown(np.logical_or.reduce([scene.person, *held]))
        self._frames[free] = ((self._frames + 1) * self._unchanged())[free]
        self._room[free] = self._now[free]
        if idle and scene.has_head and not any(one.at_hand for one in proposals[:1]):
            body = ndimage.binary_fill_holes(ndimage.binary_closing(np.pad(scene.person, 1, "edge")))[1:-1, 1:-1]
            self._worn.append(self._now[body & ~grown(scene.hands)])

    def _unchanged(self) -> Mask:
        return np.asarray(np.vecdot(self._now, self._room) > UNCHANGED)

    def _may_be_shown(self, proposal: Proposal) -> bool:
        """Not so a poster, which stays apart from the person and has never been seen to hide the room."""
        hides_room = bool((self._frames[proposal.patches] >= SETTLED).any())
        return proposal.at_person or hides_room or not proposal.scene.has_head
