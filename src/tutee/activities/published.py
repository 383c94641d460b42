"""Saxena's method: one hidden Markov model an action, the best response for each chunk, and the best sequence match.

The publication gives neither the models' shape, their input, the chunks' length nor the match's costs: those are ours.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from tutee.activities import footage
from tutee.activities.clips import ClipFeatures, oddities
from tutee.activities.cues import BASIC
from tutee.activities.footage import Footage
from tutee.activities.segmenting import Segmenter, stretches
from tutee.activities.staging import Stage
from tutee.activities.steps import Step
from tutee.activities.traits import Reader, Traits
from tutee.arrays import Floats, Ints
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught

STATES, ROUNDS = 3, 4
CHUNK = 7
"""Moments."""
LEAST_VARIANCE = 0.03
HANDICAP = 2.0
"""Log-likelihood a moment, by which a built-in action must beat the taught ones."""
REST = ""
REACH = 0.7
"""The share of its steps in which a performance may differ from a stored one."""


class Markov(NamedTuple):
    """Its states follow each other from left to right, and each gives a Gaussian."""

    means: Floats
    variances: Floats
    stay: float

    @classmethod
    def fitted(cls, clips: Sequence[Floats]) -> "Markov":
        """By Viterbi training, from an even split of each clip."""
        every = np.concatenate(clips)
        paths: list[Ints] = [np.arange(len(clip)) * STATES // len(clip) for clip in clips]
        stay = float(np.clip(1 - STATES * len(clips) / len(every), 0.5, 0.95))
        for _ in range(ROUNDS):
            states = np.concatenate(paths)
            own = [every[states == state] if state in states else every for state in range(STATES)]
            spreads = np.array([rows.var(axis=0) + LEAST_VARIANCE for rows in own])
            model = cls(np.array([rows.mean(axis=0) for rows in own]), spreads, stay)
            paths = [
                model._aligned(clip) if len(clip) >= STATES else path for clip, path in zip(clips, paths, strict=True)
            ]
        return model

    def response(self, chunks: Floats) -> Floats:
        """The log-likelihood a moment of each of these (chunks, moments, cues), which may begin in any state."""
        emitted = self._emitted(chunks)
        chances = emitted[:, 0] - np.log(STATES)
        for moment in range(1, chunks.shape[1]):
            moved = np.column_stack([np.full(len(chunks), -np.inf), chances[:, :-1]]) + np.log(1 - self.stay)
            chances = np.logaddexp(chances + np.log(self.stay), moved) + emitted[:, moment]
        return np.asarray(np.logaddexp.reduce(chances, axis=1) / chunks.shape[1])

    def _emitted(self, cues: Floats) -> Floats:
        return np.asarray(
            -((cues[..., None, :] - self.means) ** 2 / self.variances + np.log(self.variances)).sum(-1) / 2
        )

    def _aligned(self, clip: Floats) -> Ints:
        """With three states that are all visited, the likeliest path is the best pair of boundaries."""
        sums = np.cumsum(self._emitted(clip), axis=0)
        first = (sums[:, 0] - sums[:, 1])[:-2]
        second = int((np.maximum.accumulate(first) + (sums[:, 1] - sums[:, 2])[1:-1]).argmax()) + 1
        moments = np.arange(len(clip))
        return np.asarray((moments > first[:second].argmax()) * 1 + (moments > second))


def _models(clips: Sequence[tuple[int, Floats]]) -> list[Markov]:
    grouped = defaultdict(list)
    for label, cues in clips:
        grouped[label].append(cues[:, BASIC].astype(float))
    return [Markov.fitted(grouped[label]) for label in sorted(grouped)]


@cache
def built_in_models(*, solid: bool) -> dict[str, Markov]:
    moves = {"lift": (0, 0, 1), "place": (0, 0, -1), "push": (0, 1, 0), "pull": (0, -1, 0), "slide": (1, 0, 0)}
    clips = defaultdict(list)
    for seed in range(8):
        stage, draw = Stage({"a": (-0.1, 0), "b": (0.25, 0.2)}, seed).rest(2), np.random.default_rng(seed)
        for action, way in moves.items():
            aside = (draw.uniform(-0.2, 0.2) * (seed % 2 and way[2] != 0), 0, 0)
            stage.move(action, "a", draw.uniform(0.08, 0.2) * np.array(way) + aside).rest(1)
        cues = footage.describe(stage.hide("a").demonstration(solid=solid))["cues"]
        for step in (Step(0, 1.5, REST), *stage.steps):
            clips[step.action].append(cues[round(10 * step.start) : round(10 * step.end) + 1])
    return {action: _models([(0, cues) for cues in own])[0] for action, own in clips.items()}


class MarkovActions(ClipFeatures):
    def fit(self, taught: Taught, seed: int) -> Judge:
        order = np.lexsort((taught.labels, taught.digests))
        models = _models([(taught.labels[row], taught.features[row]["cues"]) for row in order])

        def opinion(query: Features) -> Opinion:
            cues, distances = query["cues"][None, :, BASIC].astype(float), oddities(taught, query["movement"])
            responses = np.array([model.response(cues)[0] for model in models])
            return Opinion({"hmm": 3 * responses}, taught.least(distances).item, distances)

        return lambda queries: [opinion(query) for query in queries]


class Chunker(Segmenter):
    def merged(self, seen: Footage, taught: Sequence[Step]) -> list[Step]:
        return list(taught if seen.tracked else seen.steps)

    def taught(self, seen: Footage) -> list[Step]:
        if not seen.tracked:
            return []
        count = len(seen.cues)
        chunks = seen.cues[np.arange(-(-count // CHUNK) * CHUNK).clip(max=count - 1), BASIC].reshape(
            -1, CHUNK, BASIC.stop
        )
        given = built_in_models(solid=seen.facts["solid"])
        responses = [model.response(chunks) for model in self._own.values()]
        responses += [model.response(chunks) - HANDICAP * bool(self._own) for model in given.values()]
        actions, best = [*self._own, *given], np.argmax(responses, axis=0).repeat(CHUNK)[:count]
        return [seen.step(first, after, actions[i]) for i, first, after in stretches(best) if actions[i] != REST]

    @cached_property
    def _own(self) -> Mapping[str, Markov]:
        if self.model is None:
            return {}
        return dict(zip(self.model.taught.names, _models([(i, clip.cues) for i, clip in self.clips]), strict=True))


class SequenceMatch(Reader):
    segments_by = "hmm"

    def fit(self, taught: Taught, seed: int) -> Judge:
        read = self.reading()
        stored = [[step.name for step in read(features).timeline] for features in taught.features]

        def opinion(query: Traits) -> Opinion:
            done = [step.name for step in query.timeline]
            known = (steps[: len(done)] if query.ongoing else steps for steps in stored)
            distances = np.array([Levenshtein.normalized_distance(done, steps) for steps in known])
            nearest = taught.least(distances)
            return Opinion({"sequence": -12 * nearest}, (nearest / REACH).item, distances)

        return lambda queries: [query.judged(opinion(query), taught.names) for query in map(read, queries)]
