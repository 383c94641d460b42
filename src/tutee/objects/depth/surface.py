"""A depth image as a grid of points with normals, at a resolution that is quick to work on."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tutee.arrays import Array, Floats, Ints, Mask
from tutee.objects.depth.camera import Intrinsics, back_project, has_reading

WORKING_CELLS = 320 * 240
"""Cells in the grid. With a usual lens one is 4 mm wide at a metre, as fine as depth sensors resolve."""

LEAST_NOISE = 0.0015
"""Metres of noise at one metre in even a good sensor. It grows with distance squared, but shrinks only linearly."""

NOISE_WINDOW = 7
"""Cells. Noise is measured against the mean of this window, which is wider than a stereo matcher's blotches."""

SIGMA_PER_MEDIAN = 1.48
"""The standard deviation of Gaussian noise over its median size."""

STEEPEST_SLOPE = 3.7
"""Depth per width between neighbours (75 degrees). Anything steeper is a step from one surface to another."""

NORMAL_BLUR = 1.2
"""Cells. Slopes are averaged this far: enough to hide quantised depth, and little enough to keep a narrow face."""

Window = tuple[slice, slice]
"""Rows and columns of the grid."""

NEIGHBOURS: tuple[tuple[Window, Window], ...] = ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1, :], np.s_[1:, :]))
"""Slices that pair every cell with the one to its right, and with the one below."""


