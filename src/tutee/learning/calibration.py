"""Fitting confidence, fusion weights and the limit of "unknown" to the user's own examples.

Every method comes with priors: weights of 1 and a limit of 1. Held-out takes move these as far as their number
warrants. No negative examples are needed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.learning.fusion import fuse, softmax
from tutee.learning.method import Opinion
from tutee.learning.taught import Taught

JOINT_SPREAD, OWN_SPREAD = 0.15, 0.25
"""Prior standard deviations of the logarithm of the weights: of all together, and of each by itself.
They are tight because a user's examples resemble each other more than they do what is asked later."""
KNOWN_SHARE = 0.9
"""Of held-out examples, at least this share should come out as known."""
HEADROOM = 1.1
"""Later queries are this much odder than held-out examples."""
PRIOR_TAKES = 2.0
"""How many held-out takes the prior limit is worth."""
NARROWING = 1.7
"""The limit comes down from its prior only to this many times the held-out oddity."""
NEAR_COPIES = 0.15
"""Held-out examples less odd than this are frames of one still scene, and say nothing about the limit."""


@dataclass(frozen=True)
class Calibration:
    weights: Mapping[str, float] = field(default_factory=dict)
    limit: float = 1.0
    """The oddity at which strangeness is 1."""


def calibrate(panel: Taught, trials: Sequence[tuple[int, Opinion]], tightest: float) -> Calibration:
    """`trials` are the panel's rows, each with the opinion of it when it was held out."""
    if not trials:
        return Calibration()
    rows, opinions = np.array([row for row, _ in trials]), [opinion for _, opinion in trials]
    truth = panel.labels[rows]
    _, take, frames = np.unique(panel.takes[rows], return_inverse=True, return_counts=True)
    worth = 1 / frames[take]
    weights = _weights(opinions, truth, worth)
    right = np.array([fuse(opinion.voters, weights).argmax() for opinion in opinions]) == truth
    oddities = np.array([opinion.oddity(label) for opinion, label in zip(opinions, truth, strict=True)])
    return Calibration(weights, _limit(oddities[right], worth[right], tightest))


def _weights(opinions: Sequence[Opinion], truth: Ints, worth: Floats) -> dict[str, float]:
    """The most probable weights, by Gauss-Newton steps on their logarithms."""
    voters = sorted({name for opinion in opinions for name in opinion.voters})
    silent = np.zeros_like(next(iter(opinions[0].voters.values())))
    votes = np.array([[opinion.voters.get(name, silent) for name in voters] for opinion in opinions]).swapaxes(1, 2)
    precision = np.linalg.inv(JOINT_SPREAD**2 + OWN_SPREAD**2 * np.eye(len(voters)))
    trials, logs = np.arange(len(truth)), np.zeros(len(voters))
    for _ in range(12):
        scaled = votes * np.exp(logs)
        chances = softmax(scaled.sum(axis=2))
        centred = scaled - np.einsum("tl,tlv->tv", chances, scaled)[:, None]
        # A confident miss is more often a wrongly named example than a fault of the weights: it counts for less.
        credit = worth * chances[trials, truth] / (chances[trials, truth] + 0.01 / len(silent))
        slope = credit @ centred[trials, truth] - precision @ logs
        curvature = np.einsum("tl,tlv,tlw->vw", credit[:, None] * chances, centred, centred) + precision
        logs += 0.7 * np.linalg.solve(curvature, slope).clip(-0.5, 0.5)
    return dict(zip(voters, np.exp(logs).tolist(), strict=True))


def _limit(oddities: Floats, worth: Floats, tightest: float) -> float:
    if not len(oddities):
        return 1.0
    seen = float(np.quantile(oddities, KNOWN_SHARE, weights=worth, method="inverted_cdf"))
    if seen < NEAR_COPIES:
        return 1.0
    return float(
        max(HEADROOM * seen, min(NARROWING * seen, 1), tightest) ** (worth.sum() / (worth.sum() + PRIOR_TAKES))
    )
