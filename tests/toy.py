"""A subject whose examples are points, for testing what all subjects share without a model."""

import json
from functools import partial

import numpy as np

from tutee.errors import NothingSeenError
from tutee.learning.nearest import Nearest
from tutee.learning.sense import Sense


class Points(Sense):
    name = "points"
    methods = {"nearest": partial(Nearest, np.asarray, reach=1.0)}  # noqa: RUF012

    def read(self, given):
        if given is None:
            raise NothingSeenError("I can't see a point.")
        return np.asarray(given, float)

    def pack(self, example):
        return {"point.json": json.dumps(example.tolist()).encode()}

    def unpack(self, parts):
        return self.read(json.loads(parts["point.json"]))


def at(*coordinates):
    return np.array(coordinates, float)


def around(centre, count, spread=0.15, seed=0):
    return list(np.random.default_rng([seed, *np.abs(np.int64(centre))]).normal(centre, spread, (count, len(centre))))
