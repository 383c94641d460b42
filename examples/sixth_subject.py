"""A subject of your own: secret knocks. It gets names, undo, "I don't know", questions and export from tutee.

python examples/sixth_subject.py     # runs the contract checks, then teaches and asks
"""

import json
from functools import partial

import numpy as np

from tutee import Tutee
from tutee.checks import check_subject
from tutee.errors import BadInputError
from tutee.learning.nearest import Nearest
from tutee.learning.sense import Sense

MOST_KNOCKS = 12


def rhythm(times):
    """Each pause as a share of the whole, so that the tempo does not matter."""
    pauses = np.diff(times) / (times[-1] - times[0])
    return np.pad(pauses, (0, MOST_KNOCKS - len(times)))


class Knocks(Sense):
    name = "knocks"
    methods = {"nearest": partial(Nearest, rhythm, reach=0.1)}  # noqa: RUF012

    def read(self, given):
        times = np.asarray(given, float)
        if times.ndim != 1 or not 2 <= len(times) <= MOST_KNOCKS or not (np.diff(times) > 0).all():
            raise BadInputError(f"a knock is 2 to {MOST_KNOCKS} rising times, in seconds")
        return times

    def pack(self, example):
        return {"times.json": json.dumps(example.tolist()).encode()}

    def unpack(self, parts):
        return self.read(json.loads(parts["times.json"]))


def knocked(pauses, seed):
    """As a hand would: at some tempo, and never quite the same."""
    random = np.random.default_rng(seed)
    return np.cumsum([0, *np.multiply(pauses, random.uniform(0.2, 0.4) * random.normal(1, 0.04, len(pauses)))])


if __name__ == "__main__":
    rhythms = {"friend": [2, 1, 1, 2], "postman": [1, 1], "neighbour": [1, 3, 1]}
    examples = {name: [knocked(pauses, seed) for seed in range(4)] for name, pauses in rhythms.items()}
    check_subject(lambda robot: robot.add(Knocks()), examples)
    with Tutee() as robot:
        knocks = robot.add(Knocks())
        for name, shown in examples.items():
            knocks.teach(name, shown)
        print(knocks.recognize(np.array([0, 1.0, 1.5, 2.0, 3.0])).message)
        print(knocks.recognize(np.array([0, 0.1, 0.2, 0.3, 0.4, 2.0])).message)
