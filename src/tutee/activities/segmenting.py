"""Finding where each taught action begins and ends. What is like none of them is left to the built-in actions."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np

from tutee.activities.builtin import SIGHTS
from tutee.activities.clips import oddities, unlike
from tutee.activities.cues import MOVEMENT
from tutee.activities.footage import Footage, outline
from tutee.activities.motion import TICK
from tutee.activities.ridge import Ridge
from tutee.activities.steps import Step
from tutee.arrays import Floats, Ints
from tutee.learning.model import Model
from tutee.learning.taught import ranks

WIDTH, PENALTY, SHARPNESS = 2560, 0.2, 11.0
MOST_MOMENTS, REMEMBERED = 24_000, 4000
"""That are learned from, and with which a moment is compared to tell whether it is like any."""
FAMILIAR, STEEPNESS = 0.55, 25.0
"""How unlike the nearest taught moment one is when it is as likely untaught as taught, and the log-odds for each 1."""
UNTAUGHT, CLOSE = 1.5, 0.7
"""The strangeness from which a stretch is not the action that it is most like; and where a built-in one competes."""
SCRAP, LONGEST_SCRAP = 0.4, 8.0
"""A stretch belongs to its neighbour if it is shorter than this share of its action's shortest clip, and in moments."""
SWITCH = 0.02
"""The chance that an action ends at a given moment."""
SEEN_TO_FOLLOW = 0.5
"""How many times each action counts as having followed each other, before the lessons."""


class Segmenter:
    """Without a model it knows the built-in actions alone. It is fitted when it is first needed."""

    def __init__(self, model: Model | None, seed: int) -> None:
        self.model, self.seed = model, seed

    def timeline(self, seen: Footage) -> list[Step]:
        """The taught actions, and between them the built-in ones."""
        return self.merged(seen, self.taught(seen))

    def merged(self, seen: Footage, taught: Sequence[Step]) -> list[Step]:
        starts, ends = np.array([(step.start, step.end) for step in taught]).reshape(-1, 2).T

        def covered(step: Step) -> bool:
            overlaps = np.minimum(ends, step.end) - np.maximum(starts, step.start)
            return bool(overlaps.clip(0).sum() > (step.end - step.start) / 2)

        return sorted([*taught, *(step for step in seen.steps if not covered(step))], key=lambda step: step.start)

    def taught(self, seen: Footage) -> list[Step]:
        if not (self.model and seen.tracked):
            return []
        ridge, remembered = self._fitted
        odds = SHARPNESS * ridge(seen.cues, seen.kinds)
        parts = np.array_split(seen.cues[:, MOVEMENT], len(odds) // 1000 + 1)
        novelty = np.concatenate([unlike(part, remembered).min(axis=1) for part in parts])
        untaught = odds.max(axis=1) + STEEPNESS * (novelty - FAMILIAR)
        taught, steps = self.model.taught, []
        path = likeliest_path(np.column_stack([odds, untaught]), self._switches)
        for label, first, after in stretches(_without_scraps(path, self._briefest)):
            if label < len(taught.names):
                step = seen.step(first, after, taught.names[label])
                oddity = oddities(taught, outline(seen.cues[first:after])["movement"]).min()
                if self.is_taught(
                    step.action, oddity / self.model.calibration.limit, seen.during(step.start, step.end)
                ):
                    steps.append(step)
        return steps

    def is_taught(self, action: str, strangeness: float, built_in: Sequence[Step]) -> bool:
        """Where geometry reads something that it reads in none of this action's clips, it has to be very like them."""
        readings = {step.action for step in built_in if step.action not in SIGHTS}
        return strangeness < (CLOSE if readings and not readings & self._readings[action] else UNTAUGHT)

    @cached_property
    def _readings(self) -> dict[str, set[str]]:
        assert self.model
        readings: dict[str, set[str]] = defaultdict(set)
        for label, clip in self.clips:
            readings[self.model.taught.names[label]].update(step.action for step in clip.steps)
        return readings

    @cached_property
    def _briefest(self) -> Floats:
        """Moments, for each label and for what is untaught."""
        labels, lengths = np.array([(label, len(clip.cues)) for label, clip in self.clips]).T
        briefest = np.append(np.full(labels.max() + 1, LONGEST_SCRAP), 0.0)
        np.minimum.at(briefest, labels, SCRAP * lengths)
        return briefest

    @cached_property
    def clips(self) -> list[tuple[int, Footage]]:
        """Each example with its label, in an order that the lessons' order does not change."""
        assert self.model
        taught = self.model.taught
        return [
            (int(taught.labels[i]), Footage(taught.features[i])) for i in np.lexsort((taught.labels, taught.digests))
        ]

    @cached_property
    def _fitted(self) -> tuple[Ridge, Floats]:
        labels = np.concatenate([np.full(len(clip.cues), label) for label, clip in self.clips])
        cues, kinds = (np.concatenate([getattr(clip, part) for _, clip in self.clips]) for part in ("cues", "kinds"))
        shuffled = np.random.default_rng(self.seed).permutation(len(labels))
        order = shuffled[np.argsort(ranks(labels[shuffled]), kind="stable")]  # A rare action is not thinned out.
        rows = order[:MOST_MOMENTS]
        return Ridge(cues[rows], labels[rows], WIDTH, PENALTY, self.seed, kinds[rows]), cues[
            order[:REMEMBERED], MOVEMENT
        ]

    @cached_property
    def _switches(self) -> Floats:
        """The log-chance of each action after each, from clips that follow each other in one recording."""
        assert self.model
        follows = np.full((len(self.model.taught.names) + 1,) * 2, SEEN_TO_FOLLOW)
        spans = sorted((c.facts["recording"], c.facts["start"], c.facts["end"], label) for label, c in self.clips)
        for (recording, _, end, label), (same, start, _, following) in pairwise(spans):
            follows[label, following] += recording == same and abs(start - end) < 3 * TICK
        np.fill_diagonal(follows, 0)
        return np.asarray(np.log(SWITCH * follows / follows.sum(axis=1, keepdims=True) + np.eye(len(follows))))


def stretches(labels: Ints) -> list[tuple[int, int, int]]:
    """Each run of one label: the label, its first moment, and the one after its last."""
    found, first = [], 0
    for label, run in groupby(labels.tolist()):
        found.append((label, first, first := first + len(list(run))))
    return found


def _without_scraps(labels: Ints, briefest: Floats) -> Ints:
    found, labels = stretches(labels), labels.copy()
    for i, (label, first, after) in enumerate(found):
        if after - first < briefest[label] and (neighbours := found[max(i - 1, 0) : i] + found[i + 1 : i + 2]):
            labels[first:after] = max(neighbours, key=lambda one: (one[0] < len(briefest) - 1, one[2] - one[1]))[0]
    return labels


def likeliest_path(odds: Floats, switches: Floats) -> Ints:
    """Viterbi, over the log-odds of each label at each moment. Labels that never come near the lead are left out."""
    used = np.unique(np.argsort(-odds, axis=1)[:, :4])
    odds, switches = odds[:, used], switches[np.ix_(used, used)]
    best, came_from = odds[0], np.zeros(odds.shape, int)
    for moment in range(1, len(odds)):
        ways = best[:, None] + switches
        came_from[moment], best = ways.argmax(axis=0), ways.max(axis=0) + odds[moment]
    path = [int(best.argmax())]
    for row in came_from[:0:-1]:
        path.append(row[path[-1]])
    return np.asarray(used[path[::-1]])
