"""The object in a person's hand, without their face and body, and with little weight on their fingers."""

from typing import NamedTuple

import cv2
import numpy as np

from tutee.arrays import Floats, Mask
from tutee.body.joints import SIDES
from tutee.geometry import unit
from tutee.learning.verdict import Arm
from tutee.objects.cutout import EDGE
from tutee.objects.foreground import border_of, distance_from, outlined
from tutee.objects.holder import Hand, Holder
from tutee.pretrained.dinov2 import PATCH, tokens
from tutee.recordings.pictures import resized

REACH = 0.3
"""Metres from the grip to the edge of what is looked at. A large carton, held by one end, fits."""
GRIP = 0.1
"""Metres: half the side of OCULAR's box round the hand. What is held lies at least partly within it."""
THICKNESS = 0.1
"""Metres: the depth of that box, from the nearest surface at the grip."""
CLEAR = 0.04
"""Metres by which a thing must be in front of the body to be told from it by depth."""
BEFORE_BODY = 0.17
"""Metres from the grip within which the body may be hidden by the thing, and so is no sample of the person."""
GRID = 10
"""Patches along each side: about 6 cm each."""
NOVEL = (0.3, 0.95)
"""Cosine distances from the patches of the room and the person at which a patch starts to count, and counts in full."""
LEAST_AREA = 0.05**2
"""Square metres that are novel and not of the skin's colour. An empty hand has less."""
WIDER = 1.6
"""How many times wider it looks again, for a thing that is large, held by its end, or much nearer than the person."""
FITS, SURE_AREA, GAIN = 0.75, 0.1**2, 7.0
"""It looks again unless the thing stays within this share of the reach and has this many square metres. The wider look
wins if it finds at least that area, and this many times what the first did."""
SKIN_WEIGHT = 0.45
"""For a pixel that may be a finger. Packages have that colour too, so it stays in the mask but not in the cloud."""


class Held(NamedTuple):
    share: Floats
    """How much each pixel of the view belongs to the object."""
    arm: Arm | None


def held(holder: Holder) -> Held | None:
    """The largest thing in a raised or outstretched hand, if there is any."""
    found = [(*_in_hand(holder, hand), hand.arm) for hand in holder.hands()]
    share, area, arm = max(found, key=lambda one: one[1], default=(None, 0.0, None))
    return Held(share, arm) if share is not None and area > LEAST_AREA else None


def _in_hand(holder: Holder, hand: Hand) -> tuple[Floats, float]:
    """The thing's share of each pixel, and its novel area in square metres."""
    fingers, slab = holder.fingers(hand), _by_depth(holder, hand)

    def look(zoom: float) -> tuple[Floats, float]:
        grip = holder.disc(hand.grip, zoom * GRIP)
        share, novel = _by_look(holder, hand, grip, fingers, zoom * REACH) if slab is None else (slab, slab)
        share = _at_grip(np.where(fingers, SKIN_WEIGHT * share, share), grip)
        return share, float(novel[(share > EDGE) & ~fingers].sum()) / holder.metre**2

    share, area = look(1)
    if slab is not None:
        return share, area
    whole = area > LEAST_AREA and not (share[~holder.disc(hand.grip, FITS * REACH)] > EDGE).any()
    if whole and area > SURE_AREA:
        return share, area
    wider, more = look(WIDER)
    return (wider, more) if more > max(GAIN * area, SURE_AREA) else (share, area)


def _by_depth(holder: Holder, hand: Hand) -> Floats | None:
    """The slab of OCULAR's box, continued sideways. None where the sensor has no readings."""
    depth = holder.view.depth
    if depth is None:
        return None
    readings = depth[holder.disc(hand.grip, GRIP / 2)]
    if np.count_nonzero(readings) <= len(readings) / 4:
        return None
    front = float(np.quantile(readings[readings > 0], 0.1))
    body = holder.distance or front
    slab = holder.disc(hand.grip, REACH * max(body / front, 1)) & (depth > 0) & (abs(depth - front) < THICKNESS)
    slab &= ~((holder.head() | holder.torso()) & (depth > body - CLEAR))
    slab &= ~(holder.arm(hand.side) & ((depth > front + CLEAR / 2) | ~holder.disc(hand.grip, BEFORE_BODY)))
    return slab.astype(np.float32)


def _by_look(holder: Holder, hand: Hand, grip: Mask, fingers: Mask, reach: float) -> tuple[Floats, Floats]:
    """What the grip shows and neither the room nor the rest of the person does; and how novel each pixel is."""
    rgb = holder.view.rgb
    (left, top), (right, bottom) = (
        (hand.grip + way * (reach * holder.metre + 1)).clip(0).astype(int) for way in (-1, 1)
    )
    window = np.s_[top:bottom, left:right]

    def cells(mask: Mask) -> Floats:
        return resized(mask[window].astype(np.float32), GRID, GRID).ravel()

    person = holder.torso() & ~holder.disc(hand.grip, BEFORE_BODY)
    person |= (holder.head() | holder.arm(SIDES[0]) | holder.arm(SIDES[1])) & ~grip
    at_grip = cells(grip)
    known = (border_of(GRID, GRID).ravel() | (cells(person) > 0.5)) & (at_grip == 0)
    small = resized(rgb[window], GRID * PATCH, GRID * PATCH)
    share, novel = np.zeros((2, *rgb.shape[:2]), np.float32)
    if not known.any():
        return share, novel
    patches = unit(tokens(small).meaning.reshape(GRID * GRID, -1))
    apart = distance_from(patches, patches[known])
    novelty = np.interp(apart, NOVEL, (0, 1))
    seed = at_grip * (1 - cells(fingers)) ** 2 * novelty
    if seed.any():
        lead = patches @ unit(seed @ patches) - (1 - apart)
        coarse = (lead / max(np.average(lead, weights=seed), 1e-6)).clip(0, 1) * ~known
        fine = resized(coarse.reshape(GRID, GRID).astype(np.float32), *small.shape[:2])
        size = share[window].shape[::-1]
        share[window], novel[window] = resized(outlined(small, fine), *size), resized(novelty.reshape(GRID, -1), *size)
    return share, novel


def _at_grip(share: Floats, grip: Mask) -> Floats:
    """Keeps the connected part that has most of the grip, without the slivers that fingers leave."""
    solid = cv2.morphologyEx((share > EDGE).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, parts = cv2.connectedComponents(solid)
    touching = np.bincount(parts[grip], minlength=2)[1:]
    return np.asarray(share * (parts == 1 + touching.argmax()) * touching.any(), np.float32)
