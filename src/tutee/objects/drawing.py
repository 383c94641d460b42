"""A picture with what was found marked on it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from tutee.arrays import Pixels
from tutee.errors import BadInputError
from tutee.learning.verdict import Verdict
from tutee.objects.subject import view_of

KNOWN, UNKNOWN = (0, 122, 77), (96, 96, 104)
FONTS = ("Arial Unicode.ttf", "msyh.ttc", "NotoSansCJK-Regular.ttc", "DejaVuSans.ttf", "arial.ttf")
"""System fonts that cover many scripts. Pillow's own has Latin letters only."""


def annotated(rgb: Pixels, verdicts: Sequence[Verdict], span: float = 1.0) -> Image.Image:
    """Boxes are numbered in the order of `verdicts`. `span` is the pixels of their boxes in one of `rgb`."""
    picture = Image.fromarray(rgb)
    pen, size = ImageDraw.Draw(picture), max(12, max(picture.size) // 48)
    font = _font(size)
    boxes = [(verdict, [edge / span for edge in verdict.region.box]) for verdict in verdicts if verdict.region]
    for verdict, box in boxes:
        pen.rectangle(box, outline=KNOWN if verdict.label else UNKNOWN, width=size // 6)
    for number, (verdict, (x, y, _, _)) in enumerate(boxes, 1):
        text = f" {number}  {verdict.label} {verdict.confidence:.0%} " if verdict.label else f" {number}  ? "
        width, height = pen.textlength(text, font), 1.4 * size
        x, y = max(min(x, picture.width - width), 0), max(y - height, 0)
        pen.rectangle((x, y, x + width, y + height), KNOWN if verdict.label else UNKNOWN)
        pen.text((x, y + height / 2), text, "white", font, anchor="lm")
    return picture


def save_annotated(picture: Any, verdicts: Sequence[Verdict], target: Path) -> None:
    """Write `picture`, which is anything that `find` takes, with its verdicts marked."""
    view, span = view_of(picture)
    if isinstance(picture, str | os.PathLike) and target.exists() and target.samefile(picture):
        raise BadInputError(f"{target} is the picture itself: save the marked one under another name")
    try:
        annotated(view.rgb, verdicts, span).save(target)
    except (OSError, ValueError) as error:
        raise BadInputError(f"cannot write {target}: {getattr(error, 'strerror', None) or error}") from error


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in FONTS:
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)
