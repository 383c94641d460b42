"""Pictures on disk that have their depth or mask in a file beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tutee.errors import BadInputError, UnreadableError
from tutee.objects.view import View

_COLOUR_TAG = re.compile(r"[._-](rgb|colou?r)$")


@dataclass(frozen=True)
class Shot:
    """The files of a `View`, not yet read."""

    path: Path
    depth: Path | None = None
    mask: Path | None = None
    intrinsics: Sequence[Any] | None = None

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return str(self.path)

    def view(self) -> View:
        try:
            return View(self.path, self.depth, self.mask, self.intrinsics)
        except UnreadableError:
            raise
        except BadInputError as error:
            raise UnreadableError(f"{self}: {error}") from error


def layered(given: Path | Shot, depth: Path | None, mask: Path | None, intrinsics: Sequence[Any] | None) -> Shot:
    """The same picture with these layers, where they are given, in place of its own."""
    shot = given if isinstance(given, Shot) else Shot(given)
    return Shot(shot.path, depth or shot.depth, mask or shot.mask, intrinsics or shot.intrinsics)


def shots(files: Sequence[Path]) -> list[Path | Shot]:
    """`cup.jpg` or `cup_rgb.jpg` takes `cup_depth.png` and `cup_mask.png` along as its layers."""

    @cache
    def neighbours(folder: Path) -> dict[str, Path]:
        return {path.name.lower(): path for path in folder.glob("*.[pP][nN][gG]")}

    def beside(file: Path, layer: str) -> Path | None:
        stem, here = _COLOUR_TAG.sub("", file.stem.lower()), neighbours(file.parent)
        return next((here[name] for mark in "_.-" if (name := f"{stem}{mark}{layer}.png") in here), None)

    found = [Shot(file, beside(file, "depth"), beside(file, "mask")) for file in files]
    layers = {layer for shot in found for layer in (shot.depth, shot.mask)}
    return [shot if shot.depth or shot.mask else shot.path for shot in found if shot.path not in layers]
