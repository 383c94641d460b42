"""What is learned of one aspect."""

from tutee.arrays import Floats, Ints
from tutee.touch import aspects, kernels
from tutee.touch.aspects import Aspect
from tutee.touch.discriminant import Discriminant, Scores

WEIGHTS = {"course": 1.0, "timbre": 1.0, "vibration": 0.7}
EACH_OF_TWO = 0.55
"""The weight of the discriminant and of a second opinion, where there is one."""


class Expert:
    def __init__(self, aspect: Aspect, rows: Floats, labels: Ints) -> None:
        """`rows` are the aspect's features, sorted by `labels`, which run from 0 with none left out."""
        self._aspect, points = aspect, aspects.points(aspect, rows)
        self._discriminant = Discriminant(points, labels, aspects.guess(aspect, rows, points.shape[1]))
        self._second = kernels.second_opinion(self._courses(rows), labels) if aspect.kind == "course" else None

    def scores(self, rows: Floats) -> Scores:
        scores = self._discriminant.scores(aspects.points(self._aspect, rows))
        log_odds = scores.log_odds
        if self._second:
            log_odds = EACH_OF_TWO * (log_odds + self._second.log_odds(self._courses(rows)))
        return scores._replace(log_odds=WEIGHTS[self._aspect.kind] * log_odds)

    def _courses(self, rows: Floats) -> Floats:
        return rows.reshape(len(rows), -1, abs(self._aspect.channels))
