"""Finding people afresh. Each model alone sees them in cartons and shelves, so both must agree."""

from collections.abc import Iterable

import numpy as np

from tutee.arrays import Pixels
from tutee.body.detection import Detection, detections
from tutee.body.figure import ROW, Figure, figure_at
from tutee.body.window import Window

PRESENT = 0.5
"""The makers' threshold on the landmark model."""
SURE = 0.92
"""The detector's score for a head in plain view is above this, and for clutter below."""
CLOSE_UP = 0.9
"""Of the body's window: the side of the tile, centred on a doubtful head, in which that is looked at again."""
NOSE_OFF = 0.4
"""Widths of the detector's box, from its middle, within which the landmark model must put the nose."""
MOST_PEOPLE = 4
"""Examined in one tile, which bounds the time that a crowd takes."""
DARK, BRIGHT, BLANK = 40, 235, 12
"""Grey levels: nearly all of a picture is below the first, above the second, or within the third of each other."""


def people(rgb: Pixels, tiles: Iterable[Window | None] = (None,), sure: float = SURE) -> list[Figure]:
    """Everyone in those tiles, the most prominent first. The tile None is the whole picture."""
    heads = [head for tile in tiles for head in detections(rgb, tile)[:MOST_PEOPLE]]
    found: list[Figure] = []
    for head in sorted(heads, key=lambda head: -head.score):
        if any(_is_theirs(head, figure) for figure in found):
            continue
        if head.score < sure:
            head = next(iter(detections(rgb, _close_up(head))), head)
        if head.score >= sure and believable(figure := figure_at(rgb, head.window)) and _is_theirs(head, figure):
            found.append(figure)
    return sorted(found, key=lambda figure: -_prominence(figure, rgb.shape[1]))


def believable(figure: Figure) -> bool:
    return figure.score >= PRESENT and bool(figure.visibility[[ROW["left_shoulder"], ROW["right_shoulder"]]].any())


def unlit(rgb: Pixels) -> str | None:
    """Why nobody could be seen in this picture, if the picture is at fault."""
    step = max(1, max(rgb.shape) // 100)
    grey = rgb[::step, ::step].mean(axis=2)
    low, high = np.quantile(grey, (0.005, 0.995))
    if high < DARK:
        return "It is too dark to see anyone."
    if low > BRIGHT:
        return "It is too bright to see anyone."
    return "The picture is blank. Is the camera covered?" if high - low < BLANK else None


def _close_up(head: Detection) -> Window:
    x1, y1, x2, y2 = head.face.tolist()
    return Window((x1 + x2) / 2, (y1 + y2) / 2, CLOSE_UP * head.window.side)


def _is_theirs(head: Detection, figure: Figure) -> bool:
    off = np.linalg.norm(figure.pixels[ROW["nose"], :2] - (head.face[:2] + head.face[2:]) / 2)
    return bool(off <= NOSE_OFF * (head.face[2] - head.face[0]))


def _prominence(figure: Figure, width: int) -> float:
    """Size, which counts half at the picture's edge."""
    return figure.window.side * (1 - min(abs(figure.window.x / width - 0.5), 0.5))
