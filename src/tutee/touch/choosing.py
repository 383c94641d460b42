"""Choosing the behaviour that is expected to tell most, and knowing when to stop."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.errors import NotFoundError
from tutee.learning.fusion import softmax
from tutee.learning.method import Method
from tutee.learning.model import Model
from tutee.learning.parallel import one_blas_thread
from tutee.learning.rehearsal import folds, rehearse
from tutee.learning.taught import ranks
from tutee.learning.verdict import Verdict
from tutee.memory import names
from tutee.touch.layout import Layout
from tutee.touch.signals import Felt, behaviour_of, modality_of

SURE = 0.95
"""The probability of the likeliest label from which more behaviours are not worth their time."""
DOUBTFUL, PLAINLY_NEW = 0.9, 1.5
"""Between these strangenesses, another behaviour may show whether the thing is known at all."""
MOST_LABELS, MOST_TRIALS = 128, 6
"""The likeliest labels, and the examples of each, from which a behaviour's outcome is foreseen."""
MUST_HAVE = 8
"""In a larger memory, the outcomes are foreseen again when one of so many likeliest labels is not among them."""
UNSCORED = 0.01
"""The probability of a label that the verdict so far does not know, since it comes from sight alone."""
NEGLIGIBLE = 1e-3
"""A label with this share of the likeliest's probability has no say in the choice."""


@dataclass(frozen=True)
class Advice:
    behaviour: str | None
    """What to try next. None when it is sure, or when nothing is left to try."""
    verdict: Verdict
    """From what was felt so far."""
    gains: Mapping[str, float] = field(default_factory=dict)
    """The bits that each untried behaviour is expected to give, the best first. Empty where there is no choice."""

    @property
    def message(self) -> str:
        return (
            f"{self.behaviour.replace('_', ' ').capitalize()} it, please." if self.behaviour else self.verdict.message
        )

    def as_dict(self) -> dict[str, Any]:
        return {**self.verdict.as_dict(), "next": self.behaviour, "gains": dict(self.gains), "message": self.message}


def settled(verdict: Verdict, tried: int, sure: float) -> bool:
    if verdict.best is None:
        return False
    if verdict.strangeness > DOUBTFUL:
        return verdict.strangeness > PLAINLY_NEW and tried > 1
    return verdict.scores[verdict.best] >= sure


def untried(layout: Layout, felt: Felt, tried: Collection[str], among: Collection[str] | None) -> list[str]:
    """The signals that the remaining behaviours would give. A modality that was missing so far is taken to stay so."""
    known = set(map(behaviour_of, layout))
    allowed = known if among is None else {names.key(name) for name in ([among] if isinstance(among, str) else among)}
    if allowed and not allowed & known:
        raise NotFoundError("taught behaviour", min(allowed), known)
    missing = {modality_of(name) for name in layout if behaviour_of(name) in felt.behaviours}
    missing -= {modality_of(signal.name) for signal in felt.signals}
    left = [name for name in layout if behaviour_of(name) in allowed and behaviour_of(name) not in tried]
    return [name for name in left if modality_of(name) not in missing] or left


class Foresight:
    """What each signal said of each taught example when that was held out: a sample of what it would say next time."""

    @one_blas_thread
    def __init__(self, model: Model, method: Method[Any], labels: Collection[str], seed: int) -> None:
        self.model, self.labels, taught = model, frozenset(labels), model.taught
        rows = np.lexsort((taught.digests, taught.labels))
        rows = rows[np.array([name in self.labels for name in taught.names])[taught.labels[rows]]]
        sample = taught.select(rows[ranks(taught.labels[rows]) < MOST_TRIALS])
        opinions = dict(rehearse(method, sample, seed))
        if single := np.flatnonzero(folds(sample) < 0).tolist():  # These can only be judged with themselves known.
            opinions |= zip(single, method.fit(sample, seed)([sample.features[row] for row in single]), strict=True)
        self._names, self._truth = sample.names, sample.labels
        self._said: dict[str, Floats] = defaultdict(lambda: np.zeros((len(sample), len(sample.names))))
        for row, opinion in opinions.items():
            for signal, log_odds in opinion.members.items():
                self._said[signal][row] = model.calibration.weights.get(signal, 1) * log_odds

    def gains(self, scores: Mapping[str, float], signals: Collection[str]) -> dict[str, float]:
        """For the behaviours of these signals, the expected fall in the entropy of the label, in bits."""
        prior = np.array([scores.get(name, UNSCORED) for name in self._names]) + 1e-12
        prior /= prior.sum()
        rows = np.flatnonzero(prior[self._truth] >= NEGLIGIBLE * prior.max())
        worth = (prior / np.bincount(self._truth))[self._truth[rows]]
        outcomes: dict[str, Floats] = defaultdict(lambda: np.zeros((len(rows), len(prior))))
        for signal in signals:
            outcomes[behaviour_of(signal)] += self._said[signal][rows] if signal in self._said else 0
        gains = {}
        for behaviour, log_odds in outcomes.items():
            right = softmax(np.log(prior) + log_odds)[np.arange(len(rows)), self._truth[rows]]
            gains[behaviour] = float(worth @ np.log2((right + 1e-12) / prior[self._truth[rows]]) / worth.sum())
        return {name: max(gains[name], 0) for name in sorted(gains, key=lambda name: (-round(gains[name], 6), name))}
