"""From a set of examples to a model: rehearse, calibrate, leave out what is to blame, fit."""

from collections import Counter
from typing import Any

import numpy as np

from tutee.learning import blame
from tutee.learning.calibration import Calibration, calibrate
from tutee.learning.curiosity import Curiosity
from tutee.learning.detectors import detector
from tutee.learning.fusion import fuse
from tutee.learning.method import Method
from tutee.learning.model import Model
from tutee.learning.parallel import one_blas_thread
from tutee.learning.rehearsal import panel, rehearse
from tutee.learning.taught import Taught

AUDITED = 12
"""An audit after a change covers this many times the examples of a rehearsal."""
AUDIT_FRAMES = 2
"""Of each take."""
CONFUSED = 0.1
"""The share of two labels' held-out examples that are taken for each other, from which the pair is worth a word."""


class Fitter:
    """Remembers its last rehearsals, since most changes leave their panel as it is."""

    def __init__(self, method: Method[Any], curiosity: Curiosity) -> None:
        self.method, self._novelty, self._seed = method, curiosity.novelty, curiosity.seed
        self._rehearsed: list[tuple[object, Calibration, float]] = []

    @one_blas_thread
    def fit(self, taught: Taught, *, discount: bool = True) -> Model:
        calibration, misses, covered = self._rehearse(taught)
        suspects: dict[blame.Take, str] = {}
        if discount and (misses >= blame.NOISY or (misses and covered)):
            suspects = self.audit(taught, calibration, AUDITED * self.method.rehearsal)
        elif discount and (disputed := blame.disputed(taught)):
            suspects = self.audit(disputed, calibration, 2 * self.method.rehearsal)
        if suspects:
            taught = taught.select(
                np.flatnonzero([(entry.take, entry.label) not in suspects for entry in taught.entries])
            )
            calibration, _, _ = self._rehearse(taught)
        published = None
        if self._novelty != "calibrated":
            order = np.lexsort((taught.labels, taught.digests))
            published = detector(
                self._novelty, taught.column(self.method.vector)[order], taught.labels[order], self._seed
            )
        return Model(taught, self.method.fit(taught, self._seed), calibration, suspects, published, self.method.vector)

    @one_blas_thread
    def audit(self, taught: Taught, calibration: Calibration, most: int) -> dict[blame.Take, str]:
        return blame.audit(self.method, panel(taught, most, AUDIT_FRAMES), taught, calibration, self._seed)

    @one_blas_thread
    def confusions(self, taught: Taught, calibration: Calibration) -> list[tuple[str, str, float]]:
        sample = panel(taught, AUDITED * self.method.rehearsal, AUDIT_FRAMES)
        taken: Counter[tuple[str, str]] = Counter()
        tried: Counter[str] = Counter()
        for row, opinion in rehearse(self.method, sample, self._seed):
            own, best = sample.entries[row].label, sample.names[fuse(opinion.voters, calibration.weights).argmax()]
            tried[own] += 1
            taken[min(own, best), max(own, best)] += own != best
        pairs = [(a, b, count / (tried[a] + tried[b])) for (a, b), count in taken.items()]
        return sorted((pair for pair in pairs if pair[2] >= CONFUSED), key=lambda pair: -pair[2])

    def _rehearse(self, taught: Taught) -> tuple[Calibration, float, bool]:
        """The calibration, the share of clear misses, and whether the memory is small enough to audit at any miss."""
        sample = panel(taught, self.method.rehearsal)
        small = len(np.unique(taught.takes)) <= self.method.rehearsal
        key = sample.entries, [record for record in sample.records if record.topic not in (blame.BLAMED, blame.VOUCHED)]
        for known, calibration, misses in self._rehearsed:
            if known == key:
                return calibration, misses, small
        trials = list(rehearse(self.method, sample, self._seed))
        calibration = calibrate(sample, trials, self.method.tightest)
        misses = blame.noisy(sample, trials, calibration)
        self._rehearsed = [(key, calibration, misses), *self._rehearsed[:3]]
        return calibration, misses, small
