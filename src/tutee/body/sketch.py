"""A skeleton drawn as a stick figure."""

import numpy as np

from tutee.body.joints import SIDES
from tutee.body.skeleton import Skeleton

LINES = (
    ("left_shoulder", "right_shoulder", "right_hip", "left_hip", "left_shoulder"),
    *(tuple(f"{side}_{joint}" for joint in ("shoulder", "elbow", "wrist", "hand")) for side in SIDES),
    *(tuple(f"{side}_{joint}" for joint in ("hip", "knee", "ankle", "foot")) for side in SIDES),
)
"""Joints to join up, passing over those that are not seen."""


def stick_figure(skeleton: Skeleton) -> str:
    """SVG, as the camera saw it."""
    flat = skeleton.joints[:, :2] * (1, -1)
    low, high = np.nanmin(flat, axis=0), np.nanmax(flat, axis=0)

    def at(joint: str) -> tuple[float, float]:
        x, y = 50 + 72 * (skeleton[joint][:2] * (1, -1) - (low + high) / 2) / max(*(high - low), 1e-9)
        return round(float(x), 1), round(float(y), 1)

    lines = (" ".join("{},{}".format(*at(joint)) for joint in line if joint in skeleton.seen) for line in LINES)
    shapes = [f'<polyline points="{points}"/>' for points in lines]
    heads = [joint for joint in ("nose", "head") if joint in skeleton.seen]
    shapes += ['<circle cx="{}" cy="{}" r="5"/>'.format(*at(joint)) for joint in heads[:1]]
    style = 'fill="none" stroke="#7a6cf0" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" {style}>{"".join(shapes)}</svg>'
