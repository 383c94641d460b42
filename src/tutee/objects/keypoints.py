"""Local features: SIFT with the colours round each point, which is what tells look-alike packages apart."""

import cv2
import numpy as np

from tutee.arrays import Array, Floats
from tutee.geometry import unit
from tutee.objects.cutout import Cutout
from tutee.recordings.pictures import resized, scaled

SIDE = 192
"""Every cutout is brought to the area of a square of this many pixels."""
MOST = 256
"""Points kept of one cutout."""
CONTRAST = 0.02
"""Half of SIFT's usual threshold, so that pale print gives points too."""
LEAST_SHARE = 0.12
"""Points where the object's share is lower belong to the room."""
GRADIENT_TERMS = 44
"""With 18 numbers of colour and 2 of direction, a descriptor has 64."""
COLOUR_WEIGHT, UPRIGHT_WEIGHT = 0.55, 0.1
"""Against gradients of unit length. The direction counts little, so that a turned object still matches."""
STEPS = 100
"""Descriptors are stored as int8, in this many steps to a unit."""


def _smooth_basis() -> Floats:
    """The lowest frequencies of SIFT's 4 x 4 x 8 histogram. They hold most of it, and need no training data."""
    across = unit(np.cos(np.pi * np.arange(4)[:, None] * (np.arange(4) + 0.5) / 4))
    harmonic, phase = np.array([0, 1, 1, 2, 2, 3, 3]), np.array([0, 0, 1, 0, 1, 0, 1])
    around = unit(np.cos(np.outer(harmonic, np.arange(8)) * np.pi / 4 - phase[:, None] * np.pi / 2))
    frequency = np.add.outer(np.add.outer(np.arange(4) ** 2, np.arange(4) ** 2), harmonic**2).ravel()
    lowest = np.argsort(frequency, kind="stable")[1 : GRADIENT_TERMS + 1]
    return np.kron(np.kron(across, across), around)[lowest].T.astype(np.float32)


_BASIS = _smooth_basis()
_SAMPLES = 1.5 * np.array([complex(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])
"""Where colour is read, in a point's own size and direction."""
_OPPONENT = np.array([[1, 0.5], [-1, 0.5], [0, -1]], np.float32)


def keypoints(cutout: Cutout, white: Floats) -> tuple[Array, Floats]:
    """Descriptors (n, 64) as int8, and how much each point belongs to the object."""
    rgb = scaled(cutout.rgb, min(SIDE / np.sqrt(cutout.share.size), 3))
    share = resized(cutout.share, rgb.shape[1], rgb.shape[0])
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    sift = cv2.SIFT.create(contrastThreshold=CONTRAST)
    found, gradients = sift.detectAndCompute(grey, (share > LEAST_SHARE).view(np.uint8))
    if not found:
        return np.empty((0, GRADIENT_TERMS + 20), np.int8), np.empty(0, np.float32)
    x, y, size, angle, response = np.array([(*p.pt, p.size, p.angle, p.response) for p in found]).T
    weight = share[y.astype(int), x.astype(int)]
    keep = np.argsort(-weight * np.sqrt(response * size), kind="stable")[:MOST]
    direction = np.exp(1j * np.radians(angle[keep]))[:, None]
    at = ((x + 1j * y)[keep, None] + size[keep, None] * direction * _SAMPLES).astype(np.complex64)
    blurred = cv2.GaussianBlur(rgb, (0, 0), 1.2)
    colours = cv2.remap(blurred, at.real.copy(), at.imag.copy(), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    descriptors = np.hstack(
        [
            unit(np.sqrt(gradients[keep])) @ _BASIS,
            COLOUR_WEIGHT * (np.log(colours / white + 0.12) @ _OPPONENT).reshape(len(keep), -1),
            UPRIGHT_WEIGHT * direction.view(np.float64),
        ]
    )
    return np.rint(descriptors * STEPS).clip(-127, 127).astype(np.int8), weight[keep]
