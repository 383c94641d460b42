"""From a frame to the masks of the objects in it."""

from functools import partial

from tutee.arrays import Floats, Mask, Pixels
from tutee.objects.depth.camera import Intrinsics
from tutee.objects.depth.foreground import figures
from tutee.objects.depth.sizes import prominence
from tutee.objects.depth.support import Support, find_support
from tutee.objects.depth.surface import Surface
from tutee.objects.depth.tabletop import things_on


def things(rgb: Pixels, depth: Floats, intrinsics: Intrinsics) -> list[Mask]:
    """One full-size mask for each object in view, the most prominent first. No two overlap.

    Objects are what stands on a table, floor or shelf, and what stands clear in front of the background. `depth` is in
    metres, 0 where there is no reading. Shape alone decides, so the colours in `rgb` do not change the result.
    """
    surface = Surface.of(depth, intrinsics)
    support = find_support(surface)
    lifted = list(figures(surface, support))
    standing = [
        cells for cells in _standing(surface, support) if not any((cells & figure.body).any() for figure in lifted)
    ]
    return surface.enlarge([figure.cells for figure in lifted] + standing, depth)


def shown(rgb: Pixels, depth: Floats, intrinsics: Intrinsics) -> Mask | None:
    """The object that someone means by "this": one held up to the camera, or else the most prominent on the table.

    The mask of a held object includes the fingers round it. None when there is no object.
    """
    surface = Surface.of(depth, intrinsics)
    support = find_support(surface)
    held = next(figures(surface, support), None)
    candidates = [held.cells] if held else _standing(surface, support)
    return next(iter(surface.enlarge(candidates[:1], depth)), None)


def _standing(surface: Surface, support: Support | None) -> list[Mask]:
    return sorted(things_on(support, surface), key=partial(prominence, surface), reverse=True) if support else []
