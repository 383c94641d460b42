"""Assembles parts into objects."""

from functools import cache
from itertools import combinations

import numpy as np

from tutee.arrays import Ints
from tutee.objects.depth.parts import Part
from tutee.objects.depth.support import REACH, Support
from tutee.objects.depth.surface import Surface
from tutee.objects.depth.vessels import Crest, Rim, find_rim

CONCAVITY = 0.15
"""The share of point pairs that may speak against two parts being on one convex solid: stray normals do."""

DIRECT_CONCAVITY = 0.3
"""The same for the two parts whose meeting joins their groups. It holds however small they are."""

ALIGNMENT = 0.4
"""The share of a part that must continue another's surface before they are joined across an occluder."""

DAYLIGHT = 0.3
"""The share of chords between the halves of a hidden object that may cross empty space: those near its outline do."""

WIDEST_GAP = 0.2
"""Metres of an object that may be hidden between two of its parts."""

FRAGMENT_AREA = 0.0012
"""Square metres. A smaller piece on a much larger one is its handle or lip."""

RAISED_AREA = 0.0025
"""The same for a piece high above the support, such as a bottle's neck, which is less likely a thing of its own."""

FRAGMENT_RATIO = 0.2
"""A fragment's area at most, as a share of its owner's."""

Group = tuple[Part, ...]


class Assembly:
    """Parts, sorted into groups that grow into objects."""

    def __init__(self, parts: list[Part], seams: list[tuple[Part, Part]], surface: Surface, support: Support) -> None:
        self._group_of: dict[Part, Group] = {part: (part,) for part in parts}
        self._seams = seams
        self._surface = surface
        self._support = support
        self._rims: dict[Part, Rim] = {}
        self._concavity = cache(Part.concavity)

    def objects(self) -> list[Ints]:
        """The cells of each object. The surest evidence is used first."""
        self._join_faces()
        self._join_vessels()
        self._join_hidden()
        self._join_fragments()
        return [self._with_bottom(group) for group in self._groups()]

    def _join_faces(self) -> None:
        """Join parts that meet, as long as the whole stays convex. A stack with one flush side does not."""
        for a, b in self._seams:
            if self._apart(a, b) and self._convex_together(a, b):
                self._join(a, b)

    def _join_vessels(self) -> None:
        """Join the outside of a cup or bowl to its inside, which no convex solid has."""
        points = self._surface.points.reshape(-1, 3)
        crests = {group[0]: Crest.of(points[_cells(group)], self._support) for group in self._groups()}
        for a, b in combinations(crests, 2):
            rim = find_rim(crests[a], crests[b], self._support, a.noise) if self._apart(a, b) else None
            if rim is None:
                continue
            self._rims[a] = rim
            self._join(a, b)
            for part in self._group_of:
                if self._apart(a, part) and all(rim.is_lined_by(other) for other in self._group_of[part]):
                    self._join(a, part)

    def _join_hidden(self) -> None:
        """Join the pieces of one surface that show on either side of something in front."""
        for a, b in combinations(self._group_of, 2):
            if (
                self._apart(a, b)
                and a.alignment(b) > ALIGNMENT
                and a.distance(b) < WIDEST_GAP
                and self._convex_together(a, b)
                and a.daylight(b, self._surface) < DAYLIGHT
            ):
                self._join(a, b)

    def _join_fragments(self) -> None:
        for seam in self._seams:
            small, large = sorted((self._group_of[end] for end in seam), key=_area)
            lowest = min(self._support.heights(part.points).min() for part in small)
            if _area(small) < min(RAISED_AREA if lowest > REACH else FRAGMENT_AREA, FRAGMENT_RATIO * _area(large)):
                self._join(*seam)

    def _with_bottom(self, group: Group) -> Ints:
        cells = _cells(group)
        rim = next((self._rims[part] for part in group if part in self._rims), None)
        return cells if rim is None else np.concatenate([cells, rim.bottom(self._surface, cells)])

    def _convex_together(self, a: Part, b: Part) -> bool:
        """Small parts count for less, because their normals are mostly edge."""
        return (
            all(
                self._concavity(p, q) * min(1, p.area / FRAGMENT_AREA, q.area / FRAGMENT_AREA) < CONCAVITY
                for p in self._group_of[a]
                for q in self._group_of[b]
            )
            and self._concavity(a, b) < DIRECT_CONCAVITY
        )

    def _apart(self, a: Part, b: Part) -> bool:
        return self._group_of[a] is not self._group_of[b]

    def _join(self, a: Part, b: Part) -> None:
        group = self._group_of[a] + self._group_of[b]
        self._group_of.update(dict.fromkeys(group, group))

    def _groups(self) -> list[Group]:
        return list(dict.fromkeys(self._group_of.values()))


def _cells(group: Group) -> Ints:
    return np.concatenate([part.cells for part in group])


def _area(group: Group) -> float:
    return sum(part.area for part in group)
