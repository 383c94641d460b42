"""Which examples are taught and which are asked about, in each round of an evaluation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from tutee.arrays import Ints, Mask
from tutee.errors import BadInputError
from tutee.learning.taught import Features, Taught, ranks, turns

By = Literal["teacher", "take"]
Kind = Literal["known", "unknown", "takes", "teachers", "participant"]

FOLDS = {"take": 6, "teacher": 8}
"""Even, so that two cores get as many each."""
SIZES = (1, 2, 3, 5, 8, 12, 20, 35, 60, 100)
"""Of takes for each label, and of teachers, on a learning curve."""
SHARED = 0.8
"""The share of examples whose label a second teacher taught too, from which the split is by teacher."""
FRAMES = 8
"""Of one take that are asked about. More would repeat each other."""
MOST_ASKED, MOST_ON_A_CURVE = 2000, 500
"""Examples that are asked about over all folds: enough for an interval of about 2 and 4 points."""
NEIGHBOURS = 0.2
"""Two successive pictures closer than this, by `Method.apart`, are frames of one scene that were saved as photos."""


class Round(NamedTuple):
    kind: Kind
    size: int
    """Of takes or teachers, on a curve."""
    teach: Ints
    ask: Ints


@dataclass(frozen=True)
class Plan:
    """Each array has a row for each example."""

    labels: Ints
    takes: Ints
    teachers: Ints
    by: By
    order: Ints
    """The rows, shuffled."""

    @classmethod
    def of(
        cls, taught: Taught, by: By | None, seed: int, apart: Callable[[Features, Features], float] | None = None
    ) -> Self:
        """With `apart`, neighbouring frames are found and kept together."""
        people = np.unique([entry.teacher or "" for entry in taught.entries], return_inverse=True)[1]
        if by == "teacher" and not people.any():
            raise BadInputError("a split by teacher needs the examples of two teachers or more")
        by = by or ("teacher" if np.mean(_variety(taught.labels, people) > 1) >= SHARED else "take")
        order = np.lexsort((taught.labels, taught.digests))[np.random.default_rng(seed).permutation(len(taught))]
        takes = _joined(taught, apart) if by == "take" else np.unique(taught.takes, return_inverse=True)[1]
        return cls(taught.labels, takes, people, by, order)

    @property
    def groups(self) -> Ints:
        """What is held out whole."""
        return self.teachers if self.by == "teacher" else self.takes

    @cached_property
    def folds(self) -> Ints:
        """Takes are dealt label by label, so that each fold has its share of every label."""
        groups, first = np.unique(self.groups[self.order], return_index=True)
        dealt = np.lexsort((first, self.labels[self.order[first]] * (self.by == "take")))
        return (np.argsort(dealt) % FOLDS[self.by])[np.searchsorted(groups, self.groups)]

    @cached_property
    def testable(self) -> Mask:
        """Whether something of an example's label is left when its fold is held out."""
        return _variety(self.labels, self.folds) > 1

    def sample(self, among: Mask, most: int) -> Ints:
        """Rows spread evenly over the labels, and within each over its takes."""
        rows = self.order[among[self.order]]
        frame = ranks(self.takes[rows] * (self.labels.max() + 1) + self.labels[rows])
        rows = rows[np.argsort(frame, kind="stable")][: np.count_nonzero(frame < FRAMES)]
        return np.sort(rows[np.argsort(ranks(self.labels[rows]), kind="stable")][:most])

    def rounds(self) -> Iterator[Round]:
        """Fold by fold, each beginning with the round of the kind "known"."""
        asked, few = self.sample(self.testable, MOST_ASKED), self.sample(self.testable, MOST_ON_A_CURVE)
        folds = np.unique(self.folds[asked])
        takes = [size for size in SIZES if size < self._usual_takes()]
        teachers = [size for size in SIZES if size < self._fewest_teachers()] if self.by == "teacher" else []
        for number, fold in enumerate(folds):
            held = self.folds == fold
            teach, ask = np.flatnonzero(~held), few[held[few]]
            yield Round("known", 0, teach, asked[held[asked]])
            strangers = (self.labels - number) % max(min(len(folds), self.labels.max() + 1), 2) == 0
            if strangers.any() and not strangers[teach].all():
                new = self.sample(strangers & (held | ~self.testable), MOST_ON_A_CURVE // len(folds))
                yield Round("unknown", 0, teach[~strangers[teach]], np.union1d(new, ask[~strangers[ask]]))
            rows = self.order[np.random.default_rng(fold).permutation(len(held))]
            rows = rows[~held[rows]]
            take, teacher = turns(self.takes[rows], self.labels[rows]), turns(self.teachers[rows], 0 * rows)
            yield from (Round("takes", size, np.sort(rows[take < size]), ask) for size in takes)
            yield from (Round("teachers", size, np.sort(rows[teacher < size]), ask) for size in teachers)

    def full_size(self, kind: Kind) -> float:
        """Where on a curve the rounds lie that teach all but their fold."""
        return self._usual_takes() if kind == "takes" else self._fewest_teachers()

    def _usual_takes(self) -> float:
        counts = _variety(self.labels, self.takes)[np.unique(self.labels, return_index=True)[1]]
        folds = min(len(np.unique(self.folds)), int(counts.max()))
        return round(float(np.mean(counts[counts > 1])) * (1 - 1 / folds), 1) if folds > 1 else 0

    def _fewest_teachers(self) -> int:
        count = int(self.teachers.max()) + 1
        return count + count // -FOLDS["teacher"]


def _variety(labels: Ints, values: Ints) -> Ints:
    """For each row, how many different values its label has."""
    span = int(values.max()) + 1
    return np.bincount(np.unique(labels * span + values) // span)[labels]


def _joined(taught: Taught, apart: Callable[[Features, Features], float] | None) -> Ints:
    """The takes, where those count as one that share an example or follow each other as frames do."""
    from scipy.sparse import coo_array, csgraph

    takes = np.unique(taught.takes, return_inverse=True)[1]
    _, first, copy = np.unique(taught.digests, return_index=True, return_inverse=True)
    links = [np.stack([takes, takes[first][copy]])]
    if apart:
        rows = np.flatnonzero((np.diff(taught.labels) == 0) & (np.diff(takes) != 0))
        rows = rows[[apart(*taught.features[row : row + 2]) < NEIGHBOURS for row in rows]]
        links.append(np.stack([takes[rows], takes[rows + 1]]))
    ends, count = np.hstack(links), int(takes.max()) + 1
    graph = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1][takes], np.int64)
