"""Cuts a surface into smooth patches, at creases and at steps in depth."""

import numpy as np

from tutee.arrays import Floats, Ints, Mask
from tutee.objects.depth.surface import NEIGHBOURS, Surface, Window, pieces

RIDGE = 0.40
"""Radians that the normal turns over two cells at a convex edge. The side of a can turns by less."""

GROOVE = 0.24
"""The same for a concave edge. It is lower because that is where objects meet, and a needless cut is mended later."""

JITTER = 0.5
"""Radians of turn that noise alone causes when it is as deep as a cell is wide. Far away, this hides slight edges."""

LEAST_CORE = 12
"""Cells. A smaller smooth spot is a fluke of noise."""

GROWTH = 8
"""Cells by which patches grow back over the creases between them: the width of a blurred corner."""

TRIPLES: tuple[tuple[Window, Window, Window], ...] = (
    (np.s_[:, :-2], np.s_[:, 1:-1], np.s_[:, 2:]),
    (np.s_[:-2, :], np.s_[1:-1, :], np.s_[2:, :]),
)
"""Slices that put every cell between its neighbours, along a row and along a column."""


def find_patches(surface: Surface, cells: Mask, most: int) -> tuple[Ints, Mask]:
    """Number the `most` largest patches among `cells` from 1, and mark their cores, where normals can be trusted."""
    smooth = cells & ~_edges(surface)
    labels = pieces(smooth)
    sizes = np.bincount(labels[smooth], minlength=1)
    kept = sizes >= LEAST_CORE
    kept[np.argsort(-sizes, kind="stable")[most:]] = False
    patches = (np.cumsum(kept) * kept).astype(np.int32)[labels]
    cores = patches > 0
    _grow(patches, surface, cells)
    return patches, cores


def _edges(surface: Surface) -> Mask:
    edges = np.zeros_like(surface.seen)
    for (a, b), link in zip(NEIGHBOURS, surface.links, strict=True):
        edges[a] |= ~link
        edges[b] |= ~link
    jitter = JITTER * surface.noise * surface.focal / np.where(surface.seen, surface.depth, 1)
    for before, here, after in TRIPLES:
        turn = surface.normals[after] - surface.normals[before]
        convex = _dot(turn, surface.points[after] - surface.points[before]) > 0
        edges[here] |= _dot(turn, turn) > np.maximum(np.where(convex, RIDGE, GROOVE), jitter[here]) ** 2
    return edges


def _grow(patches: Ints, surface: Surface, cells: Mask) -> None:
    """Give unnumbered `cells` the number of a neighbour on the same unbroken surface."""
    for _ in range(GROWTH):
        for (a, b), link in zip(NEIGHBOURS, surface.links, strict=True):
            for source, target in ((a, b), (b, a)):
                np.copyto(patches[target], patches[source], where=link & cells[target] & (patches[target] == 0))


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("...i,...i", a, b))
