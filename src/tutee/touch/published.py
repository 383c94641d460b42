"""The method of Bergquist, Schenck, Ohiri, Sinapov, Griffith and Stoytchev (2009).

For each modality of each behaviour, a map turns recordings into tokens and a recogniser gives probabilities.
These are summed: plainly, or weighted by each recogniser's accuracy. The paper has no notion of an unknown object,
so strangeness and evidence are the default method's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tutee.arrays import Array, Floats
from tutee.learning.method import Judge, Opinion
from tutee.learning.taught import Features, Taught
from tutee.touch import series
from tutee.touch.aspects import Aspect
from tutee.touch.discriminants import Discriminants, rows_by_key
from tutee.touch.sequences import Alignment, Ngrams, Recogniser, accuracy
from tutee.touch.signals import Felt, Signal
from tutee.touch.som import Som
from tutee.touch.spectrogram import decibels, loudness, power

TOKEN_RATE, MOST_TOKENS = 100.0, 1000
"""Tokens a second whatever the recording's rate, and in all."""
POOLED = 2
"""Bands of the spectrogram in one of the map's."""
AUDIBLE = 40.0
"""Decibels below a sound's loudest moment from which its ends are silence."""
SLIGHT = 0.01
"""The probability that is spread over all labels, so that none has a logarithm of minus infinity."""
KIND = "/moments"


class Published(Discriminants):
    recipe = f"moments-1+{Discriminants.recipe}"
    rehearsal = 48

    def __init__(self, recogniser: type[Recogniser], *, weighted: bool) -> None:
        self._recogniser, self._weighted = recogniser, weighted

    def describe(self, example: Felt) -> Mapping[str, Array]:
        return {**super().describe(example), **{f"{s.name}/{s.channels}{KIND}": _moments(s) for s in example.signals}}

    def fit(self, taught: Taught, seed: int) -> Judge:
        default, rows = super().fit(taught, seed), rows_by_key(taught)
        parts = {}
        for key in sorted(key for key in rows if key.endswith(KIND)):
            recordings, labels = [taught.features[row][key] for row in rows[key]], taught.labels[rows[key]]
            width = min(one.shape[1] for one in recordings)
            som = Som(np.concatenate([one[:, :width] for one in recordings]), seed)
            sequences = [som.tokens(one) for one in recordings]
            recogniser = self._recogniser(sequences, labels, len(taught.names))
            parts[key] = som, recogniser, accuracy(recogniser, sequences, labels) if self._weighted else 1.0

        def judge(queries: Sequence[Features]) -> list[Opinion]:
            said: list[dict[str, tuple[Floats, float]]] = [{} for _ in queries]
            for key, (som, recogniser, weight) in parts.items():
                if places := [place for place, query in enumerate(queries) if key in query]:
                    chances = recogniser.chances([som.tokens(queries[place][key]) for place in places])
                    for place, row in zip(places, chances, strict=True):
                        said[place][Aspect.of(key).signal] = row, weight
            return [_summed(opinion, own) for opinion, own in zip(default(queries), said, strict=True)]

        return judge


def _moments(signal: Signal) -> Floats:
    values = signal.values
    if signal.sound:
        heard = np.flatnonzero((loud := loudness(values)) > loud.max() - AUDIBLE)
        bands = power(values[heard[0] : heard[-1] + 1, : values.shape[1] // POOLED * POOLED])
        values = decibels(bands.reshape(len(bands), -1, POOLED).sum(axis=2))
    elif signal.rate:
        values = series.without_outliers(values)
    count = round(len(values) * TOKEN_RATE / signal.rate) if signal.rate else len(values)
    return series.binned(values.astype(np.float32), min(max(count, 1), MOST_TOKENS))


def _summed(default: Opinion, said: Mapping[str, tuple[Floats, float]]) -> Opinion:
    if not said:
        return default
    chances, weights = zip(*said.values(), strict=True)
    members = {name: _log(row) for name, (row, _) in said.items()}
    return replace(default, members=members, fused=_log(np.average(chances, axis=0, weights=weights)))


def _log(chances: Floats) -> Floats:
    return np.asarray(np.log(chances + SLIGHT / len(chances)))


METHODS = {
    name + suffix: partial(Published, recogniser, weighted=bool(suffix))
    for name, recogniser in (("som-alignment", Alignment), ("som-ngrams", Ngrams))
    for suffix in ("", "+weighted")
}
