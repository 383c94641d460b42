"""Figures in one style, drawn without a screen and without touching pyplot's state."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutee.errors import BadInputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def figure(panels: int = 1, size: tuple[float, float] = (4.6, 3.4)) -> "tuple[Figure, list[Any]]":
    """A row of panels, each `size` inches."""
    from matplotlib.figure import Figure

    drawing = Figure((size[0] * panels, size[1]), dpi=110, layout="constrained")
    axes = list(drawing.subplots(1, panels, squeeze=False)[0])
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    return drawing, axes


def literal(text: object) -> str:
    """A user's text, which matplotlib would otherwise read as a formula between dollar signs."""
    return str(text).replace("$", r"\$")


def save(drawing: "Figure", path: Path) -> None:
    """In the format that the file's ending names."""
    try:
        drawing.savefig(path, format=path.suffix[1:].lower() or "png")
    except (OSError, ValueError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
