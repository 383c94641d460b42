"""The chance that someone takes a hand: a Gaussian process classifier that starts from common sense."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.spatial.distance import cdist
from scipy.special import expit

from tutee.arrays import Floats
from tutee.greeting.cues import NAMES, weights
from tutee.greeting.experience import Row

COMMON_SENSE = weights(near=0.5, in_reach=2.2, off_centre=-0.3, crossing=-0.4, offers=-2) + weights(
    facing=0.6, squared=0.2, face=0.3, gaze=0.7, gazed=0.3, busy=-0.8
)
USUAL = -2.0
"""Log-odds: of each cue, and with none. Whoever is in reach, faces the robot and has free hands will likely take it."""
LEVEL, SLOPE, LOCAL = 2.0, 0.5, 3.0
"""How wrong common sense may be, as standard deviations of the log-odds: for everyone, for each cue, and for a kind of
person."""
ALIKE = 12.0
"""The sum of the differences in their cues at which two people's local errors have a correlation of 1/e."""
NEWTON_STEPS = 7


class Acceptance:
    """Fitted by Laplace's approximation (Rasmussen and Williams 2006, algorithm 3.1)."""

    def __init__(self, offers: Sequence[Row]) -> None:
        self._cues = np.array([offer.cues for offer in offers]).reshape(-1, len(NAMES))
        taken = np.array([offer.reward > 0 for offer in offers], bool)
        self.welcome = self._cues[taken]
        """The cues of those who took it."""
        kernel, expected = _kernel(self._cues, self._cues), self._cues @ COMMON_SENSE + USUAL
        odds = np.zeros(len(offers))  # From even odds Newton's method does not overshoot, however wrong the prior.
        for _ in range(NEWTON_STEPS):
            chance = expit(odds)
            self._root = root = np.sqrt(chance * (1 - chance))
            self._factor = cholesky(np.eye(len(odds)) + root[:, None] * kernel * root, lower=True, check_finite=False)
            pull = root**2 * (odds - expected) + taken - chance
            self._weights = pull - root * cho_solve((self._factor, True), root * (kernel @ pull), check_finite=False)
            odds = expected + kernel @ self._weights

    def chance(self, cues: Floats, hope: Floats | None = None) -> Floats:
        """For each row of cues. `hope` adds so many standard deviations to each one's log-odds."""
        kernel = _kernel(cues, self._cues)
        odds = cues @ COMMON_SENSE + USUAL + kernel @ self._weights
        if hope is not None:
            explained = solve_triangular(self._factor, (kernel * self._root).T, lower=True, check_finite=False)
            variance = LEVEL**2 + SLOPE**2 * (cues**2).sum(axis=1) + LOCAL**2 - (explained**2).sum(axis=0)
            odds += hope * np.sqrt(variance.clip(0))
        return np.asarray(expit(odds))


def _kernel(first: Floats, second: Floats) -> Floats:
    local = np.exp(cdist(first, second, "cityblock") / -ALIKE)
    return np.asarray(LEVEL**2 + SLOPE**2 * first @ second.T + LOCAL**2 * local)
