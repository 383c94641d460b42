"""A picture as a grid of patches: which are a person, and which groups of them may be a thing that is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy import ndimage

from tutee.arrays import Floats, Ints, Mask, Pixels
from tutee.geometry import unit
from tutee.pretrained.dinov2 import PATCH, tokens
from tutee.pretrained.segmenter import segment
from tutee.pretrained.synthetic.canvas import Part
from tutee.recordings.pictures import resized

PATCHES = 165
"""For a whole frame: 15 x 11 at a webcam's shape. More find small things no better than a second, closer look does."""
ZOOM_PATCHES = 144
NARROWEST = 3
"""Patches across a long thin picture."""
LEAST_ZOOM = 64
"""Pixels along the side of a closer look. A smaller window is only blur."""
MOST_ZOOM = 0.5
"""The largest share of a picture's area that is worth a closer look."""
SURE_PART = 0.5
"""The segmenter's score from which a patch is taken for a hand, a head or clothes."""
SURE_HEAD = 0.62
"""The score of the two best patches from which a head is in view. Hats and flowers stay below it."""
MAYBE_HEAD = 0.4
"""The score from which a patch is not to be stored. A face that is half hidden scores less than a whole one."""
ATTENTION_POWER = 0.2
"""How much the class token's attention, which favours what is held up over what is behind it, adds to salience."""
OUTLINE = 0.5
"""A proposal extends from its peak over the patches that have this share of the peak's salience."""
PROPOSALS = 3
SCORE_WEIGHTS = {"thing": 0.7, "room": -1.0, "clothes": -0.5, "like its rim": -1.0, "log attention": 0.15, "bias": 0.63}
"""Of the evidence that a proposal is a thing being shown. About 3 in 100 frames of empty-handed people score over 0."""
NO_RIM = 0.6
"""The usual likeness to its rim of a thing that nearly fills the picture. It stands in when there is no rim."""

PERSONAL = [Part.HAND, Part.HEAD, Part.CLOTHES]
NEIGHBOURS = np.ones((3, 3), bool)


@dataclass(frozen=True, eq=False)
class Proposal:
    scene: "Scene"
    salience: Floats
    """The map that it is a peak of."""
    patches: Mask
    score: float
    """Above 0 for a thing that is clearly being shown."""
    at_hand: bool
    """Whether it touches a hand."""
    at_person: bool
    """Whether it touches any part of a person."""

    @cached_property
    def box(self) -> Floats:
        """The middle and the size of its box, as two rows of x and y in pixels of the whole picture."""
        return self.scene.box(self.patches)

    @property
    def near_head(self) -> bool:
        """Whether anything beside it may be a part of a face."""
        return bool((self.scene.parts[grown(self.patches), Part.HEAD] > MAYBE_HEAD).any())

    def gap(self, middle: Floats) -> float:
        """Pixels from its box to a point of the whole picture."""
        return float(np.linalg.norm((abs(self.box[0] - middle) - self.box[1] / 2).clip(0)))


