"""Finding the stored examples that cause errors. They are left out of the model and listed, and never deleted."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tutee.learning.calibration import Calibration
from tutee.learning.fusion import fuse
from tutee.learning.method import Method, Opinion
from tutee.learning.rehearsal import rehearse
from tutee.learning.taught import Taught
from tutee.learning.verdict import Verdict
from tutee.memory import Record

BLAMED, VOUCHED = "blamed", "vouched"
"""Topics of records: examples behind an answer that was corrected, and examples that a person stands by."""

IMPLAUSIBLE = 0.22
"""A take is suspect when, judged from the other takes, its own label gets less than this."""
ONE_BLAME = 2.0
"""Each correction that it caused raises that limit this many times, up to even odds."""
SUPPORT = 2
"""Takes that a label must keep. With fewer there is no telling which of them is the wrong one."""
PASSES = 3
"""A wrong example makes its neighbours look wrong too, so they are judged again without the suspects."""
NOISY = 0.05
"""The share of clear misses in the rehearsal from which the whole memory is examined after every change."""

Take = tuple[int, str]
"""A take and a label."""


@dataclass(frozen=True)
class Suspect:
    ids: tuple[int, ...]
    """The examples of one take."""
    label: str
    teacher: str | None
    looks_like: str
    """What the other examples say that it is."""
    corrections: int
    """Wrong answers that it was behind."""
    discounted: bool
    """Whether answers are now given without it."""


def after_correction(taught: Taught, said: Verdict, name: str, digests: list[int], teacher: str | None) -> list[Record]:
    """A person has named these examples against a verdict: they stand, and what backed a wrong name is blamed."""
    records = [Record(VOUCHED, digests, name, teacher)]
    if said.best not in (None, name) and said.reason != "strange":
        behind = [entry.digest for entry in taught.entries if entry.id == said.evidence[0].id]
        records += [Record(BLAMED, behind, said.best, teacher)] * bool(behind)
    return records


def listed(taught: Taught, found: Mapping[Take, str], discounted: Container[Take]) -> list[Suspect]:
    blamed, entries = takes_in(taught, BLAMED), defaultdict(list)
    for entry in taught.entries:
        if (entry.take, entry.label) in found:
            entries[entry.take, entry.label].append(entry)
    return [
        Suspect(tuple(entry.id for entry in own), key[1], own[0].teacher, found[key], blamed[key], key in discounted)
        for key, own in entries.items()
    ]


def takes_in(taught: Taught, topic: str) -> Counter[Take]:
    """How many records of this topic are about each take. One about a label that has changed since is void."""
    records: Sequence[Record] = [record for record in taught.records if record.topic == topic]
    counts: Counter[Take] = Counter()
    for record in records:
        digests = [digest for digest in record.body if isinstance(digest, int)] if isinstance(record.body, list) else []
        entries = (taught.entries[row] for row in np.flatnonzero(np.isin(taught.digests, digests)))
        counts.update({(entry.take, entry.label) for entry in entries if entry.label == record.label})
    return counts


def disputed(taught: Taught) -> Taught:
    """The examples of the labels that corrections were about, if any has blamed an example."""
    topics = {record.topic for record in taught.records}
    labels = {record.label for record in taught.records if record.topic in (BLAMED, VOUCHED) and BLAMED in topics}
    return taught.select(np.flatnonzero(np.array([name in labels for name in taught.names])[taught.labels]))


def noisy(sample: Taught, trials: Sequence[tuple[int, Opinion]], calibration: Calibration) -> float:
    """The share of held-out examples whose own label was clearly not the answer."""
    chances = [fuse(opinion.voters, calibration.weights)[sample.labels[row]] for row, opinion in trials]
    return float(np.mean(np.less(chances, 0.1))) if chances else 0.0


def audit(method: Method[Any], sample: Taught, whole: Taught, calibration: Calibration, seed: int) -> dict[Take, str]:
    """The suspect takes among a sample of `whole`, each with the label that it looks like."""
    blamed, vouched = takes_in(whole, BLAMED), takes_in(whole, VOUCHED)
    keys = [(entry.take, entry.label) for entry in sample.entries]
    takes = Counter(label for _, label in set(keys))
    suspects: dict[Take, str] = {}
    for _ in range(PASSES):
        trials = rehearse(method, sample, seed, hidden=np.array([key in suspects for key in keys]))
        found, spare = {}, Counter({label: count - SUPPORT for label, count in takes.items()})
        doubted = _doubted(sample, keys, trials, calibration, overlapping=getattr(method, "overlapping", False))
        for chance, key, rival in sorted(doubted, key=lambda one: one[0]):
            limit = min(IMPLAUSIBLE * ONE_BLAME ** blamed[key], 0.5)
            if chance < limit and key not in vouched and spare[key[1]] > 0:
                found[key] = rival
                spare[key[1]] -= 1
        if found == suspects:
            break
        suspects = found
    return suspects


def _doubted(
    sample: Taught,
    keys: Sequence[Take],
    trials: Iterable[tuple[int, Opinion]],
    calibration: Calibration,
    *,
    overlapping: bool,
) -> Iterable[tuple[float, Take, str]]:
    """The takes that pass for another label, with the chance of their own. One that is merely unusual is left alone.

    So is one that is like its own label too, where a method says that its labels are `overlapping`.
    """
    opinions: Mapping[Take, list[Opinion]] = defaultdict(list)
    for row, opinion in trials:
        opinions[keys[row]].append(opinion)
    for key, own in opinions.items():
        chances = np.mean([fuse(opinion.voters, calibration.weights) for opinion in own], axis=0)
        best, label = int(chances.argmax()), sample.names.index(key[1])
        if best == label:
            continue
        like_best, like_own = (np.median([one.oddity(i) for one in own]) <= calibration.limit for i in (best, label))
        if like_best and not (overlapping and like_own):
            yield float(chances[label]), key, sample.names[best]
