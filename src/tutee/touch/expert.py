"""What is learned of one aspect."""

from tutee.arrays import Floats, Ints
from tutee.touch import aspects, curved
from tutee.touch.aspects import Aspect
from tutee.touch.discriminant import Discriminant, Scores

WEIGHTS = {"course": 1.0, "timbre": 1.0, "vibration": 0.7}
EACH_OF_TWO = 0.55
"""The weight of the straight and of the curved opinion, where there are both."""


class Expert:
    def __init__(self, aspect: Aspect, rows: Floats, labels: Ints) -> None:
        """`rows` are the aspect's features, sorted by `labels`, which run from 0 with none left out."""
        self._aspect, points = aspect, aspects.points(aspect, rows)
        self._straight = Discriminant(points, labels, aspects.guess(aspect, rows, points.shape[1]))
        bends = aspect.kind == "course" and curved.worth_having(labels)
        self._curved = curved.Curved(self._courses(rows), labels) if bends else None

    def scores(self, rows: Floats) -> Scores:
        scores = self._straight.scores(aspects.points(self._aspect, rows))
        log_odds = scores.log_odds
        if self._curved:
            log_odds = EACH_OF_TWO * (log_odds + self._curved.log_odds(self._courses(rows)))
        return scores._replace(log_odds=WEIGHTS[self._aspect.kind] * log_odds)

    def _courses(self, rows: Floats) -> Floats:
        return rows.reshape(len(rows), -1, abs(self._aspect.channels))