@dataclass(frozen=True)
class Surface:
    """What the camera sees, cell by cell. Lengths are in metres; cells without a reading are at the origin."""

    points: Floats
    normals: Floats
    """Unit vectors on the camera's side."""
    noise: Floats
    """The standard deviation of each cell's depth."""
    focal: float
    """Cells per radian."""

    @classmethod
    def of(cls, depth: Floats, intrinsics: Intrinsics) -> "Surface":
        """Reduce a depth image to the working grid."""
        stride = _stride(depth)
        start = stride // 2
        z = np.where(has_reading(depth), depth, 0).astype(np.float32)
        z = np.ascontiguousarray((cv2.medianBlur(z, 3) if stride > 1 else z)[start::stride, start::stride])
        fx, fy, cx, cy = intrinsics
        lens = (fx / stride, fy / stride, (cx - start) / stride, (cy - start) / stride)
        rows, columns = np.arange(len(z), dtype=np.float32)[:, None], np.arange(z.shape[1], dtype=np.float32)
        inverse = np.divide(1, z, out=np.zeros_like(z), where=z > 0)
        noise = z * np.maximum(_noise_at_one_metre(inverse) * z, LEAST_NOISE)
        points = back_project(rows, columns, z, lens)
        return cls(points, _normals(points, inverse, noise, lens), noise, lens[0])

    def crop(self, window: Window) -> "Surface":
        """A part of the grid. A step in the slices thins it out."""
        return Surface(
            self.points[window], self.normals[window], self.noise[window], self.focal / (window[1].step or 1)
        )

    @cached_property
    def depth(self) -> Floats:
        return np.ascontiguousarray(self.points[..., 2])

    @cached_property
    def seen(self) -> Mask:
        return self.depth > 0

    @cached_property
    def areas(self) -> Floats:
        """The square metres that each cell covers, face on."""
        return (self.depth / self.focal) ** 2

    @cached_property
    def links(self) -> list[Mask]:
        """For each of `NEIGHBOURS`, whether the two cells lie on one unbroken surface."""
        return _links(self.depth, self.noise, self.focal)

    def bodies(self, cells: Mask, gap: float) -> Ints:
        """Number the groups of `cells` that hang together across depth steps of up to `gap`, from 1; 0 elsewhere."""
        index = np.cumsum(cells).reshape(cells.shape) - 1
        pairs = []
        for (a, b), link in zip(NEIGHBOURS, self.links, strict=True):
            joined = cells[a] & cells[b] & (link | (np.abs(self.depth[a] - self.depth[b]) < gap))
            pairs.append(np.stack([index[a][joined], index[b][joined]]))
        first, second = np.hstack(pairs)
        graph = coo_array((np.ones(len(first)), (first, second)), shape=(int(cells.sum()),) * 2)
        labels = np.zeros(cells.shape, np.int32)
        labels[cells] = connected_components(graph, directed=False)[1] + 1
        return labels

    def enlarge(self, regions: list[Mask], depth: Floats) -> list[Mask]:
        """The pixels of `depth`, the image that this grid was made of, that belong to each region of cells.

        Pixels of another surface along the outline are left out; those without a reading inside it are kept.
        """
        free = np.ones(depth.shape, bool)
        masks = []
        for cells in regions:
            masks.append(self._pixels(cells, depth) & free)
            free &= ~masks[-1]
        return [mask for mask in masks if mask.any()]

    def _pixels(self, cells: Mask, depth: Floats) -> Mask:
        stride = _stride(depth)
        rows, columns = small = bounds(cells)
        large = np.s_[rows.start * stride : rows.stop * stride, columns.start * stride : columns.stop * stride]
        measured = depth[large]

        def spread(grid: Array) -> Array:
            return grid.repeat(stride, 0).repeat(stride, 1)[: measured.shape[0], : measured.shape[1]]

        z = self.depth[small]
        outlines, _ = cv2.findContours(cells[small].astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        enclosed = cv2.drawContours(np.zeros(z.shape, np.uint8), outlines, -1, (1,), cv2.FILLED) > 0
        agrees = np.abs(measured - spread(z)) < spread(_largest_step(z, self.noise[small], self.focal))
        mask = np.zeros(depth.shape, bool)
        mask[large] = np.where(has_reading(measured), spread(cells[small]) & agrees, spread(enclosed))
        return mask


def bounds(cells: Mask, margin: int = 0) -> Window:
    """The smallest window that holds `cells`, widened by `margin` as far as the grid allows."""
    left, top, width, height = cv2.boundingRect(cells.astype(np.uint8))
    return np.s_[max(0, top - margin) : top + height + margin, max(0, left - margin) : left + width + margin]


def pieces(cells: Mask) -> Ints:
    """Number the groups of `cells` that share sides in the picture, from 1; 0 elsewhere."""
    return np.asarray(cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[1], np.int32)


def _stride(depth: Floats) -> int:
    return max(1, round((depth.size / WORKING_CELLS) ** 0.5))


def _noise_at_one_metre(inverse: Floats) -> float:
    """Measure the sensor on this frame. In inverse depth planes are flat, and noise is the same at any distance."""
    window = (NOISE_WINDOW, NOISE_WINDOW)
    whole = cv2.erode(inverse, np.ones(window, np.uint8))[::4, ::4] > 0
    ripple = np.abs(inverse - cv2.blur(inverse, window))[::4, ::4][whole]
    return max(LEAST_NOISE, SIGMA_PER_MEDIAN * float(np.median(ripple))) if ripple.size else LEAST_NOISE


def _largest_step(z: Floats, noise: Floats, focal: float) -> Floats:
    return z * (STEEPEST_SLOPE / focal) + 2 * noise


def _links(z: Floats, noise: Floats, focal: float) -> list[Mask]:
    limit = _largest_step(z, noise, focal)
    return [np.abs(z[a] - z[b]) < np.minimum(limit[a], limit[b]) for a, b in NEIGHBOURS]


def _normals(points: Floats, inverse: Floats, noise: Floats, lens: Intrinsics) -> Floats:
    """On the plane n . p = 1, inverse depth is n . (x/z, y/z, 1): its slopes across the image are n's x and y."""
    slopes = []
    for (a, b), link, focal in zip(NEIGHBOURS, _links(points[..., 2], noise, lens[0]), lens[:2], strict=True):
        rise, weight = np.zeros_like(inverse), np.zeros_like(inverse)
        step = (inverse[b] - inverse[a]) * link
        for side in (a, b):
            rise[side] += step
            weight[side] += link
        total, count = (cv2.GaussianBlur(grid, (5, 5), NORMAL_BLUR) for grid in (rise, weight))
        slopes.append(float(focal) * total / (count + 1e-6))
    x, y = slopes
    z = inverse * (1 - x * points[..., 0] - y * points[..., 1])
    scale = -1 / np.sqrt(x * x + y * y + z * z + 1e-12)
    return np.stack([x * scale, y * scale, z * scale], axis=-1)
