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


def play(stream, frames, rate=15, start=0.0):
    return [stream.observe(frame, start + i / rate) for i, frame in enumerate(frames)]


class Show:
    """Holds things up to a subject one after another, with an empty scene between them."""

    def __init__(self, subject, nothing=None):
        self.subject, self.nothing, self.time = subject, nothing, 0.0

    def __call__(self, *things, seconds=1.0, pause=1.0):
        """The questions that came."""
        frames = [
            frame for thing in things for frame in [thing] * round(15 * seconds) + [self.nothing] * round(15 * pause)
        ]
        verdicts = play(self.subject, frames, start=self.time)
        self.time += len(frames) / 15
        return [verdict.question for verdict in verdicts if verdict.question]
