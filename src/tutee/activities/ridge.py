"""A classifier that is fitted in one step: ridge regression on a fixed random layer."""

import numpy as np

from tutee.arrays import Floats, Ints

FLOOR = 0.1
"""Added to each cue's spread, so that one that hardly varies in the lessons is not magnified."""
BALANCE = 0.3
"""A label with n times the rows counts n ** (1 - BALANCE) times as much."""
KIND = 0.15
"""How far the kind of an object moves the layer's input, whose spread is about 1."""
BATCH = 4096


class Ridge:
    """Call it with rows to get a score for each label: about 1 for the right one and 0 for the others."""

    def __init__(
        self, rows: Floats, labels: Ints, width: int, penalty: float, seed: int, kinds: Ints | None = None
    ) -> None:
        draw, counts = np.random.default_rng(seed), np.bincount(labels)
        self._mean, self._seed = rows.mean(axis=0), seed
        self._layer = draw.standard_normal((rows.shape[1], width), np.float32)
        self._layer /= (rows.std(axis=0) + FLOOR)[:, None] * np.float32(rows.shape[1] ** 0.5)
        self._offsets = draw.standard_normal(width, np.float32) / 2
        self._kinds: dict[tuple[int, int], Floats] = {}
        for role, codes in enumerate(() if kinds is None else kinds.T):
            for code in np.unique(codes).tolist():
                self._kinds[role, code] = KIND * np.random.default_rng([seed, role, code]).standard_normal(width, "f4")
        worth = ((counts.max() / counts[labels]) ** (BALANCE / 2)).astype(np.float32)[:, None]
        if len(rows) < width:
            hidden = self._hidden(rows, kinds).astype(float) * worth
            wanted = worth * (labels[:, None] == np.arange(len(counts)))
            self._weights = (hidden.T @ _solved(hidden @ hidden.T, wanted, penalty)).astype(np.float32)
            return
        square, sums = np.zeros((width, width)), np.zeros((width, len(counts)))
        for start in range(0, len(rows), BATCH):
            part = slice(start, start + BATCH)
            hidden = self._hidden(rows[part], None if kinds is None else kinds[part]) * worth[part]
            square += hidden.T @ hidden
            sums += hidden.T @ (worth[part] * (labels[part, None] == np.arange(len(counts))))
        self._weights = _solved(square, sums, penalty).astype(np.float32)

    def __call__(self, rows: Floats, kinds: Ints | None = None) -> Floats:
        return np.asarray(self._hidden(rows, kinds) @ self._weights)

    def _hidden(self, rows: Floats, kinds: Ints | None) -> Floats:
        inputs = (rows - self._mean) @ self._layer + self._offsets
        for role, codes in enumerate(() if kinds is None else kinds.T):
            for code in np.unique(codes).tolist():
                inputs[codes == code] += self._kinds.get((role, code), 0)
        return np.asarray(np.maximum(inputs, 0) / np.float32(len(self._offsets) ** 0.5))


def _solved(square: Floats, wanted: Floats, penalty: float) -> Floats:
    return np.asarray(np.linalg.solve(square + penalty * np.eye(len(square)), wanted))
