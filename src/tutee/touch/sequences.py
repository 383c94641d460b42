"""The two published recognisers of token sequences. Each gives a probability for each label, one row a query."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from tutee.arrays import Floats, Ints
from tutee.learning.fusion import softmax
from tutee.touch.som import SIDE

NEIGHBOURS = 3
TOKENS = SIDE**2
MOST_TRIED = 1000
"""Examples on which a recogniser estimates its own accuracy."""


class Recogniser(Protocol):
    def __init__(self, sequences: Sequence[Ints], labels: Ints, count: int) -> None: ...

    def chances(self, queries: Sequence[Ints], without: Ints | None = None) -> Floats:
        """`without` gives for each query the example that it is, and that is left out for it."""


def accuracy(recogniser: Recogniser, sequences: Sequence[Ints], labels: Ints) -> float:
    """With each example left out in turn. A half where no label has two."""
    rows = np.flatnonzero(np.bincount(labels)[labels] > 1)
    if not len(rows := rows[:: len(rows) // MOST_TRIED + 1]):
        return 0.5
    right = recogniser.chances([sequences[row] for row in rows.tolist()], rows).argmax(axis=1) == labels[rows]
    return float((right.sum() + 0.5) / (len(rows) + 1))


class Alignment:
    """k nearest neighbours under global (Needleman-Wunsch) alignment, where a mismatch and a gap each cost 1."""

    def __init__(self, sequences: Sequence[Ints], labels: Ints, count: int) -> None:
        self._texts, self._labels, self._count = _texts(sequences), labels, count

    def chances(self, queries: Sequence[Ints], without: Ints | None = None) -> Floats:
        from rapidfuzz import process
        from rapidfuzz.distance import Levenshtein

        alike = process.cdist(_texts(queries), self._texts, scorer=Levenshtein.normalized_similarity) + 1e-3
        if without is not None:
            alike[np.arange(len(queries)), without] = 0
        # Short sequences tie often. Those that tie for the last places share them.
        last = np.sort(alike, axis=1)[:, -min(NEIGHBOURS, alike.shape[1]), None]
        nearer, tied = alike > last, alike == last
        seats = nearer + tied * (NEIGHBOURS - nearer.sum(axis=1, keepdims=True)) / tied.sum(axis=1, keepdims=True)
        votes = np.zeros((self._count, len(queries)))
        np.add.at(votes, self._labels, (seats.clip(0, 1) * alike).T)
        return np.asarray((votes / votes.sum(axis=0)).T)


def _texts(sequences: Sequence[Ints]) -> list[bytes]:
    return [tokens.astype(np.uint8).tobytes() for tokens in sequences]


class Ngrams:
    """Multinomial naive Bayes on single tokens and pairs, with Laplace smoothing and equal priors."""

    def __init__(self, sequences: Sequence[Ints], labels: Ints, count: int) -> None:
        self._labels, self._counts = labels, np.ones((count, TOKENS + TOKENS**2))
        for tokens, label in zip(sequences, labels, strict=True):
            self._counts[label] += _grams(tokens)
        self._logs = _log_shares(self._counts)

    def chances(self, queries: Sequence[Ints], without: Ints | None = None) -> Floats:
        grams = np.array([_grams(tokens) for tokens in queries])
        log_odds = grams @ self._logs.T
        if without is not None:
            own = self._labels[without]
            log_odds[np.arange(len(own)), own] = (grams * _log_shares(self._counts[own] - grams)).sum(axis=1)
        return softmax(log_odds)


def _grams(tokens: Ints) -> Ints:
    pairs = TOKENS + tokens[:-1] * TOKENS + tokens[1:]
    return np.bincount(np.concatenate([tokens, pairs]), minlength=TOKENS + TOKENS**2)


def _log_shares(counts: Floats) -> Floats:
    return np.asarray(np.log(counts / counts.sum(axis=1, keepdims=True)))
