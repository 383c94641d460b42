"""Made-up visitors, as a tracker would report them, so that there is someone to greet before you have a camera."""

import numpy as np

from tutee import Person, Skeleton

FOCAL, SIZE, CAMERA_HEIGHT = 512, (640, 480), 1.2

_BODY = {"eye": (0.09, 0.03, 1.62), "ear": (0, 0.08, 1.6), "shoulder": (0, 0.18, 1.42), "hip": (0, 0.11, 0.92)}
"""Metres ahead, to the side and up."""


def visitor(forward, left=0.0, turned=0.0, busy=False, id=None):
    """So many metres from the robot, and `turned` so many degrees away from it. The busy hold a phone."""
    pairs = _BODY | {"wrist": (0.3, 0.08, 1.2) if busy else (0, 0.24, 0.85), "ankle": (0, 0.1, 0.08)}
    own = {"nose": (0.11, 0, 1.58)}
    for joint, (ahead, aside, up) in pairs.items():
        own |= {f"left_{joint}": (ahead, aside, up), f"right_{joint}": (ahead, -aside, up)}
    heading = np.arctan2(-left, -forward) + np.radians(turned)
    pixels = np.full((17, 2), np.nan)
    joints = ("eye", "ear", "shoulder", "elbow", "wrist", "hip", "knee", "ankle")
    for row, name in enumerate(["nose", *(f"{side}_{joint}" for joint in joints for side in ("left", "right"))]):
        if name in own and (row > 2 or abs(turned) < 100):
            ahead, aside, up = own[name]
            x = forward + ahead * np.cos(heading) - aside * np.sin(heading)
            y = left + ahead * np.sin(heading) + aside * np.cos(heading)
            pixels[row] = SIZE[0] / 2 - FOCAL * y / x, SIZE[1] / 2 - FOCAL * (up - CAMERA_HEIGHT) / x
    margin = 0.08 * FOCAL / forward
    box = np.clip([np.nanmin(pixels, axis=0) - margin, np.nanmax(pixels, axis=0) + margin], 0, SIZE).ravel()
    return Person(Skeleton(pixels, "coco17"), box, (forward, left), id)
