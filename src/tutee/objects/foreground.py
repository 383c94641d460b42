"""Where the object is in a picture without depth: what the middle shows and the border does not."""

import cv2
import numpy as np

from tutee.arrays import Floats, Mask, Pixels
from tutee.geometry import unit
from tutee.pretrained.dinov2 import PATCH, tokens
from tutee.recordings.pictures import resized

GRID = 8
"""Patches along each side. Eight tell a carton from the hand that holds it; more only cost time."""
CENTRE_SPREAD = 0.2
"""Standard deviation, as a share of the picture, of where people put what they show."""
STANDS_OUT = 0.3
"""Cosine distance from the border's patches. Bare walls and tables stay below it."""
COLOUR_RAMP = (0.2, 0.55)
"""How much of a colour must lie in the object for it to count at all, and in full."""
SMOOTH = 14
"""Grey levels between neighbouring pixels. Shadows and wood grain stay below it, and outlines do not."""
LEAST_BACKDROP = 0.1
"""Share of the picture that a plain surface must cover to be a table or a wall."""
LEAST_LEFT = 0.1
"""If less than this share is left, the surface ran into an object of its own colour, and nothing is taken back."""


def foreground(rgb: Pixels) -> Floats | None:
    """A small map, from 0 to 1, of how much each part belongs to the object. None if nothing stands out."""
    small = resized(rgb, GRID * PATCH, GRID * PATCH)
    patches = unit(tokens(small).meaning.reshape(GRID * GRID, -1))
    border = border_of(GRID, GRID).ravel()
    apart = distance_from(patches, patches[border])
    if np.sort(apart)[-2] < STANDS_OUT:
        return None
    seed = centrality(GRID, GRID).ravel() * apart
    centred = unit(patches - patches.mean(axis=0))
    # An arm reaches in over the border, so the hand falls on the border's side of this axis.
    score = centred @ (np.average(centred, axis=0, weights=seed) - centred[border].mean(axis=0))
    coarse = np.clip(score / max(np.sort(score)[-3], 1e-6), 0, 1).reshape(GRID, GRID).astype(np.float32)
    return outlined(small, resized(coarse, *small.shape[:2]))


def centrality(rows: int, columns: int) -> Floats:
    """For each patch: 1 in the middle of the picture, falling towards its border."""
    y, x = (np.indices((rows, columns)) + 0.5) / np.reshape((rows, columns), (2, 1, 1)) - 0.5
    return np.asarray(np.exp(-(x**2 + y**2) / (2 * CENTRE_SPREAD**2)))


def border_of(rows: int, columns: int) -> Mask:
    border = np.ones((rows, columns), bool)
    border[1:-1, 1:-1] = False
    return border


def distance_from(patches: Floats, background: Floats) -> Floats:
    """Each patch's cosine distance to its four nearest background patches."""
    distance: Floats = 1 - np.sort(patches @ background.T, axis=1)[:, -4:].mean(axis=1)
    return distance


def outlined(rgb: Pixels, share: Floats) -> Floats:
    """Patches are coarse and spill over the outline. Take back the room's colours and its plain surfaces."""
    refined = share * _own_colours(rgb, share)
    trimmed = refined * ~backdrop(rgb, share)
    if trimmed.sum() > LEAST_LEFT * refined.sum():
        refined = trimmed
    return np.asarray(refined / refined.max() if refined.any() else share, np.float32)


def _own_colours(rgb: Pixels, share: Floats) -> Floats:
    """0 for a colour that is far commoner outside the object than in it, rising to 1 for one commoner in it."""
    bins = (rgb // 20).reshape(-1, 3).astype(np.intp) @ np.array([169, 13, 1])
    inside, outside = (np.bincount(bins, w.ravel() / (w.sum() + 1e-6)) for w in (share**2, (1 - share) ** 4))
    odds = (inside / (inside + outside + 1e-9))[bins].reshape(share.shape)
    return np.asarray(np.interp(cv2.GaussianBlur(odds, (0, 0), 1.5), COLOUR_RAMP, (0, 1)))


def backdrop(rgb: Pixels, share: Floats) -> Mask:
    """Large smooth surfaces that lie mostly outside the object, such as the table under it."""
    steps = cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    count, surfaces = cv2.connectedComponents((steps < SMOOTH).view(np.uint8), connectivity=4)
    areas = np.bincount(surfaces.ravel(), minlength=count)
    plain = (areas > LEAST_BACKDROP * share.size) & (np.bincount(surfaces.ravel(), share.ravel()) < 0.35 * areas)
    plain[0] = False
    return cv2.dilate(plain[surfaces].view(np.uint8), np.ones((3, 3), np.uint8)) > 0
