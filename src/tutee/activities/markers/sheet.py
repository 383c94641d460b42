"""Pages to print: markers, and the chessboard that calibrates a camera."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

from tutee.activities.markers.camera import BOARD
from tutee.activities.markers.finding import dictionary, name_of
from tutee.errors import BadInputError

FAMILY, SIZE = "aruco-5x5", 0.05
"""The default family, and metres along a marker's black square."""
PER_METRE = 10_000
"""Pixels: 254 to the inch."""
PAGE, MARGIN = (2100, 2794), 80
"""Pixels: as wide as A4 and as high as Letter, so that it fits both at full size."""
TEXT = 36


def write_sheet(
    path: str | os.PathLike[str],
    ids: Sequence[int],
    names: Mapping[str, str] | None = None,
    family: str = FAMILY,
    size: float = SIZE,
    *,
    chessboard: bool = False,
) -> int:
    """To a PDF, or to a PNG if it fits one page. Returns the number of pages."""
    path, codes = Path(path), dictionary(family)
    if path.suffix.lower() not in (".pdf", ".png"):
        raise BadInputError(f"{path}: a sheet is a .pdf or a .png")
    if not 0.01 <= size <= 0.14:
        raise BadInputError("on a sheet, a marker is from 10 to 140 mm wide")
    if wrong := [id for id in ids if not 0 <= id < len(codes.bytesList)]:
        raise BadInputError(f"{family} has the markers 0 to {len(codes.bytesList) - 1}, and not {wrong[0]}")
    side = round(size * PER_METRE)
    cell = (side * 128 // 100, side * 128 // 100 + 2 * TEXT)
    columns, rows = (PAGE[0] - 2 * MARGIN) // cell[0], (PAGE[1] - 2 * MARGIN - 2 * TEXT) // cell[1]
    pages = []
    for start in range(0, len(ids), columns * rows):
        page, pen = _page(f"{family}. Print at 100%: each black square is {size * 1000:g} mm. Keep its white edge.")
        for place, id in enumerate(ids[start : start + columns * rows]):
            x, y = MARGIN + place % columns * cell[0], MARGIN + 2 * TEXT + place // columns * cell[1]
            pen.rectangle((x, y, x + cell[0], y + cell[1]), outline=200, width=2)
            edge, cells = (cell[0] - side) // 2, codes.markerSize + 2
            marker = Image.fromarray(cv2.aruco.generateImageMarker(codes, id, cells))
            page.paste(marker.resize((side, side), Image.Resampling.NEAREST), (x + edge, y + edge))
            caption = f"{id} {name_of(f'{family}:{id}', names or {}) or ''}"[: max(3, cell[0] // (TEXT * 6 // 10))]
            pen.text((x + cell[0] / 2, y + cell[0] + TEXT / 2), caption.strip(), 0, anchor="mm")
        pages.append(page)
    pages += [_chessboard()] if chessboard else []
    if not pages or (len(pages) > 1 and path.suffix.lower() == ".png"):
        raise BadInputError(f"these fill {len(pages)} pages, and a sheet is a .png of one or a .pdf of one or more")
    try:
        inch = PER_METRE * 0.0254
        pages[0].save(path, dpi=(inch, inch), save_all=len(pages) > 1, append_images=pages[1:])
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error
    return len(pages)


def _page(heading: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    page = Image.new("L", PAGE, 255)
    pen = ImageDraw.Draw(page)
    pen.font = ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), TEXT)
    pen.text((MARGIN, MARGIN), heading, 0)
    return page, pen


def _chessboard() -> Image.Image:
    page, _ = _page("For tutee markers calibrate. Keep it flat, and film it tilted several ways.")
    squares = np.indices((BOARD[0] + 1, BOARD[1] + 1)).sum(axis=0) % 2 * 255
    board = Image.fromarray(np.kron(squares, np.ones((220, 220))).astype(np.uint8))
    page.paste(board, ((PAGE[0] - board.width) // 2, (PAGE[1] - board.height) // 2))
    return page
