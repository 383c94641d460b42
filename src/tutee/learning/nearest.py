"""The simplest method, for any example that can be turned into a vector."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from tutee.arrays import Array
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught

E = TypeVar("E")

SHARPNESS = 4.0
"""A label twice as far away is 2 ** SHARPNESS times less likely, until calibration knows better."""
FLOOR = 0.1
"""Distances much below this share of the reach are all as good as none."""


@dataclass
class Nearest(Generic[E]):
    """The nearest example wins."""

    numbers: Callable[[E], ArrayLike]
    reach: float
    """How far apart, in the vector's units, two examples of one thing may be expected to lie."""
    recipe: str = "nearest-1"
    rehearsal: int = 256
    tightest: float = 0.85
    vector: str = "vector"

    def apart(self, first: Features, second: Features) -> float:
        return float(np.linalg.norm(first["vector"] - second["vector"])) / self.reach

    def describe(self, example: E) -> Mapping[str, Array]:
        return {"vector": np.asarray(self.numbers(example), np.float32).ravel()}

    def fit(self, taught: Taught, seed: int) -> Judge:
        vectors = taught.column("vector")

        def opinion(query: Features) -> Opinion:
            distances = np.linalg.norm(vectors - query["vector"], axis=1) / self.reach
            nearest = taught.least(distances)
            return Opinion({"nearest": -SHARPNESS * np.log(nearest + FLOOR)}, nearest.item, distances)

        def judge(queries: Sequence[Features]) -> list[Opinion]:
            return [opinion(query) for query in queries]

        return judge
