"""A decision drawn on the picture that it was made from."""

import cv2
import numpy as np

from tutee.arrays import Pixels
from tutee.greeting.decision import Decision

MARK, HEAT, INK = (122, 108, 240), (255, 210, 0), (255, 255, 255)
"""RGB."""


def drawn(rgb: Pixels, decision: Decision) -> Pixels:
    """A copy, with the box of whom it means, each action's value, and `mdarqn`'s attention in yellow."""
    picture = rgb.copy()
    if decision.attention is not None:
        heat = cv2.resize(0.7 * decision.attention / decision.attention.max(), rgb.shape[1::-1])[..., None]
        picture = (rgb * (1 - heat) + heat * HEAT).astype(np.uint8)
    if decision.person and decision.person.box:
        x1, y1, x2, y2 = map(round, decision.person.box)
        cv2.rectangle(picture, (x1, y1), (x2, y2), MARK, 3)
    picture[-36:] //= 3
    for column, (action, value) in enumerate(decision.values.items()):
        corner = (8 + column * rgb.shape[1] * 2 // 9, rgb.shape[0] - 12)
        colour = HEAT if action == decision.action else INK
        cv2.putText(picture, f"{action} {value:.2f}", corner, cv2.FONT_HERSHEY_SIMPLEX, 0.55, colour, 1, cv2.LINE_AA)
    return picture
