"""A turned square of a picture: what a model is shown."""

import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tutee.arrays import Floats, Pixels
from tutee.recordings.pictures import resized

BODY_MARGIN = 1.25
"""A window's side over the diameter of the circle that holds the body, as the landmark model was trained."""


@dataclass(frozen=True)
class Window:
    x: float
    y: float
    side: float
    """Pixels, like the centre's `x` and `y`."""
    angle: float = 0.0
    """Radians clockwise."""

    @classmethod
    def round_body(cls, axis: Floats) -> Self:
        """From the middle of the hips and the point above the head."""
        (x, y), (across, down) = axis[0].tolist(), (axis[1] - axis[0]).tolist()
        return cls(x, y, max(2 * BODY_MARGIN * math.hypot(across, down), 1.0), math.atan2(across, -down))

    @property
    def rotation(self) -> Floats:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, -sin], [sin, cos]])

    def placed(self, points: Floats, size: int) -> Floats:
        """Points of a cut that is `size` pixels wide, in pixels of the picture."""
        return np.asarray((points / size - 0.5) @ self.rotation.T * self.side + (self.x, self.y))

    def matrix(self, size: int) -> Floats:
        """`placed` as an affine matrix."""
        return np.column_stack([self.rotation * self.side / size, self.placed(np.zeros(2), size)])

    def cut(self, rgb: Pixels, size: int, border: int = cv2.BORDER_REPLICATE) -> Pixels:
        matrix = self.matrix(size)
        if (step := int(self.side / size / 2) * 2) and min(rgb.shape[:2]) >= step:  # Sampling alone would alias.
            small = resized(rgb, rgb.shape[1] // step, rgb.shape[0] // step)
            matrix[:, 2] += 0.5
            matrix *= np.divide(small.shape[1::-1], rgb.shape[1::-1])[:, None]
            matrix[:, 2] -= 0.5
            rgb = small
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(rgb, matrix, (size, size), flags=flags, borderMode=border))

    def distance(self, other: "Window") -> float:
        """How far apart two windows are in place and in size, in sides."""
        apart = math.hypot(self.x - other.x, self.y - other.y) + abs(self.side - other.side) / 2
        return apart / min(self.side, other.side)
