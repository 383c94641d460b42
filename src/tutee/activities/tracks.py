"""Where each object was, and when."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Floats, Ints
from tutee.errors import BadInputError
from tutee.memory import names

COLUMNS = ("time", "x", "y", "z", "w", "h")
LONGEST = 3600.0
"""Seconds."""
MOST_OBJECTS = 64
FARTHEST = 1e9
"""In any unit. Beyond it, a coordinate is a tracker's way of saying that it has lost the object."""


@dataclass(frozen=True, eq=False)
class Tracks:
    rows: Mapping[str, Floats] = field(repr=False)
    """For each object, in the order of time: `COLUMNS` as float32, with NaN for a z or a size that is not known."""
    origin: float
    """The time, on the recording's clock, from which the rows count."""
    duration: float

    def __post_init__(self) -> None:
        _check(self.duration, len(self.rows))

    @classmethod
    def of(cls, objects: Sequence[str], rows: ArrayLike) -> Self:
        """From a name and a row of `COLUMNS` a sighting, in any order. Without x or y, or of size 0, it is hidden."""
        table, index = np.reshape(rows, (-1, len(COLUMNS))), {name: i for i, name in enumerate(sorted(set(objects)))}
        whose = np.array([index[name] for name in objects])
        return cls.numbered(list(index), whose, table, (table[:, 0].min(), table[:, 0].max()))

    @classmethod
    def numbered(cls, objects: Sequence[str], whose: Ints, rows: Floats, span: tuple[float, float]) -> Self:
        """The same, with each row's index into `objects`. Two spellings of a name are one object."""
        spellings = defaultdict(list)
        for name, i in sorted((names.tidy(name, "name of an object"), i) for i, name in enumerate(objects)):
            spellings[names.key(name)].append((name, i))
        _check(span[1] - span[0], len(spellings))
        table = rows.astype(float) - (span[0], 0, 0, 0, 0, 0)
        table[~(np.abs(table) < FARTHEST)] = np.nan
        solid = np.isfinite(table[:, 3]).any()
        seen = np.isfinite(table[:, : 4 if solid else 3]).all(axis=1) & ~(table[:, 4:] <= 0).all(axis=1)
        table[:, 4:][table[:, 4:] < 1 / FARTHEST] = np.nan
        found = {own[0][0]: table[seen & np.isin(whose, [i for _, i in own])] for _, own in sorted(spellings.items())}
        ordered = {name: _in_order(name, own) for name, own in found.items() if len(own)}
        return cls(ordered, float(span[0]), float(span[1] - span[0]))

    @property
    def solid(self) -> bool:
        """Whether it has z, which is up. Otherwise x and y are a picture's axes, with y down."""
        return any(np.isfinite(own[0, 3]) for own in self.rows.values())

    def between(self, start: float, end: float) -> Self:
        """By the recording's clock."""
        first, last = max(start - self.origin, 0), min(end - self.origin, self.duration)
        cut = {name: own[(own[:, 0] >= first - 1e-4) & (own[:, 0] <= last + 1e-4)] for name, own in self.rows.items()}
        shift = np.array([first, 0, 0, 0, 0, 0], np.float32)
        return type(self)({n: own - shift for n, own in cut.items() if len(own)}, self.origin + first, last - first)


def _check(duration: float, objects: int) -> None:
    if not 0 <= duration <= LONGEST:
        raise BadInputError(f"it lasts {duration:.0f} seconds, and the limit is {LONGEST:.0f}")
    if objects > MOST_OBJECTS:
        raise BadInputError(f"it has {objects} objects, and the limit is {MOST_OBJECTS}")


def _in_order(name: str, rows: Floats) -> Floats:
    """A row that is repeated counts once. An object that is often in two places is two objects, or two recordings."""
    if (np.diff(rows[:, 0]) > 0).all():
        return rows.astype(np.float32)
    rows = rows[np.lexsort(rows.T[::-1])]
    again = np.diff(rows[:, 0], prepend=-np.inf) == 0
    elsewhere = again[1:] & (np.diff(rows[:, 1:3], axis=0) != 0).any(axis=1)
    if elsewhere.sum() > max(1, len(rows) // 10):
        raise BadInputError(
            f"{name} is in two places at once: give each object a name of its own, such as {name}_2,"
            " and each recording a table of its own"
        )
    return np.asarray(rows[~again], np.float32)
