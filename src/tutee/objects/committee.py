"""The default method for objects: meaning, look, colour, local features and, with depth, shape.

Meaning tells sorts of thing apart. The other members tell look-alikes apart, and count as far as the labels need that.
Look and colour choose a shortlist of views for the costly work, so an answer takes about as long among a thousand
objects as among ten.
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
from tutee.objects.dismissals import Dismissals
from tutee.objects.embedding import embedding
from tutee.objects.keypoints import keypoints
from tutee.objects.kinds import Kinds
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

ODDS = {
    "likeness": (6.5, 2.0),
    "meaning ridge": (6.3, 2.6),
    "embedding ridge": (0.4, 2.0),
    "nearest colour": (1.0, 1.5),
    "colour ridge": (0.0, 2.2),
    "local": (0.2, 1.4),
    "shape": (0.3, 1.0),
}
"""Prior log-odds for each unit of evidence: among different sorts of thing, and among look-alikes. They are set near
those of a logistic regression on things at webcams, packages in the hand and things on tables."""
FEW_VOTES = 0.06
"""Votes that mean nothing yet: about one fair match."""
GOOD_MATCH = 0.3
"""The squared distance under which two points may well be the same spot."""
CHANCE = 0.16
"""Among more points, one comes near by chance: distances grow with this power of a label's points, to offset that."""
CHANCE_VIEWS, USUAL_VIEWS, MANY_VIEWS = 0.1, 5, 20
"""The same for whole views: the power, the count that is left as it is, and the count beyond which views repeat."""

KIND_EDGE, KIND_SLOPE = 0.46, 20.0
"""The likeness at which a query is as likely of a label's kind as not, and the log-odds for each unit above that."""
THING_EDGES = {
    "meaning": (0.25, -0.6),
    "colour": (0.13, -1.8),
    "shape": (0.08, -0.6),
    "matched": (0.016, 1.3),
    "votes": (1.2, 0.65),
}
"""The same for being one particular thing: each measure's value at even odds, and the log-odds for each unit of its
logarithm. Three are distances; the others are the share of the query that keypoints match, and their votes."""
ODDS_PER_ODDITY = 8.0
"""Log-odds against being known for each unit of the logarithm of oddity."""
USUAL_GAPS = {"embedding": 0.3, "colour": 0.14}
"""Distances between two views at which they are as likely of different things as of one."""


class Committee:
    recipe = "committee-2"
    rehearsal = 48
    tightest = 1.0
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
            "print": weights.sum(keepdims=True),
            "colour": histogram(example, white),
            "shape": extents(example.points),
            "meaning": embedded.result().meaning,
            "embedding": embedded.result().look,
        }

    def apart(self, first: Features, second: Features) -> float:
        gaps = ((max(1 - float(first[name] @ second[name]), 0) + FLOOR) / usual for name, usual in USUAL_GAPS.items())
        return math.sqrt(math.prod(gaps))

    def fit(self, taught: Taught, seed: int) -> Judge:
        return FittedCommittee(taught, self._matcher)


class FittedCommittee:
    def __init__(self, taught: Taught, matcher: Matcher) -> None:
        self._taught, self._matcher, self.kinds = taught, matcher, Kinds(taught)
        self._columns = {name: taught.column(name) for name in ("meaning", "embedding", "colour")}
        self._shapes = taught.column("shape")
        self._chance = (np.minimum(np.bincount(taught.labels), MANY_VIEWS) / USUAL_VIEWS) ** CHANCE_VIEWS
        self._dismissals = Dismissals(taught.records, self._columns["embedding"].shape[1])

    def __call__(self, queries: Sequence[Features]) -> list[Opinion]:
        return [self._opinion(query) for query in queries]

    def _opinion(self, query: Features) -> Opinion:
        taught = self._taught
        apart = {name: np.maximum(1 - np.vecdot(column, query[name]), 0) for name, column in self._columns.items()}
        overall = np.log((apart["embedding"] + FLOOR) * (apart["colour"] + FLOOR))
        rows = _shortlist(overall, taught.labels)
        listed, starts = np.unique(taught.labels[rows], return_index=True)

        def spread(values: Floats, others: float) -> Floats:
            """From the shortlisted labels to all."""
            everyone = np.full(len(taught.names), others)
            everyone[listed] = values
            return everyone

        def ridge(name: str) -> Floats:
            fitted = np.add.reduceat(_ridge(self._columns[name][rows], apart[name][rows]), starts)
            return odds[f"{name} ridge"] * spread(fitted, fitted.min())

        likeness = self.kinds.likeness(query["meaning"], apart["meaning"])
        crowding = self.kinds.crowding(int(likeness.argmax()))
        odds = {name: sorts + crowding * (alike - sorts) for name, (sorts, alike) in ODDS.items()}
        votes, matched = self._local(query, [taught.features[row] for row in rows], starts)
        measures = {name: (taught.least(apart[name]) + FLOOR) * self._chance for name in ("meaning", "colour")}
        measures |= {"matched": spread(matched, matched.min()), "votes": spread(votes, 0) + 0.3}
        members = {
            "embedding": odds["likeness"] * likeness + ridge("meaning") + ridge("embedding"),
            "colour": ridge("colour") - odds["nearest colour"] * np.log(measures["colour"]),
        }
        if len(query["points"]):
            members["local"] = odds["local"] * spread(np.log1p(votes / FEW_VOTES), 0)
        if not np.isnan(query["shape"][0]):
            sized = taught.least(shape_distances(query["shape"], self._shapes)) + FLOOR
            if np.isfinite(sized).any():  # A label that was taught without depth neither gains nor loses by it.
                measures["shape"] = np.where(np.isfinite(sized), sized, THING_EDGES["shape"][0])
                members["shape"] = -odds["shape"] * np.log(measures["shape"])
        oddity = partial(self._oddity, likeness, measures, float(query["print"][0]))
        dismissed = self._dismissals.cover(query["embedding"], 1 - float(apart["embedding"].min()))
        return Opinion(members, oddity, overall, dismissed=dismissed)

    def _oddity(self, likeness: Floats, measures: Mapping[str, Floats], keypoints: float, label: int) -> float:
        of_the_kind = KIND_SLOPE * (float(likeness[label]) - KIND_EDGE)
        the_very_thing = sum(
            slope * math.log(measures[name][label] / edge)
            for name, (edge, slope) in THING_EDGES.items()
            if name in measures
        )
        particular = self.kinds.particularity(label, keypoints)
        return math.exp(-((1 - particular) * of_the_kind + particular * the_very_thing) / ODDS_PER_ODDITY)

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
