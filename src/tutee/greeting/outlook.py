"""What waiting, looking and waving lead to, for one person: fitted Q-iteration on a Bayesian linear model."""

from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats, Mask
from tutee.greeting.acceptance import Acceptance
from tutee.greeting.cues import NAMES, weights
from tutee.greeting.decision import HANDSHAKE
from tutee.greeting.experience import Row

DISCOUNT = 0.9
"""For each step, since people do not wait long."""
EFFORT = np.array([0.0, 0.01, 0.03])
"""Of waiting, looking and waving, in accepted hands. It keeps the robot still for those who show no interest."""
MOST_WAVES, MOST_OFFERS = 2, 1
"""That one person gets, whatever has been learned."""
SHARES = np.array([[0.4, -0.1, 0.1, 0.0], [0.45, -0.02, 0.1, 0.0], [0.35, 0.25, -0.1, -0.15]])
"""Common sense: the share of a person's promise that waiting, looking and waving keep. The columns are for anyone, and
what is added if they are out of reach, if they approach, and for each wave that they have had."""
NOISE, SHARE_DOUBT, CUE_DOUBT, LEVEL_DOUBT = 0.3, 0.2, 0.03, 0.1
"""Standard deviations: of one step's outcome, and of the prior on a share, on a cue's own weight and on the level."""
OWN = 0.5
"""The doubt about how one action differs from the others, over that about what they have in common."""
SWEEPS = 6
"""Steps that it looks ahead."""
ARRIVED = {
    "near": 1.0,
    "in_reach": 0.9,
    "left": 0.0,
    "off_centre": 0.0,
    "approaching": 0.5,
    "crossing": 0.0,
    "broad": 0.0,
}
"""The cues of place of someone who has come up to the robot, until those who took a hand show better."""

_PLACE = [NAMES.index(name) for name in ARRIVED]
_REACH, _APPROACHING, _WAVES, _OFFERS = map(NAMES.index, ("in_reach", "approaching", "waves", "offers"))
_DOUBTS = np.concatenate([np.full(4, SHARE_DOUBT), CUE_DOUBT + weights(), [LEVEL_DOUBT]])


class Outlook:
    def __init__(self, rows: Sequence[Row], acceptance: Acceptance, penalty: float) -> None:
        self._penalty, rows = penalty, [row for row in rows if row.action != HANDSHAKE and not row.cues[_OFFERS]]
        places = np.vstack([list(ARRIVED.values()), acceptance.welcome[:, _PLACE]])
        self._arrived = places.mean(axis=0)
        prior = np.pad(SHARES, ((0, 0), (0, len(_DOUBTS) - SHARES.shape[1])))
        now = np.array([row.cues for row in rows]).reshape(-1, len(NAMES))
        after = np.array([row.after or row.cues for row in rows]).reshape(-1, len(NAMES))
        actions, rewards = np.array([row.action for row in rows], int), np.array([row.reward for row in rows])
        goes_on = np.array([row.after is not None for row in rows], bool)
        terms, later = self._terms(now, acceptance), self._terms(after, acceptance)
        design = (np.eye(HANDSHAKE)[actions, :, None] * terms[:, None]).reshape(len(rows), prior.size)
        spread = np.kron(1 + OWN**2 * np.eye(HANDSHAKE), np.diag(_DOUBTS**2))
        self._covariance = np.linalg.inv(np.linalg.inv(spread) + design.T @ design / NOISE**2)
        self._weights, hands, may = prior, self._worth(acceptance.chance(after))[:, None], allowed(after)
        for _ in range(SWEEPS):
            best = np.where(may, np.hstack([later @ self._weights.T - EFFORT, hands]), 0).max(axis=1).clip(0)
            surprise = rewards + DISCOUNT * goes_on * best - design @ prior.ravel()
            self._weights = prior + (self._covariance @ (design.T @ surprise) / NOISE**2).reshape(prior.shape)

    def values(self, cues: Floats, acceptance: Acceptance, hope: Floats | None = None) -> Floats:
        """Shaped (people, actions)."""
        gestures = self._terms(cues, acceptance) @ self._weights.T - EFFORT
        return np.column_stack([gestures, self._worth(acceptance.chance(cues, hope))])

    def dreamt(self, cues: Floats, acceptance: Acceptance, random: np.random.Generator) -> Floats:
        """What one draw of the weights adds to the values of each gesture (Thompson sampling)."""
        draw = np.linalg.cholesky(self._covariance) @ random.standard_normal(self._weights.size)
        added = self._terms(cues, acceptance) @ draw.reshape(self._weights.shape).T
        return np.pad(added - added[:, :1], ((0, 0), (0, 1)))

    def _worth(self, chance: Floats) -> Floats:
        return np.asarray(chance - (1 - chance) * self._penalty)

    def _terms(self, cues: Floats, acceptance: Acceptance) -> Floats:
        """A person's promise is what a hand would be worth if they came up, and held themselves as they do now."""
        arrived = cues.copy()
        arrived[:, _PLACE] = self._arrived
        promise, ones = self._worth(acceptance.chance(arrived)).clip(0)[:, None], np.ones(len(cues))
        shares = np.column_stack([ones, (1 - cues[:, _REACH]) / 2, cues[:, _APPROACHING].clip(0, 1), cues[:, _WAVES]])
        return np.column_stack([promise * shares, cues, ones])


def allowed(cues: Floats) -> Mask:
    """For each person and action. Whoever has had their hand is left alone."""
    fresh = cues[:, _OFFERS] < MOST_OFFERS
    return np.column_stack([np.ones(len(cues), bool), fresh, fresh & (cues[:, _WAVES] < MOST_WAVES), fresh])
