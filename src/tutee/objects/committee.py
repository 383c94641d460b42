"""The default method for objects: embedding, colour, local features and, with depth, shape.

Embedding and colour are compared with every taught view and choose a shortlist. The costly work is done on that alone,
so an answer takes about as long among a thousand objects as among ten.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from tutee.arrays import Array, Floats, Ints
from tutee.learning.method import Judge, Opinion
from tutee.learning.parallel import beside
from tutee.learning.taught import Features, Taught, ranks
from tutee.objects.colour import histogram, white_of
from tutee.objects.cutout import Cutout
from tutee.objects.embedding import embedding
from tutee.objects.keypoints import keypoints
from tutee.objects.matching import UNMATCHED, Matcher
from tutee.objects.shape import extents, shape_distances

SHORTLIST = 48
"""Views that are matched closely."""
CROWDING = 0.2
"""Holds back a label's further views, so that one label with many does not fill the shortlist."""
FLOOR = 0.02
"""Added to a distance before its logarithm is taken: two frames of one still scene differ by about this."""
RIDGE = 0.02
"""Regularises the kernel regression over the shortlist, which finds what sets look-alikes apart."""

NEAREST_ODDS = {"embedding": 0.6, "colour": 1.1}
RIDGE_ODDS = {"embedding": 2.0, "colour": 2.7}
LOCAL_ODDS, SHAPE_ODDS = 1.6, 1.0
"""Prior log-odds for each unit of a member's evidence, fitted on packages in the hand and things on tables."""
FEW_VOTES = 0.06
"""Votes that mean nothing yet: about one fair match."""
GOOD_MATCH = 0.3
"""The squared distance under which two points may well be the same spot."""
CHANCE = 0.16
"""Among more points, one comes near by chance: distances grow with this power of a label's points, to offset that."""
CHANCE_VIEWS, USUAL_VIEWS, MANY_VIEWS = 0.1, 5, 20
"""The same for whole views: the power, the count that is left as it is, and the count beyond which views repeat."""

ODDITY = {"embedding": (0.25, 0.3), "colour": (0.5, 0.14), "shape": (0.1, 0.08)}
"""Oddity is a product of (distance / typical) ** power. Each member's power, and its distance at the edge of known."""
MATCHED_POWER, MATCHED_EDGE = 0.12, 0.01
VOTES_POWER, VOTES_EDGE = 0.08, 1.2
"""The same for the share of the query that local features match, and for their votes. More is less odd."""


class Committee:
    recipe = "committee-1"
    rehearsal = 48
    tightest = 0.85
    vector = "embedding"
    remembers_pairs = True

    def __init__(self) -> None:
        self._matcher = Matcher()

    def describe(self, example: Cutout) -> Mapping[str, Array]:
        embedded = beside(embedding, example)
        white = white_of(example.rgb)
        points, weights = keypoints(example, white)
        return {
            "points": points,
            "weights": weights,
            "colour": histogram(example, white),
            "shape": extents(example.points),
            "embedding": embedded.result(),
        }

    def apart(self, first: Features, second: Features) -> float:
        gaps = {
            name: (max(1 - float(first[name] @ second[name]), 0) + FLOOR) / ODDITY[name][1] for name in NEAREST_ODDS
        }
        return math.sqrt(gaps["embedding"] * gaps["colour"])

    def fit(self, taught: Taught, seed: int) -> Judge:
        columns = {name: taught.column(name) for name in ("embedding", "colour", "shape")}
        return partial(self._judge, taught, columns)

    def _judge(self, taught: Taught, columns: Mapping[str, Floats], queries: Sequence[Features]) -> list[Opinion]:
        return [self._opinion(taught, columns, query) for query in queries]

    def _opinion(self, taught: Taught, columns: Mapping[str, Floats], query: Features) -> Opinion:
        apart = {name: np.maximum(1 - np.vecdot(columns[name], query[name]), 0) + FLOOR for name in NEAREST_ODDS}
        overall = np.log(apart["embedding"] * apart["colour"])
        rows = _shortlist(overall, taught.labels)
        listed, starts = np.unique(taught.labels[rows], return_index=True)

        def spread(values: Floats, others: float) -> Floats:
            """From the shortlisted labels to all."""
            everyone = np.full(len(taught.names), others)
            everyone[listed] = values
            return everyone

        crowd = (np.minimum(np.bincount(taught.labels), MANY_VIEWS) / USUAL_VIEWS) ** CHANCE_VIEWS
        nearest = {name: taught.least(distances) * crowd for name, distances in apart.items()}
        members = {}
        for name, distances in apart.items():
            fitted = np.add.reduceat(_ridge(columns[name][rows], distances[rows] - FLOOR), starts)
            members[name] = RIDGE_ODDS[name] * spread(fitted, fitted.min()) - NEAREST_ODDS[name] * np.log(nearest[name])

        votes, matched = self._local(query, [taught.features[row] for row in rows], starts)
        if len(query["points"]):
            members["local"] = LOCAL_ODDS * spread(np.log1p(votes / FEW_VOTES), 0)

        if not np.isnan(query["shape"][0]):
            sized = taught.least(shape_distances(query["shape"], columns["shape"])) + FLOOR
            if np.isfinite(sized).any():  # A label that was taught without depth neither gains nor loses by it.
                nearest["shape"] = np.where(np.isfinite(sized), sized, ODDITY["shape"][1])
                members["shape"] = -SHAPE_ODDS * np.log(nearest["shape"])

        oddity = np.prod([(nearest[name] / ODDITY[name][1]) ** ODDITY[name][0] for name in nearest], axis=0)
        oddity *= (MATCHED_EDGE / spread(matched, matched.min())) ** MATCHED_POWER
        oddity *= (VOTES_EDGE / (spread(votes, 0) + 0.3)) ** VOTES_POWER
        return Opinion(members, oddity.item, overall)

    def _local(self, query: Features, views: Sequence[Features], starts: Ints) -> tuple[Floats, Floats]:
        """For each shortlisted label: the votes of the query's points, and how much of the query it matches.

        A point votes for the label that has its nearest neighbour, by the lead over the next label. So a logo that two
        packages share gives neither a vote, and the word that differs decides.
        """
        weights = query["weights"]
        nearest = np.minimum.reduceat(self._matcher.distances(query, views), starts)
        matched = (np.maximum(GOOD_MATCH - nearest, 0) @ weights + GOOD_MATCH) / (weights.sum() + 20)
        points = np.add.reduceat([len(view["points"]) + 20 for view in views], starts)
        fair = nearest * (points / points.min())[:, None] ** CHANCE
        second = np.partition(fair, 1, axis=0)[1] if len(starts) > 1 else GOOD_MATCH
        return np.maximum(np.minimum(second, UNMATCHED) - fair, 0) @ weights, matched


def _shortlist(distances: Floats, labels: Ints) -> Ints:
    """Rows, grouped by label."""
    rows = np.arange(len(labels))
    if len(rows) > SHORTLIST:
        rows = np.argsort(distances)[: 20 * SHORTLIST]
        rows = rows[np.argsort(distances[rows] + CROWDING * np.log1p(ranks(labels[rows])))[:SHORTLIST]]
    return rows[np.argsort(labels[rows], kind="stable")]


def _ridge(views: Floats, distances: Floats) -> Floats:
    """The mix of the views that best rebuilds the query. Its parts add up to about 1."""
    kernel = 1 + (views @ views.T).astype(np.float64) + RIDGE * np.eye(len(views))
    return np.linalg.solve(kernel, 2 - distances)
