"""Combining the members of a committee."""

from collections.abc import Mapping

import numpy as np

from tutee.arrays import Floats


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=-1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def fuse(voters: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """A probability for each label: a product of experts, each raised to its weight."""
    return softmax(np.sum([weights.get(name, 1.0) * log_odds for name, log_odds in voters.items()], axis=0))