class Scene:
    def __init__(self, rgb: Pixels, patches: int = PATCHES, corner: tuple[int, int] = (0, 0)) -> None:
        """`rgb` is the whole picture, or the window of it whose top left `corner` is at that x and y."""
        rows = int(np.clip(round(np.sqrt(patches * rgb.shape[0] / rgb.shape[1])), NARROWEST, patches // NARROWEST))
        self.rgb, self.corner = rgb, corner
        self.tokens = tokens(resized(rgb, round(patches / rows) * PATCH, rows * PATCH))
        self.parts = segment(self.tokens)
        self.features = unit(self.tokens.meaning)
        self._attention = ndimage.gaussian_filter(self.tokens.attention, 0.5)

    @property
    def impersonal(self) -> Floats:
        return impersonal(self.parts)

    @property
    def person(self) -> Mask:
        return np.asarray(self.parts[..., PERSONAL].max(axis=2) > SURE_PART)

    @property
    def hands(self) -> Mask:
        return self.parts[..., Part.HAND] > SURE_PART

    @property
    def has_head(self) -> bool:
        return bool(np.sort(self.parts[..., Part.HEAD], axis=None)[-2:].mean() > SURE_HEAD)

    @property
    def salience(self) -> Floats:
        """How much each patch stands out as a thing, whatever has been taught."""
        return np.asarray(self.parts[..., Part.THING] * self.impersonal * self._attention**ATTENTION_POWER)

    def box(self, patches: Mask) -> Floats:
        """The middle and the size of the patches' box, as two rows of x and y in pixels of the whole picture."""
        step = np.divide(self.rgb.shape[1::-1], patches.shape[::-1])
        corner, size = np.reshape(cv2.boundingRect(patches.view(np.uint8)), (2, 2)) * step
        return np.array([self.corner + corner + size / 2, size])

    def under(self, proposal: Proposal) -> tuple[Ints, Ints]:
        """For each patch of a proposal, which may be from a closer look, the row and column of the patch here."""
        close, places = proposal.scene, np.argwhere(proposal.patches) + 0.5
        pixels = places / proposal.patches.shape * close.rgb.shape[:2] + close.corner[::-1] - self.corner[::-1]
        rows, columns = (pixels / self.rgb.shape[:2] * self.parts.shape[:2]).astype(np.intp).T
        return rows, columns

    def mark_arm(self, joints: Floats) -> None:
        """Take the patches under a line through these pixels of the whole picture for an arm, however they look."""
        rows, columns = self.parts.shape[:2]
        line = (joints - self.corner) / self.rgb.shape[1::-1] * (columns * PATCH, rows * PATCH)
        drawn = np.zeros((rows * PATCH, columns * PATCH), np.uint8)
        cv2.polylines(drawn, [line.astype(np.int32)], False, (1,), PATCH)
        self.parts[drawn.reshape(rows, PATCH, columns, PATCH).mean(axis=(1, 3)) > 0.1] = np.eye(len(Part))[Part.HAND]

    def zoomed(self, middle: Floats, side: float) -> "Scene | None":
        """A closer look at a square of so many pixels. None if it would show no more than this look does."""
        size, half = self.rgb.shape[1::-1], max(side, LEAST_ZOOM) / 2
        (left, top), (right, bottom) = np.clip(middle - self.corner + [[-half], [half]], 0, size).astype(int).tolist()
        if min(right - left, bottom - top) < half or (right - left) * (bottom - top) > MOST_ZOOM * np.prod(size):
            return None
        return Scene(self.rgb[top:bottom, left:right], ZOOM_PATCHES, (self.corner[0] + left, self.corner[1] + top))

    def proposals(self, salience: Floats) -> Iterator[Proposal]:
        """The connected groups of patches round the highest peaks of a salience map."""
        height, free = ndimage.gaussian_filter(salience, 0.7), salience > 0
        for _ in range(PROPOSALS):
            if not free.any():
                return
            peak = np.unravel_index((height * free).argmax(), free.shape)
            groups, _ = ndimage.label((salience > OUTLINE * salience[peak]) & free, NEIGHBOURS)
            patches = groups == groups[peak]
            free &= ~grown(patches)
            yield self._assessed(salience, patches)

    def _assessed(self, salience: Floats, patches: Mask) -> Proposal:
        rim = grown(patches) & ~patches
        best = np.sort((self.parts[..., Part.THING] * self.impersonal)[patches])[-4:]
        rim_cosines = self.features[rim] @ unit(self.features[patches].mean(axis=0))
        evidence = {
            "thing": best.sum() / max(len(best), 3),  # One or two patches are weak evidence.
            "room": self.parts[patches, Part.ROOM].mean(),
            "clothes": self.parts[patches, Part.CLOTHES].mean(),
            "like its rim": rim_cosines.mean() if rim.any() else NO_RIM,
            "log attention": np.log(self._attention[patches].sum() / self._attention.sum()),
            "bias": 1,
        }
        score = sum(SCORE_WEIGHTS[name] * value for name, value in evidence.items())
        # What a thing encloses is a part of it, such as the face on a book's cover.
        whole = ndimage.binary_fill_holes(patches)
        return Proposal(self, salience, whole, float(score), bool(self.hands[rim].any()), bool(self.person[rim].any()))


def impersonal(parts: Floats) -> Floats:
    """For each patch of the segmenter's scores: 1, falling to 0 as it is more like a person than like a thing."""
    return np.asarray(np.interp(parts[..., PERSONAL].max(axis=2) - parts[..., Part.THING], (0, 0.2), (1, 0)))


def grown(patches: Mask) -> Mask:
    """The patches and their eight neighbours."""
    return np.asarray(ndimage.binary_dilation(patches, NEIGHBOURS))
