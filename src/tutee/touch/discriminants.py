"""The default method: one discriminant for each aspect of each signal, and their log-odds added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from tutee.arrays import Array, Floats, Ints
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught, ranks
from tutee.touch import aspects
from tutee.touch.aspects import Aspect
from tutee.touch.discriminant import Scores
from tutee.touch.expert import Expert
from tutee.touch.signals import Felt

MOST_EXAMPLES, ROOM, FEWEST_EXAMPLES = 64, 4096, 10
"""Of one label and aspect: more add little, and every one costs time. Many labels share the room, down to the last."""
OVERLAP = 0.33
"""Aspects repeat each other, so the sum of n is divided by n to this power."""
KNOWN, LEEWAY = 1.2, 0.6
"""The mean of n aspects' distances, over the usual one, is odd from KNOWN + LEEWAY / sqrt(n)."""
MILD = 0.3
"""That mean is of this power of them, so that one aspect that went wrong does not make a thing strange."""
DISCORD, BY_CHANCE, MOST_DISCORD = 0.48, 0.3, 3.0
"""The logarithm of oddity grows by the first for each unit of log-odds that the signals give to other labels than the
best, up to the last. The second, times the logarithm of the number of labels, is what they give by chance."""
UNRELATED = 3.0
"""The oddity for a label that was taught none of the signals."""
BATCH = 2**22
"""Distances that are held at once."""


class Discriminants:
    recipe = "aspects-2"
    rehearsal = 96
    tightest = 0.85
    overlapping = True
    vector = aspects.VECTOR

    def apart(self, first: Features, second: Features) -> float:
        return aspects.apart(first, second)

    def describe(self, example: Felt) -> Mapping[str, Array]:
        return aspects.describe(example)

    def fit(self, taught: Taught, seed: int) -> Judge:
        return _Committee(taught)


def rows_by_key(taught: Taught) -> dict[str, Ints]:
    """For each feature, the distinct examples that have it, sorted by label and then by content."""
    order = np.lexsort((taught.digests, taught.labels))
    new = (np.diff(taught.digests[order], prepend=-1) != 0) | (np.diff(taught.labels[order], prepend=-1) != 0)
    order = order[new]
    places: dict[str, list[int]] = defaultdict(list)
    for key, own in _alike([taught.features[row] for row in order.tolist()]):
        places[key] += own
    found = {key: order[np.sort(own)] for key, own in places.items()}
    most = min(max(ROOM // len(taught.names), FEWEST_EXAMPLES), MOST_EXAMPLES)
    return {key: rows[ranks(taught.labels[rows]) < most] for key, rows in found.items()}


def _alike(examples: Sequence[Features]) -> Iterator[tuple[str, list[int]]]:
    groups = defaultdict(list)
    for place, features in enumerate(examples):
        groups[frozenset(features)].append(place)
    return ((key, places) for keys, places in groups.items() for key in keys)


class _Committee:
    """Fits an aspect when it is first asked about."""

    def __init__(self, taught: Taught) -> None:
        self._taught, self._rows = taught, rows_by_key(taught)
        self._sizes = {
            key: min(len(taught.features[row][key]) for row in self._rows[key].tolist())
            for key in aspects.keys(self._rows)
        }
        self._labels = {key: np.unique(taught.labels[self._rows[key]]) for key in self._sizes}
        self._experts: dict[tuple[str, int], Expert] = {}

    def __call__(self, queries: Sequence[Features]) -> list[Opinion]:
        step = max(BATCH // len(self._taught), 1)
        return [one for start in range(0, len(queries), step) for one in self._judge(queries[start : start + step])]

    def _judge(self, queries: Sequence[Features]) -> list[Opinion]:
        taught, shape = self._taught, (len(queries), len(self._taught.names))
        asked: dict[tuple[str, int], list[int]] = defaultdict(list)
        for place, query in enumerate(queries):
            for key in query.keys() & self._sizes.keys():
                asked[key, min(len(query[key]), self._sizes[key])].append(place)
        odds: dict[str, Floats] = defaultdict(lambda: np.zeros(shape))
        signals: list[dict[str, None]] = [{} for _ in queries]
        unusual, compared, counts = np.zeros(shape), np.zeros(shape), np.zeros(len(queries))
        distances, met = np.zeros((2, len(queries), len(taught)), np.float32)
        for (key, size), places in sorted(asked.items()):
            aspect, rows = Aspect.of(key), self._rows[key]
            scores = self._scores(key, size, [queries[place] for place in places])
            down = np.array(places)[:, None]
            cells, examples = (down, self._labels[key]), (down, rows)
            odds[aspect.signal][cells] += scores.log_odds
            # A sensor's noise changes with its rate, so vibration at another rate makes nothing strange.
            fair = np.array([[aspect.kind != "vibration" or len(queries[i][key]) == self._sizes[key]] for i in places])
            unusual[cells] += fair * scores.unusual**MILD
            compared[cells] += fair
            distances[examples] += np.sqrt(scores.distances)
            met[examples] += 1
            counts[places] += 1
            for place in places:
                signals[place][aspect.signal] = None
        related, times = compared > 0, compared.clip(1)
        oddities = np.where(related, (unusual / times) ** (1 / MILD) / (KNOWN + LEEWAY / np.sqrt(times)), UNRELATED)
        distances = np.where(met > 0, distances / met.clip(1), np.inf)
        opinions = []
        for place, own in enumerate(signals):
            members = {name: odds[name][place] / counts[place] ** OVERLAP for name in own} or {
                "none": np.zeros(shape[1])
            }
            opinions.append(Opinion(members, (oddities[place] * self._discord(members)).item, distances[place]))
        return opinions

    def _discord(self, members: Mapping[str, Floats]) -> float:
        """A factor on oddity. A new thing is like one known thing in weight, and like another in sound."""
        odds, labels = np.array(list(members.values())), len(self._taught.names)
        behind = (odds.max(axis=1).sum() - odds.sum(axis=0).max()) / np.sqrt(len(odds)) - BY_CHANCE * np.log(labels)
        repeated = (1 - labels / len(self._taught)) ** 2  # From an example or two, signals often disagree.
        return float(np.exp(DISCORD * repeated * behind.clip(0, MOST_DISCORD)))

    def _scores(self, key: str, size: int, queries: Sequence[Features]) -> Scores:
        def stacked(examples: Iterable[Features]) -> Floats:
            return np.array([features[key][:size] for features in examples], float)

        if (key, size) not in self._experts:
            rows, taught = self._rows[key], self._taught
            stack = stacked(taught.features[row] for row in rows.tolist())
            self._experts[key, size] = Expert(
                Aspect.of(key), stack, self._labels[key].searchsorted(taught.labels[rows])
            )
        return self._experts[key, size].scores(stacked(queries))
