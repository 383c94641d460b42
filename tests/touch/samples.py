"""Made-up explorations: lifting tells the mass, crushing the stiffness, and shaking the contents."""

import numpy as np

from examples.shake_boxes import rattle
from tutee import Exploration

THINGS = {"rice": (0.3, 1.0, "rice"), "coins": (0.9, 2.5, "coins"), "marbles": (1.6, 0.3, "marbles")}
LEVERS = np.array([0.1, 4.0, 0.3, 2.5, 0.2, 1.0, 0.05])


def torque(behaviour, amount, seed=0, rate=500, seconds=1.0):
    """(time, 7): a load that comes on at once, or one that grows."""
    random, time = np.random.default_rng(seed), np.arange(int(seconds * rate)) / rate / seconds
    load = 1 / (1 + np.exp(-30 * (time - 0.3))) if behaviour == "lift" else -(time**2)
    noise = random.normal(0, 0.02 * (rate / 500) ** 0.5, (len(time), len(LEVERS)))
    return np.outer(load * amount * random.normal(1, 0.03), LEVERS) + noise


def exploration(mass, stiffness, contents, seed=0):
    signals = {
        "lift": {"torque": torque("lift", mass, seed)},
        "crush": {"torque": torque("crush", stiffness, seed + 1000)},
        "shake": {"audio": rattle(contents, seed, seconds=1.0, before=0.1, after=0.1)},
    }
    return Exploration(signals, rates={"torque": 500, "audio": 16_000})


def shaken(contents, seed=0, rate=16_000, **how):
    return Exploration({"shake": {"audio": rattle(contents, seed, rate, **how)}}, rates={"audio": rate})


def examples():
    return {
        name: [exploration(*thing, seed=10 * number + take) for take in range(4)]
        for number, (name, thing) in enumerate(THINGS.items())
    }
