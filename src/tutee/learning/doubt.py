"""Strategies for asking: how much an answer about a verdict would be worth, from 0 to 1."""

import random
from collections.abc import Callable, Mapping

import numpy as np

from tutee.arrays import Floats
from tutee.learning.verdict import Verdict

RANDOM_SHARE = 0.25
"""Of sightings, that the strategy `random` asks about."""


def _bits(chances: Floats) -> float:
    return float(-(chances * np.log2(np.maximum(chances, 1e-12))).sum())


def margin(verdict: Verdict) -> float:
    """One less the lead of the likeliest label over the next. The lead shrinks when it may be neither."""
    first, second, *_ = *verdict.scores.values(), 0.0
    return 1 - verdict.confidence * (first - second) / first


def entropy(verdict: Verdict) -> float:
    """Of the scores, in bits, up to the one bit that a yes or no can give."""
    return min(_bits(np.array(list(verdict.scores.values()))), 1.0)


def divergence(verdict: Verdict) -> float:
    """Jensen-Shannon, base 2, between the committee's members; scaled so that total disagreement is 1."""
    chances = np.array([[member[label] for label in verdict.scores] for member in verdict.members.values()])
    if min(chances.shape) < 2:
        return 0.0
    return max(_bits(chances.mean(axis=0)) - _bits(chances) / len(chances), 0) / float(np.log2(min(chances.shape)))


STRATEGIES: Mapping[str, Callable[[Verdict, random.Random], float]] = {
    "margin": lambda verdict, _: margin(verdict),
    "entropy": lambda verdict, _: entropy(verdict),
    "divergence": lambda verdict, _: divergence(verdict),
    "published": lambda verdict, chance: float(chance.random() < divergence(verdict)),
    "random": lambda _, chance: float(chance.random() < RANDOM_SHARE),
    "always": lambda *_: 1.0,
    "never": lambda *_: 0.0,
}
