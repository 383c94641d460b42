"""The default method for activities. Steps may be missing, added, misread or in another order.

Three members vote. `likeness` compares bags of traits, `core` asks which steps an activity usually has, and `order`
aligns the steps with each stored performance.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tutee.activities.alignment import alignments
from tutee.activities.traits import BAGS, REACH, Reader, Traits
from tutee.arrays import Floats, Ints
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Taught, ranks

LIKENESS, CORE, ORDER = 0.6, 0.25, 0.3
"""The members' weights before calibration."""
BANDWIDTH = 0.1
"""An example that is this much less alike counts e times less."""
INDEPENDENT = 5.0
"""Steps. A longer performance tells more, but not in proportion: its steps come in groups."""
RIVALS, NEIGHBOURS = 8, 48
"""Labels with which a query is aligned, and examples of each."""


class Steps(Reader):
    def fit(self, taught: Taught, seed: int) -> Judge:
        read = self.reading()
        known = _Known(taught, [read(features) for features in taught.features])
        return lambda queries: [query.judged(known.opinion(query), taught.names) for query in map(read, queries)]


class _Index:
    """Which examples have which codes."""

    def __init__(self, codes: Sequence[Ints], labels: Ints) -> None:
        self.rows = np.repeat(np.arange(len(codes)), list(map(len, codes)))
        self.codes, self.columns = np.unique(np.concatenate([*codes, [-1]]), return_inverse=True)
        self.columns = self.columns[:-1]
        shape = labels.max() + 1, len(self.codes)
        self.counts = sparse.csc_array((np.ones(len(self.rows)), (labels[self.rows], self.columns)), shape)
        """How often each label has each code. The first column is empty, and stands for any code that is not known."""

    def find(self, codes: Ints) -> Ints:
        columns = np.searchsorted(self.codes, codes).clip(max=len(self.codes) - 1)
        return np.asarray(columns * (self.codes[columns] == codes))


class _Known:
    def __init__(self, taught: Taught, stored: Sequence[Traits]) -> None:
        self._taught, self._stored, labels = taught, stored, taught.labels
        self._sizes = np.bincount(labels).astype(float)

        traits = self._traits = _Index([one.bags[0] for one in stored], labels)
        bags, strengths = np.concatenate([o.bags[1] for o in stored]), np.concatenate([o.bags[2] for o in stored])
        spread = traits.counts.T @ (1 / self._sizes)
        self._rarity = np.log(1 + max(len(self._sizes), 3) / (spread + 0.5))
        self._rarity[0] = np.log(1 + max(len(self._sizes), 3) / 1.5) / 2  # What nobody has done is mostly incidental.
        values, cells = strengths * self._rarity[traits.columns], traits.rows * len(BAGS) + bags
        norms = np.sqrt(np.bincount(cells, values**2, len(stored) * len(BAGS)))
        self._has = (norms > 0).reshape(len(stored), len(BAGS))
        self._vectors = sparse.csc_array((values / norms[cells], (cells, traits.columns)), (len(norms), len(spread)))

        marks = self._marks = _Index([one.marks for one in stored], labels)
        self._usual = (marks.counts.sum(axis=0) + 0.5) / (len(stored) + 1)
        own = marks.counts.tocoo()
        misses = np.log1p(-own.data / (self._sizes[own.row] + 1 - self._usual[own.col]))
        distinct, which = np.unique(self._sizes, return_inverse=True)
        others = np.log1p(-self._usual[1:] / (distinct[:, None] + 1)).sum(axis=1)[which]
        self._none = others + np.bincount(own.row, misses, len(self._sizes))
        """For each label, the log-chance of a performance without any step."""

        self._steps = _Index([one.sequence for one in stored], labels)
        self._lengths = self._steps.counts.sum(axis=1)

    def opinion(self, query: Traits) -> Opinion:
        alike, labels = self._alike(query), self._taught.labels
        likeness = np.log(np.bincount(labels, np.exp((alike - 1) / BANDWIDTH)) / self._sizes)
        temper = min(1, (INDEPENDENT / max(len(query.sequence), 1)) ** 0.5)
        members = {"likeness": LIKENESS * likeness, "core": CORE * temper * self._core(query)}
        members["order"] = ORDER * temper * self._order(query, alike, members["likeness"] + members["core"])
        distances = (1 - alike).clip(0) / REACH
        return Opinion(members, self._taught.least(distances).item, distances)

    def _alike(self, query: Traits) -> Floats:
        """To each example: the mean cosine of the bags that both have. What is yet to come does not count."""
        codes, bags, strengths = query.bags
        columns = self._traits.find(codes)
        values = strengths * self._rarity[columns]
        norms = np.sqrt(np.bincount(bags, values**2, len(BAGS)))
        shared = self._vectors[:, columns]
        cosines = shared @ (values / norms[bags])
        if query.ongoing:
            cosines /= np.sqrt(shared.power(2).sum(axis=1)) + 1e-12
        weights = self._has * (norms > 0) * np.array(list(BAGS.values()))
        return np.asarray((cosines.reshape(weights.shape) * weights).sum(axis=1) / weights.sum(axis=1))

    def _core(self, query: Traits) -> Floats:
        columns = self._marks.find(query.marks)
        columns = columns[columns > 0]
        chances = (self._marks.counts[:, columns].toarray() + self._usual[columns]) / (self._sizes[:, None] + 1)
        if query.ongoing:
            return np.asarray(np.log(chances).sum(axis=1))
        return np.asarray(self._none + np.log(chances / (1 - chances)).sum(axis=1))

    def _order(self, query: Traits, alike: Floats, so_far: Floats) -> Floats:
        labels, rivals = self._taught.labels, np.argsort(-so_far.round(6), kind="stable")[:RIVALS]
        rows = np.flatnonzero(np.isin(labels, rivals))
        rows = rows[np.lexsort((self._taught.digests[rows], -alike[rows].round(9)))]
        rows = rows[ranks(labels[rows]) < NEIGHBOURS]
        columns, kinds = self._steps.find(query.sequence), max(len(self._steps.codes) - 1, 2)
        usual = (self._steps.counts[:, columns].toarray() + 3 / kinds) / (self._lengths[:, None] + 3)
        stray = (usual[labels[rows]] + 1 / kinds) / 2
        chances = alignments(
            query.sequence, [self._stored[row].sequence for row in rows.tolist()], stray, whole=not query.ongoing
        )
        odds = np.full(len(so_far), -np.inf)
        np.logaddexp.at(odds, labels[rows], chances)
        odds -= np.log(self._sizes.clip(max=NEIGHBOURS))
        return odds.clip(odds[rivals].min())
