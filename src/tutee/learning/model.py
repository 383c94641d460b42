"""A fitted, calibrated method: features in, verdicts out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.learning.calibration import Calibration
from tutee.learning.fusion import fuse, softmax
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught
from tutee.learning.verdict import Evidence, Reason, Verdict

SURE = 0.5
"""A name is given only when it is likelier right than wrong."""
EVEN_ODDS, STEEPNESS = 1.25, 12
"""The strangeness at which something is as likely new as known, and how fast that chance changes round it."""
EVIDENCE = 3
"""Examples shown behind an answer."""
DISMISSED = "Nothing is being shown but what you told me to ignore."


def familiarity(strangeness: float) -> float:
    """The chance that something this strange is one of the things taught."""
    return float(1 / (1 + min(strangeness / EVEN_ODDS, 100) ** STEEPNESS))


def decide(chance: float, strangeness: float, *, blind: bool = False) -> tuple[float, Reason | None]:
    """The confidence in the likeliest label, and the reason not to name it. `blind`: what would settle it is unseen."""
    confidence = chance * familiarity(strangeness)
    if blind:
        return min(confidence, SURE), "unsure"
    return confidence, "strange" if strangeness > 1 else "unsure" if confidence <= SURE else None


@dataclass(frozen=True, eq=False)
class Model:
    taught: Taught
    """Without the suspects."""
    judge: Judge
    calibration: Calibration
    suspects: Mapping[tuple[int, str], str] = field(default_factory=dict)
    detector: Callable[[Floats], float] | None = None
    """A published novelty detector, which then judges strangeness, from the feature named `vector`."""
    vector: str = ""

    def verdicts(self, queries: Sequence[Features], dial: float = 1.0) -> list[Verdict]:
        verdicts = []
        for query, opinion in zip(queries, self.judge(queries), strict=True):
            if opinion.dismissed:
                verdicts.append(Verdict(reason="nothing-seen", detail=DISMISSED))
                continue
            chances = self.chances(opinion)
            strangeness = dial * self.strangeness(query, opinion, int(chances.argmax()))
            verdicts.append(Verdict(**self.fields(opinion, chances, strangeness)))
        return verdicts

    def chances(self, opinion: Opinion) -> Floats:
        return fuse(opinion.voters, self.calibration.weights)

    def strangeness(self, query: Features, opinion: Opinion, best: int) -> float:
        return self.detector(query[self.vector]) if self.detector else opinion.oddity(best) / self.calibration.limit

    def fields(self, opinion: Opinion, chances: Floats, strangeness: float) -> dict[str, Any]:
        """Those of a verdict that come from the model."""
        best, weights = int(chances.argmax()), self.calibration.weights
        confidence, reason = decide(float(chances[best]), strangeness, blind=bool(opinion.blind))
        rows = np.arange(len(self.taught)) if opinion.rows is None else opinion.rows
        own = self.taught.labels[rows] == best
        nearest = (self.taught.entries[row] for row in rows[own][opinion.distances[own].argsort()[:EVIDENCE]].tolist())
        return {
            "best": self.taught.names[best],
            "reason": reason,
            "detail": opinion.blind,
            "confidence": confidence,
            "strangeness": strangeness,
            "scores": self._named(chances),
            "members": {
                name: self._named(softmax(weights.get(name, 1) * odds)) for name, odds in opinion.members.items()
            },
            "evidence": tuple(Evidence(entry.id, entry.label, entry.teacher) for entry in nearest),
        }

    def _named(self, chances: Floats) -> dict[str, float]:
        order = np.argsort(-chances, kind="stable")
        return dict(zip(map(self.taught.names.__getitem__, order.tolist()), chances[order].tolist(), strict=True))
