"""Several verdicts on one thing, made into one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

from tutee.learning.model import decide
from tutee.learning.verdict import Verdict


def vote(verdicts: Sequence[Verdict]) -> Verdict:
    """The mean of their scores: neighbouring frames are no independent witnesses. The region is the latest one's."""
    seen = [verdict for verdict in verdicts if verdict.best is not None]
    if len(seen) < 2:
        return (seen or verdicts)[-1]
    scores = _mean([verdict.scores for verdict in seen])
    best = next(iter(scores))
    backers = [verdict for verdict in seen if verdict.best == best] or seen
    strangeness = median(verdict.strangeness for verdict in backers)
    blind = 2 * sum(bool(verdict.detail) for verdict in backers) > len(backers)
    confidence, reason = decide(scores[best], strangeness, blind=blind)
    names = dict.fromkeys(name for verdict in seen for name in verdict.members)
    return replace(
        seen[-1],
        best=best,
        reason=reason,
        confidence=confidence,
        strangeness=strangeness,
        scores=scores,
        members={name: _mean([v.members[name] for v in seen if name in v.members]) for name in names},
        detail=next(verdict.detail for verdict in backers[::-1] if verdict.detail) if blind else "",
        evidence=backers[-1].evidence,
    )


def _mean(scores: Sequence[Mapping[str, float]]) -> dict[str, float]:
    means = {label: sum(one.get(label, 0.0) for one in scores) / len(scores) for label in scores[-1]}
    return dict(sorted(means.items(), key=lambda item: -item[1]))
