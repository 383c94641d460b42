"""A self-organising map, which turns a recording into a sequence of tokens."""

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.touch.scatter import squared_distances

SIDE = 6
EPOCHS = 10
MOST_SAMPLES = 4000
"""The map is trained on a random sample of all the moments."""
WIDEST, NARROWEST = SIDE / 2, 0.4
"""The neighbourhood at the first epoch and at the last, in nodes."""


class Som:
    def __init__(self, moments: Floats, seed: int) -> None:
        """The batch algorithm, from nodes that are drawn among the moments."""
        random = np.random.default_rng(seed)
        moments = moments[random.permutation(len(moments))[:MOST_SAMPLES]].astype(float)
        self._centre = moments.mean(axis=0)
        self.nodes = random.choice(moments, SIDE**2) - self._centre
        places = np.indices((SIDE, SIDE), float).reshape(2, -1).T
        for width in np.geomspace(WIDEST, NARROWEST, EPOCHS):
            won = np.eye(SIDE**2)[self.tokens(moments)]
            pull = np.exp(-squared_distances(places, places) / (2 * width**2))
            self.nodes = pull @ (won.T @ moments) / (pull @ won.sum(axis=0))[:, None] - self._centre

    def tokens(self, moments: Floats) -> Ints:
        """The most activated node at each moment. Sound at another rate is compared in the bands that both have."""
        width = min(moments.shape[1], len(self._centre))
        distances = squared_distances(moments[:, :width] - self._centre[:width], self.nodes[:, :width])
        return np.asarray(distances.argmin(axis=1))
