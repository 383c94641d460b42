"""The default method for activities. Steps may be missing, added, misread or in another order.

Three members vote. `likeness` compares bags of traits, `core` asks which steps an activity usually has, and `order`
aligns the steps with each stored performance.
"""

from collections.abc import Sequence

import numpy as np

from tutee.activities.alignment import alignments
from tutee.activities.index import Index
from tutee.activities.traits import BAGS, REACH, Reader, Traits
from tutee.arrays import Array, Floats
from tutee.learning.fusion import fuse
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Taught, ranks

LIKENESS, CORE, ORDER = 0.65, 0.2, 0.33
"""The members' weights before calibration."""
BANDWIDTH = 0.1
"""An example that is this much less alike counts e times less."""
INDEPENDENT = 5.0
"""Steps. A longer performance tells more, but not in proportion: its steps come in groups."""
SEEN, BAGS_OF_TRACKS = 0.3, 1.5
"""Beside stated steps: what those that were seen in tracks are worth, since one movement may be read in several ways;
and what their likeness is worth, since it rests on more bags."""
UNHEARD_OF = 0.5
"""What a trait that was never taught counts, beside one of a single activity."""
REPEATS = 2.0
"""Stated steps that were taught word for word go by those lessons' votes. The members together count as so many."""
RIVALS, NEIGHBOURS = 5, 16
"""Labels with which a query is aligned, and examples of each."""


class Steps(Reader):
    def fit(self, taught: Taught, seed: int) -> Judge:
        read = self.reading()
        known = _Known(taught, [read(features) for features in taught.features])
        return lambda queries: [query.judged(known.opinion(query), taught.names) for query in map(read, queries)]


class _Known:
    def __init__(self, taught: Taught, stored: Sequence[Traits]) -> None:
        self._taught, self._stored, labels = taught, stored, taught.labels
        self._sizes = sizes = np.bincount(labels).astype(float)

        codes, bags, strengths, rows = _stacked([one.bags for one in stored])
        self._labels_with = Index(codes, labels[rows], 1 / sizes[labels[rows]], len(sizes))
        values, cells = strengths * self._rarity(codes), rows * len(BAGS) + bags
        norms = np.sqrt(np.bincount(cells, values**2, len(stored) * len(BAGS)))
        self._traits = Index(codes, cells, values / norms[cells], len(norms))
        self._has = (norms > 0).reshape(len(stored), len(BAGS))

        codes, rows = _stacked([(one.marks,) for one in stored])
        marks = self._marks = Index(codes, labels[rows], np.ones(len(rows)), len(sizes))
        misses = np.log1p(-marks.values / (sizes[marks.owners] + 1 - self._usual(marks.codes)))
        distinct, which = np.unique(sizes, return_inverse=True)
        others = np.log1p(-self._usual(np.unique(codes)) / (distinct[:, None] + 1)).sum(axis=1)[which]
        self._none = others + np.bincount(marks.owners, misses, len(sizes))
        """For each label, the log-chance of a performance without any step."""

        codes, rows = _stacked([(one.sequence,) for one in stored])
        self._steps = Index(codes, labels[rows], np.ones(len(rows)), len(sizes))
        self._lengths, self._kinds = np.bincount(labels[rows], minlength=len(sizes)), max(len(np.unique(codes)), 2)

        self._same: dict[bytes, list[int]] = {}
        for one, label in zip(stored, labels.tolist(), strict=True):
            self._same.setdefault(one.sequence.tobytes(), []).append(label)

    def opinion(self, query: Traits) -> Opinion:
        (alike, same_steps), labels = self._alike(query), self._taught.labels
        likeness = np.log(np.bincount(labels, np.exp((alike - 1) / BANDWIDTH)) / self._sizes)
        temper = min(1, (INDEPENDENT / max(len(query.sequence), 1)) ** 0.5) * (SEEN if query.tracked else 1)
        members = {
            "likeness": LIKENESS * likeness * (BAGS_OF_TRACKS if query.tracked else 1),
            "core": CORE * temper * self._core(query),
        }
        members["order"] = ORDER * temper * self._order(query, alike, members["likeness"] + members["core"])
        if not (query.tracked or query.ongoing) and (same := self._same.get(query.sequence.tobytes())):
            votes = np.bincount(same, minlength=len(likeness)) + REPEATS * fuse(members, {})
            members = {"repeats": np.log(votes + 1e-300)}
        distances = (1 - (alike + same_steps) / 2).clip(0) / REACH
        return Opinion(members, self._taught.least(distances).item, distances)

    def _rarity(self, codes: Array) -> Floats:
        """A trait of few activities tells more. What nobody has done before is mostly incidental."""
        spread, labels = self._labels_with.totals(codes), max(len(self._sizes), 3)
        return np.asarray(
            np.log(1 + labels / np.where(spread > 0, spread + 0.5, 1.5)) * np.where(spread > 0, 1, UNHEARD_OF)
        )

    def _usual(self, marks: Array) -> Floats:
        return np.asarray((self._marks.totals(marks) + 0.5) / (len(self._stored) + 1))

    def _alike(self, query: Traits) -> tuple[Floats, Floats]:
        """To each example: the mean cosine of the bags that both have, and that of the whole steps alone.

        What is yet to come does not count.
        """
        codes, bags, strengths = query.bags
        values = strengths * self._rarity(codes)
        norms = np.sqrt(np.bincount(bags, values**2, len(BAGS)))
        which, cells, stored = self._traits.find(codes)
        cosines: Array = np.bincount(cells, stored * (values / norms[bags])[which], self._has.size)
        if query.ongoing:
            cosines = cosines**2 / (np.bincount(cells, stored**2, self._has.size) + 1e-12)
        weights = self._has * (norms > 0) * np.array(list(BAGS.values()))
        cosines = cosines.reshape(weights.shape)
        return (cosines * weights).sum(axis=1) / weights.sum(axis=1), cosines[:, 0]

    def _core(self, query: Traits) -> Floats:
        marks = query.marks[self._marks.totals(query.marks) > 0]
        chances = (self._marks.table(marks) + self._usual(marks)) / (self._sizes[:, None] + 1)
        if query.ongoing:
            return np.asarray(np.log(chances).sum(axis=1))
        return np.asarray(self._none + np.log(chances / (1 - chances)).sum(axis=1))

    def _order(self, query: Traits, alike: Floats, so_far: Floats) -> Floats:
        labels, rivals = self._taught.labels, np.argsort(-so_far.round(6), kind="stable")[:RIVALS]
        rows = np.flatnonzero(np.isin(np.arange(len(so_far)), rivals)[labels])
        rows = rows[np.lexsort((self._taught.digests[rows], -alike[rows].round(9)))]
        rows = rows[ranks(labels[rows]) < NEIGHBOURS]
        usual = (self._steps.table(query.sequence) + 3 / self._kinds) / (self._lengths[:, None] + 3)
        stored, stray = (
            [self._stored[row].sequence for row in rows.tolist()],
            (usual[labels[rows]] + 1 / self._kinds) / 2,
        )
        odds = np.full(len(so_far), -np.inf)
        np.logaddexp.at(odds, labels[rows], alignments(query.sequence, stored, stray, whole=not query.ongoing))
        odds -= np.log(self._sizes)
        return odds.clip(odds[rivals].min())


def _stacked(examples: Sequence[Sequence[Array]]) -> list[Array]:
    """Each of their arrays, end to end, and then the example that each item is of."""
    rows = np.repeat(np.arange(len(examples)), [len(arrays[0]) for arrays in examples])
    return [*map(np.concatenate, zip(*examples, strict=True)), rows]
