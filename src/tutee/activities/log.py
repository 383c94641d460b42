"""Positions as they come in, instant by instant."""

import math
from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tutee.activities import reading
from tutee.activities.tracks import COLUMNS, MOST_OBJECTS, Tracks
from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.memory import names

_LAYOUTS = {2: "xy", 3: "xyz", 4: "xywh", 5: "xyzwh"}


class Log:
    def __init__(self) -> None:
        self.times: list[float] = []
        self._rows: dict[str, array[float]] = {}

    def add(self, positions: Mapping[str, Sequence[float]], time: float) -> None:
        """Each is x, y, z, w and h. A second word on one object at one time replaces the first."""
        self.times.append(time)
        for key, values in positions.items():
            own = self._rows.setdefault(key, array("d"))
            if own and own[-len(COLUMNS)] == time:
                del own[-len(COLUMNS) :]
            own.extend((time, *values))

    def keys(self) -> list[str]:
        return list(self._rows)

    def rows(self, key: str) -> Floats:
        return np.array(self._rows[key]).reshape(-1, len(COLUMNS))

    def drop_before(self, time: float) -> None:
        del self.times[: min(bisect_left(self.times, time), len(self.times) - 1)]
        for key, own in list(self._rows.items()):
            del own[: bisect_left(own[:: len(COLUMNS)], time) * len(COLUMNS)]
            if not own:
                del self._rows[key]

    def tracks(self, rows: Mapping[str, Floats] | None = None) -> Tracks:
        rows = {key: self.rows(key) for key in self._rows} if rows is None else rows
        table = np.concatenate([np.empty((0, len(COLUMNS))), *rows.values()])
        whose = np.repeat(np.arange(len(rows)), list(map(len, rows.values())))
        return Tracks.numbered(list(rows), whose, table, (self.times[0], self.times[-1]))


def positions_in(given: Any) -> dict[str, Sequence[float]]:
    """One instant: `{"cup": (x, y)}`, also with `(x, y, z)`, `(x, y, w, h)`, all five or a dict of them; or a table."""
    if not isinstance(given, Mapping) or {"object", "x", "y"} <= given.keys():
        return reading.instant_in(given) if len(given) else {}
    if len(given) > MOST_OBJECTS:
        raise BadInputError(f"an instant has {len(given)} objects, and the limit is {MOST_OBJECTS}")
    positions: dict[str, Sequence[float]] = {}
    for name, place in given.items():
        try:
            if place is not None:
                axes = place if isinstance(place, Mapping) else dict(zip(_LAYOUTS[len(place)], place, strict=True))
                values = [axes["x"], axes["y"], *(axes.get(axis, math.nan) for axis in "zwh")]
                positions[names.tidy(str(name), "name of an object")] = np.array(values, float).tolist()
        except (TypeError, KeyError, ValueError):
            raise BadInputError(f"the position of {name!r} is (x, y) or (x, y, z), and then perhaps w and h") from None
    return positions
