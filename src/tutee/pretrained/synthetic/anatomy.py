"""A hand and a head, built from capsules at an adult's size."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from tutee.arrays import Floats
from tutee.pretrained.synthetic import textures
from tutee.pretrained.synthetic.canvas import Canvas, Material, Part

KNUCKLES = ((-2.6, 8.8), (-0.6, 9.2), (1.3, 8.8), (3.0, 7.9))
"""From the wrist, with the fingers up and the palm towards the camera."""
FINGER_BONES = ((4.0, 2.4, 1.9), (4.4, 2.7, 2.0), (4.1, 2.6, 2.0), (3.2, 1.9, 1.8))
THUMB_BONES = ((4.0, 2.0, 1.3), (3.2, 1.25, 1.1), (2.4, 1.1, 0.9))
"""The length and the two radii of each."""
GLASSES = ((0.8, 2.2, 8), (5.6, 2.2, 7.2), (5.4, -0.6, 7.2), (1.4, -0.6, 8), (0.8, 2.2, 8), (0, 1.8, 8.2))


def draw_hand(canvas: Canvas, random: Generator, elbow: Floats, wrist: Floats, skin: Floats, *, grips: bool) -> Floats:
    """A hand of either side that grips, makes a fist or makes a sign. Returns the point that it closes round."""
    across, up, _ = wrist - elbow
    angles = random.uniform(-np.pi, np.pi), random.normal(0, 0.35), random.normal(np.arctan2(-across, up), 0.25)
    axes = Rotation.from_euler("yxz", angles).as_matrix() * (random.choice([-1, 1]), 1, 1)

    def bone(start: ArrayLike, end: ArrayLike, radii: tuple[float, float], colour: Floats, blend: float) -> None:
        canvas.capsule(wrist + axes @ start, wrist + axes @ end, radii, Material(colour, Part.HAND, blend))

    fist, spread = not grips and random.random() < 0.35, random.uniform(0.02, 0.12)
    for (x, y), lengths in zip(KNUCKLES, FINGER_BONES, strict=True):
        joint = np.array([x, y, 0])
        bone((0.55 * x, 1, 0), joint, (1.8, 1.25), skin, 0.7)
        curl = random.uniform(*((0.3, 0.9) if grips else (1.1, 1.5) if fist or random.random() < 0.3 else (0, 0.45)))
        for number, length in enumerate(lengths, 1):
            cos, sin = np.cos(number * curl), np.sin(number * curl)
            start, joint = joint, joint + length * np.array([np.sin(x * spread) * cos, cos, sin])
            bone(start, joint, (1.15 - number / 10, 1.05 - number / 10), skin, 0.15)
        nail = joint + 0.3 * np.array([0, sin, -cos])
        bone(nail, nail, (0.62, 0.62), 0.7 * skin + (70, 55, 55), 0.02)
    joint, angle = np.array([-1.5, 1.5, 0.5]), random.uniform(0.5, 1.1)
    curl = 0.7 if fist else random.uniform(-0.1, 0.4)
    for length, first, last in THUMB_BONES:
        start, joint = joint, joint + length * np.array([-np.sin(angle), np.cos(angle), 0.8 * curl])
        bone(start, joint, (first, last), skin, 0.3)
        angle -= curl
    return np.asarray(wrist + axes @ (0, 10, 3.5))


def draw_head(canvas: Canvas, random: Generator, skin: Floats) -> None:
    """A head at the origin, mostly facing the camera, with any hair and perhaps a beard or glasses."""
    turn = random.normal(0, 0.45) if random.random() < 0.85 else random.uniform(-np.pi, np.pi)
    axes = Rotation.from_euler("yxz", (turn, random.normal(0, 0.15), random.normal(0, 0.12))).as_matrix()

    def feature(start: ArrayLike, end: ArrayLike, radii: tuple[float, float], colour: ArrayLike, blend: float) -> None:
        """Draw it, and its mirror image if it is off the middle."""
        ends = np.array([start, end])
        for side in (1, -1) if ends[:, 0].any() else (1,):
            first, last = ends * (side, 1, 1) @ axes.T
            canvas.capsule(first, last, radii, Material(colour, Part.HEAD, blend))

    hair, smile = textures.hair(random), random.uniform(0, 0.7)
    chin = skin if random.random() < 0.75 else 0.6 * hair + 0.3 * skin
    canvas.capsule((0, -6, -2), (0, -17, -1), (4.8, 5.4), Material(0.9 * skin, Part.HEAD))  # Neck.
    feature((0, 3, 0), (0, -3, 1), (7.4, 6.5), skin, 0.5)  # Skull.
    feature((0, -3, 1), (0, -7.3, 4), (6.3, 3), chin, 0.5)
    feature((0, 1, 7), (0, -2.6, 8.2), (0.6, 1.2), skin, 0.3)  # Nose.
    feature((1.1, -3, 7.4), (1.1, -3, 7.4), (0.8, 0.8), skin, 0.2)
    feature((7.4, 0.6, -0.5), (7, -2, 0), (1.1, 0.8), skin, 0.3)  # Ears.
    feature((2.3, 1, 6.7), (3.8, 1, 6), (0.6, 0.6), (205, 195, 190), 0.03)  # Eyes.
    feature((3, 1, 6.7), (3, 1, 6.7), (0.62, 0.62), (35, 25, 20), 0.02)
    feature((2, 1.45, 6.9), (4.1, 1.45, 6), (0.3, 0.25), 0.35 * skin, 0.03)
    feature((1.5, 2.7, 7.1), (4.6, 2.9, 5.7), (0.4, 0.3), hair, 0.03)  # Brows.
    for lip in (-5.2, -6):
        feature((0, lip, 7.2), (2.2, smile - 5.5, 6.2), (0.55, 0.3), skin * (0.85, 0.6, 0.62), 0.03)
    if random.random() < 0.3:
        for start, end in pairwise(GLASSES):
            feature(start, end, (0.25, 0.25), (25, 25, 25), 0.02)
    if random.random() < 0.92:
        feature((0, 4.6, -1), (0, 1, -3), (7.7, 7), hair, 0.1)
    if random.random() < 0.4:
        feature((3.5, 5, -1), (7, -random.uniform(6, 28), random.uniform(-3, 8)), (5, 3), hair, 0.5)
