"""One verdict from those of several subjects about the same thing, such as an object that was seen and felt."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from tutee.arrays import Floats
from tutee.learning.fusion import fuse, softmax
from tutee.learning.model import decide, familiarity
from tutee.learning.verdict import Verdict

PASSES = 0.15
"""The chance that a thing which a subject was never taught passes there for one that it was."""
MISSED = 0.15
"""The chance that a thing which it was taught seems strange to it."""
FALLIBLE = 1e-3
"""No subject rules a label out by more than this, shared among its labels."""


def combine(verdicts: Mapping[str, Verdict] | Sequence[Verdict], weights: Mapping[str, float] | None = None) -> Verdict:
    """`combine({"objects": seen, "touch": felt})`: the product of their opinions, each raised to its weight.

    A subject speaks for a label that it was never taught as far as it finds the thing strange. One that saw nothing,
    or knows nothing, is left out. The result's `members` are the subjects; in a list they are numbered.
    """
    if not isinstance(verdicts, Mapping):
        verdicts = {str(number): verdict for number, verdict in enumerate(verdicts, 1)}
    speaking = {subject: verdict for subject, verdict in verdicts.items() if verdict.best is not None}
    if len(speaking) < 2:
        unseen = [verdict for verdict in verdicts.values() if verdict.reason == "nothing-seen"]
        return [*speaking.values(), *unseen, *verdicts.values(), Verdict(reason="nothing-seen")][0]
    labels = sorted({label for verdict in speaking.values() for label in verdict.scores})
    voters = {subject: _log_odds(verdict, labels) for subject, verdict in speaking.items()}
    scores = _named(labels, fuse(voters, weights or {}))
    best = next(iter(scores))
    # A verdict's strangeness is about its own best label, and about any that ties with it.
    backers = [v for v in speaking.values() if math.isclose(v.scores.get(best, 0), max(v.scores.values()))]
    strangeness = fmean(v.strangeness for v in backers or [v for v in speaking.values() if best in v.scores])
    confidence, reason = decide(scores[best], strangeness)
    return Verdict(
        best,
        reason,
        confidence,
        strangeness,
        scores,
        {subject: _named(labels, softmax(log_odds)) for subject, log_odds in voters.items()},
        tuple(example for verdict in backers for example in verdict.evidence if example.label == best),
        next((verdict.region for verdict in verdicts.values() if verdict.region), None),
    )


def _log_odds(verdict: Verdict, labels: list[str]) -> Floats:
    """Of what this subject perceived, for each label that the thing might have."""
    familiar, even = familiarity(verdict.strangeness), 1 / len(verdict.scores)
    scores = np.array([verdict.scores.get(label, np.nan) for label in labels])
    taught = familiar * scores + (1 - familiar) * MISSED * (scores + even) / 2 + FALLIBLE * even
    untaught = familiar * PASSES * even**0.5 + 1 - familiar
    return np.asarray(np.log(np.where(np.isnan(scores), untaught, taught)))


def _named(labels: list[str], chances: Floats) -> dict[str, float]:
    return {labels[i]: float(chances[i]) for i in np.argsort(-chances, kind="stable")}
