"""Every object in a picture without depth: glance at the whole, look closely at what stands out, and split it."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy import ndimage
from scipy.spatial.distance import cdist

from tutee.arrays import Floats, Ints, Mask, Pixels
from tutee.geometry import unit
from tutee.objects.foreground import border_of, distance_from, foreground, outlined
from tutee.objects.regions import SLACK, blobs_of, flooded, inwardness, seeds_of, split, stretched
from tutee.pretrained.dinov2 import PATCH, tokens
from tutee.recordings.pictures import resized

MOST_OBJECTS = 30
GLANCE = 430
"""Patches for the whole picture. Enough to notice a thing a twelfth as wide as the picture."""
CLOSE_LOOK = 620
"""Patches for the part that holds the objects. The two looks take about 200 ms together."""
NARROWEST = 8
"""Patches across a long thin picture, so that it has a middle as well as a border."""
DISTINCT = 0.5
"""Cosine distance from the surroundings, averaged over neighbours, that an object reaches and wood grain does not."""
NEW_COLOUR = 0.2
"""Cosine distance added for a colour that the surroundings lack. To the model, a plain thing is much like a wall."""
OTHER_COLOUR = (150, 30, 30)
"""Steps of 8-bit L, a and b that make a colour wholly another. Lightness counts little, because of shadows."""
OUTLINE = 0.45
"""Where an object ends, from 0 at the surroundings' own distance to 1 at that of the most distinct patches."""
MARGIN = 1.5
"""Patches of the glance kept round the objects, so that the close look has surroundings to compare with."""
CLEARANCE = 3.0
"""Patches from an object within which the border may show that object rather than its surroundings."""
FAMILIAR = 0.2
"""Cosine distance below which a patch is surroundings too, so the table is not forgotten with its bit of border."""
ROUNDS = 2
"""Comparisons after the first. Each uncovers more of an object at the border."""
HALO = 2.0
"""Patches. The table round an object can stand out with it this far, so there only the object's colours are sure."""
OWN_COLOUR = 0.5
"""Level of the outlined map, from 0 to 1, above which a colour belongs to the objects rather than round them."""
SPECK = 0.05
"""Share of the first object's prominence below which a find is a shadow or a scrap of the room."""
DEAREST_CUT = 0.022
"""Cost of a normalised cut. Parting a label from its carton usually costs more, and parting two cartons less."""
BUSY = 0.07
"""Cosine distance among the border's own patches. A room or a shop is above it, and a table or a wall below."""
CLEAR = 0.7
"""Cosine distance. Things on a surface are further from the border; a thing held up among its like is nearer."""
CLOSE_UP = 0.12
"""Mean of the foreground map. A thing held up to the camera gives more, and things across a table less."""
CENTRAL = 0.25
"""Cosine distance added where the foreground map is 1. It favours the thing shown over those behind it."""
SHOWN = 0.5
"""Cosine distance, with that addition, that the thing reaches and the hand seldom does."""
LEAST_SHOWN = 0.25
"""Share of the picture taken even below that, since a thing that fills the frame is its own border."""
DEAREST_CLOSE_UP_CUT = 0.001
"""Cost of a normalised cut. A close-up shows every face and label of one thing, so only a plain break counts."""


class _Look(NamedTuple):
    picture: Pixels
    """As the model saw it."""
    patches: Floats
    """(rows, columns, 384) unit vectors."""
    distance: Floats
    """(rows, columns): each patch's cosine distance from the surroundings, plus what its colour adds."""
    variety: float
    """That distance for a typical patch of the surroundings themselves."""
    found: Mask
    """(rows, columns): the patches that stand out."""


def several(rgb: Pixels) -> list[Mask]:
    """One mask, as large as the picture, for each object in it. The largest and most distinct come first."""
    glance = _look(rgb, GLANCE)
    labels = np.zeros(rgb.shape[:2], np.uint8)
    if (shown := _close_up(glance)) is not None:
        labels[:] = stretched(_objects(glance, shown, DEAREST_CLOSE_UP_CUT), rgb)
    elif glance.found.any():
        window = _window(glance.found | _settled(glance).found, rgb)
        close = _settled(_look(rgb[window], CLOSE_LOOK))
        labels[window] = stretched(_objects(close, _pixels_of(close), DEAREST_CUT), rgb[window])
    return [mask for label in range(labels.max()) if (mask := labels == label + 1).any()]


