"""A small depth-buffer renderer of capsules and flat polygons. Lengths are centimetres: x right, y up, z nearer."""

from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from tutee.arrays import Floats, Pixels
from tutee.geometry import unit
from tutee.pretrained.synthetic.textures import SIDE, noise

FAR = -1e3
"""The depth of the background, in pixels."""
RED_SHADOWS = np.array([0.9, 1.02, 1.08])
"""Powers of the shading for red, green and blue. Shadows on skin are redder than its lit parts."""


class Part(IntEnum):
    """What a pixel shows. `HAND` includes a bare arm, and `HEAD` the hair, neck and glasses."""

    ROOM = 0
    HAND = 1
    HEAD = 2
    CLOTHES = 3
    THING = 4


class Material(NamedTuple):
    colour: ArrayLike
    """One RGB colour, or a texture as large as the canvas."""
    part: Part
    blend: float = 0.3
    """Centimetres over which it merges smoothly with what is already drawn."""


class Canvas:
    def __init__(self, background: Floats, scale: float, origin: ArrayLike) -> None:
        """`scale` is the pixels in a centimetre, and `origin` the pixel (x, y) of the point (0, 0, 0)."""
        self.scale, self._origin = scale, np.append(origin, 0)
        self.colours = background.copy()
        self.parts = np.zeros((SIDE, SIDE), np.uint8)
        self._depth = np.full((SIDE, SIDE), FAR, np.float32)

    def project(self, points: ArrayLike) -> Floats:
        return np.asarray(np.multiply(points, (1, -1, 1)) * self.scale + self._origin)

    def capsule(self, start: ArrayLike, end: ArrayLike, radii: tuple[float, float], material: Material) -> None:
        """A rod with round ends, which is a ball if it has no length."""
        ends, (first, last) = self.project(np.array([start, end])), np.multiply(radii, self.scale)
        reach = max(first, last) + 2
        left, top = (ends[:, :2].min(axis=0) - reach).clip(0, SIDE).astype(int)
        right, bottom = (ends[:, :2].max(axis=0) + reach).clip(0, SIDE).astype(int)
        window = np.s_[top:bottom, left:right]
        x, y = np.arange(left, right) - ends[0, 0], np.arange(top, bottom)[:, None] - ends[0, 1]
        across, down, nearer = ends[1] - ends[0]
        along = ((x * across + y * down) / (across**2 + down**2 + 1e-6)).clip(0, 1)
        bulge = (first + (last - first) * along) ** 2 - (x - along * across) ** 2 - (y - along * down) ** 2
        depth = np.where(bulge > 0, ends[0, 2] + along * nearer + np.sqrt(bulge.clip(0)), 10 * FAR)
        self._paint(window, depth, material)

    def polygon(self, corners: Floats, material: Material) -> None:
        """A flat face towards the camera, at the depth of its first corner."""
        points, inside = self.project(corners), np.zeros((SIDE, SIDE), np.uint8)
        cv2.fillPoly(inside, [points[:, :2].astype(np.int32)], (1,))
        self._paint(np.s_[:, :], np.where(inside, points[0, 2], 10 * FAR), material)

    def _paint(self, window: tuple[slice, slice], depth: Floats, material: Material) -> None:
        visible, blend = depth > self._depth[window], material.blend * self.scale
        self.colours[window][visible] = np.broadcast_to(material.colour, self.colours.shape)[window][visible]
        self.parts[window][visible] = material.part
        self._depth[window] = np.logaddexp(self._depth[window] / blend, depth / blend) * blend

    def photograph(self, random: Generator) -> Pixels:
        """Light what was drawn, and add a webcam's colour cast, blur and noise."""
        drawn = (self.parts != Part.ROOM).astype(np.float32)

        def blurred(depth: Floats, pixels: float) -> Floats:
            weight = cv2.GaussianBlur(drawn, (0, 0), pixels) + 1e-6
            return np.asarray(cv2.GaussianBlur(depth * drawn, (0, 0), pixels) / weight)

        folds = (self.parts == Part.CLOTHES) * noise(random, 1.5 * self.scale + 1)[..., 0] * 0.35 * self.scale
        depth = (self._depth * drawn + folds).astype(np.float32)
        down, across = np.gradient(blurred(depth, 0.12 * self.scale + 0.3))
        lamp = unit(np.array([random.normal(0, 0.6), random.normal(-0.4, 0.5), 1]))
        facing = (unit(np.dstack([-across, -down, np.ones_like(depth)])) @ lamp).clip(0)[..., None]
        hollow = (blurred(depth, 0.8 * self.scale) - depth).clip(0)[..., None] / self.scale
        grain = 1 + 0.02 * noise(random, 0.8) + 0.03 * noise(random, self.scale + 1)
        shade = (0.45 + 0.6 * facing) * np.exp(-hollow / 2).clip(0.5) * grain
        lit = np.where(drawn[..., None], self.colours * shade**RED_SHADOWS + 14 * facing**12, self.colours)
        lit *= random.uniform(0.6, 1.1) * random.normal(1, 0.04, 3)
        if random.random() < 0.15:  # Motion blur.
            lit = cv2.blur(lit, random.permutation([1, int(random.integers(4, 12))]).tolist())
        lit = cv2.GaussianBlur(lit, (0, 0), random.choice([0.4, 0.6, 1, 1.8])) + random.normal(0, 2, lit.shape)
        return np.asarray(lit.clip(0, 255), np.uint8)
