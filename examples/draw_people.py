"""Draws a made-up person, so that there is a pose to teach before you have a camera."""

import cv2
import numpy as np

SIZE = (640, 480)
FINE = 2
"""It is drawn this many times larger and reduced, for soft edges."""


def person(left_arm_degrees, right_arm_degrees, seed=0):
    """Someone who faces the camera with straight arms: 0 is down, 90 sideways and 180 up. Left is their own."""
    return scene(left_arm_degrees, right_arm_degrees, seed)[0]


def scene(left_arm_degrees, right_arm_degrees, seed=0):
    """The picture, the (x, y) of the left and the right hand, and the pixels in a metre."""
    random = np.random.default_rng([3, seed])
    wall = random.uniform(170, 215) + random.uniform(-12, 12, 3) + random.normal(0, 6, (3, 4, 1))
    canvas = cv2.resize(wall.astype(np.float32), np.multiply(SIZE, FINE), interpolation=cv2.INTER_CUBIC)
    metre, hips = random.uniform(185, 205), np.array([random.uniform(280, 360), 275])
    skin = np.array([225, 170, 140]) * random.uniform(0.7, 1)
    shirt, trousers, hair = random.uniform(20, 170, 3), random.uniform(25, 70, 3), np.array([45, 32, 25])

    def at(x, y):
        """Metres from the hips, with y up."""
        return np.rint((hips + np.multiply((x, -y), metre)) * FINE).astype(int)

    def oval(x, y, across, down, colour):
        axes = np.rint(np.multiply((across, down), metre * FINE)).astype(int)
        cv2.ellipse(canvas, at(x, y), axes, 0, 0, 360, list(map(float, colour)), -1)

    def limb(start, end, width, colour):
        for part, light in ((1, 0.75), (0.8, 0.9), (0.5, 1)):
            cv2.line(canvas, at(*start), at(*end), (colour * light).tolist(), round(part * width * metre * FINE))

    for side in (1, -1):
        limb((0.09 * side, 0), (0.11 * side, -0.45), 0.17, trousers)
        limb((0.11 * side, -0.45), (0.12 * side, -0.85), 0.125, trousers)
        oval(0.14 * side, -0.92, 0.07, 0.045, hair)
    limb((0, 0.5), (0, 0.62), 0.1, skin * 0.85)
    trunk = [(0.06, 0.55), (0.2, 0.5), (0.16, 0.2), (0.18, 0), (-0.18, 0), (-0.16, 0.2), (-0.2, 0.5), (-0.06, 0.55)]
    cv2.fillPoly(canvas, [np.array([at(*corner) for corner in [*trunk, (0, 0.5)]])], shirt.tolist())
    oval(0, 0.715, 0.088, 0.1, hair)
    oval(0, 0.675, 0.076, 0.1, skin)
    oval(0, 0.775, 0.07, 0.032, hair)
    oval(0, 0.655, 0.015, 0.008, skin * 0.65)
    oval(0, 0.622, 0.026, 0.007, skin * (0.75, 0.5, 0.55))
    hands = []
    for side, degrees in ((1, left_arm_degrees), (-1, right_arm_degrees)):
        oval(0.08 * side, 0.68, 0.011, 0.024, skin * 0.85)
        oval(0.033 * side, 0.698, 0.023, 0.015, skin * 0.8)
        oval(0.033 * side, 0.696, 0.012, 0.007, hair)
        oval(0.035 * side, 0.717, 0.021, 0.004, hair)
        shoulder, angle = np.array([0.19 * side, 0.46]), np.radians(degrees)
        way = np.array([side * np.sin(angle), -np.cos(angle)])
        limb(shoulder + 0.28 * way, shoulder + 0.54 * way, 0.065, skin)
        limb(shoulder + 0.57 * way, shoulder + 0.6 * way, 0.08, skin)
        for spread, length in ((-0.45, 0.11), (-0.15, 0.135), (0.12, 0.14), (0.4, 0.13), (1.1, 0.095)):
            finger = np.array([side * np.sin(angle + spread), -np.cos(angle + spread)])
            limb(shoulder + 0.57 * way + 0.03 * finger, shoulder + 0.57 * way + length * finger, 0.018, skin)
        limb(shoulder, shoulder + 0.26 * way, 0.105, shirt)
        hands.append(at(*(shoulder + 0.62 * way)) / FINE)
    soft = cv2.GaussianBlur(cv2.resize(canvas, SIZE, interpolation=cv2.INTER_AREA), (0, 0), 0.8)
    return (soft + random.normal(0, 2, (*soft.shape[:2], 1))).clip(0, 255).astype(np.uint8), hands, metre