def _look(rgb: Pixels, count: int) -> _Look:
    """See the picture in about `count` patches."""
    rows = int(np.clip(round(np.sqrt(count * rgb.shape[0] / rgb.shape[1])), NARROWEST, count // NARROWEST))
    picture = resized(rgb, round(count / rows) * PATCH, rows * PATCH)
    patches = unit(tokens(picture).meaning)
    return _compared(picture, patches, border_of(*patches.shape[:2]))


def _compared(picture: Pixels, patches: Floats, surroundings: Mask) -> _Look:
    distance = distance_from(patches.reshape(surroundings.size, -1), patches[surroundings]).reshape(surroundings.shape)
    distance += NEW_COLOUR * _novelty(picture, surroundings)
    variety, smooth = float(np.median(distance[surroundings])), ndimage.median_filter(distance, 3)
    above = ndimage.binary_opening(distance > variety + OUTLINE * (smooth.max() - variety), np.ones((2, 2)))
    found = ndimage.binary_propagation(above & (smooth > DISTINCT), mask=above)
    return _Look(picture, patches, distance, variety, found)


def _novelty(picture: Pixels, surroundings: Mask) -> Floats:
    """For each patch: 0 if the surroundings have its colour, rising to 1 if they have nothing like it."""
    colours = cv2.cvtColor(resized(picture, *surroundings.shape[::-1]), cv2.COLOR_RGB2LAB) / np.array(OTHER_COLOUR)
    nearest = cdist(colours.reshape(-1, 3), colours[surroundings]).min(axis=1)
    return np.asarray(nearest.clip(0, 1).reshape(surroundings.shape))


def _settled(look: _Look) -> _Look:
    """An object at the border passes for surroundings. Compare again, without the border near what was found."""
    border = border_of(*look.found.shape)
    inner = ndimage.distance_transform_edt(~border) >= CLEARANCE
    for _ in range(ROUNDS):
        if not look.found.any():
            break
        away = ndimage.distance_transform_edt(~look.found)
        clear = away >= min(CLEARANCE, np.median(away[border]))
        look = _compared(look.picture, look.patches, clear & (border | (inner & (look.distance < FAMILIAR))))
    return look


def _close_up(glance: _Look) -> Mask | None:
    """The pixels of a thing held up before a busy room, which resembles the border too much to stand out whole."""
    if glance.variety < BUSY or (glance.found.any() and np.median(glance.distance[glance.found]) > CLEAR):
        return None
    share = foreground(glance.picture)
    if share is None or share.mean() < CLOSE_UP:
        return None
    score = ndimage.median_filter(glance.distance, 3) + CENTRAL * resized(share, *glance.found.shape[::-1])
    blobs = blobs_of(score > min(SHOWN, np.quantile(score, 1 - LEAST_SHOWN)))
    if not blobs:
        return None
    largest = ndimage.binary_fill_holes(max(blobs, key=np.count_nonzero))
    return flooded(glance.picture, seeds_of(glance.picture, [largest])) > 0


def _window(found: Mask, rgb: Pixels) -> tuple[slice, slice]:
    places, step = np.argwhere(found), np.divide(rgb.shape[:2], found.shape)
    top, left = np.maximum((places.min(axis=0) - MARGIN) * step, 0).astype(int)
    bottom, right = np.ceil((places.max(axis=0) + 1 + MARGIN) * step).astype(int)
    return slice(top, bottom), slice(left, right)


def _pixels_of(look: _Look) -> Mask:
    """What stands out, with its outline moved from the edges of patches to the edges in the picture."""
    seeds, inside = seeds_of(look.picture, [look.found]), stretched(look.found, look.picture) > 0
    if inside.any():
        own = outlined(look.picture, inside.astype(np.float32)) > OWN_COLOUR
        seeds[inside & ~own & (inwardness(inside) < HALO)] = 0
        seeds[inwardness(own) > SLACK] = 2
    return flooded(look.picture, seeds) > 0


def _objects(look: _Look, things: Mask, dearest: float) -> Ints:
    """Share out the pixels `things` among objects, numbered from 1 by prominence."""
    covered = resized(things.astype(np.float32), *look.found.shape[::-1]) > 0.5
    parts = [part for blob in blobs_of(covered) for part in split(look.patches, blob, dearest)]
    prominence = np.array([(look.distance[part] ** 2).sum() for part in parts])
    kept = [parts[i] for i in np.argsort(-prominence)[:MOST_OBJECTS] if prominence[i] >= SPECK * prominence.max()]
    return flooded(look.picture, np.where(things, seeds_of(look.picture, kept), 1))
