"""The features of an exploration. Each signal has one or two aspects, and each aspect is judged by itself.

An aspect's key is "behaviour/modality/channels/kind". The `course` of a signal is its mean in a few stretches of time.
Its `vibration` and a sound's `timbre` are decibels from low frequencies to high, as far as the rate reaches, so two
recordings at different rates are compared on the numbers that both have.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from tutee.arrays import Floats
from tutee.touch import series, timbre
from tutee.touch.scatter import Guess
from tutee.touch.signals import Felt

VECTOR, VECTOR_SIZE = "vector", 64
"""The feature that is no aspect: all of them folded into one row, for the published novelty detectors."""
RAW_RATE, RAW_SAMPLES = 20.0, 32
"""A signal with fewer samples a second, or in all, has no vibration to measure."""
SUMMARY = 2.0
"""The weight of a course's mean, spread, extremes and roughness against one of its steps."""

OF_CHANGE, OF_SIZE, OF_ROW = 0.2, 0.04, 0.15
"""Until examples show better, a course repeats to within these shares of its change over time and of its size, and a
single row of features to within the last."""
DECIBELS = {"timbre": 1.6, "vibration": 2.5}
"""The same for the other aspects."""
FAR = 2.0
"""How many times the expected distance between two recordings of one thing makes them `apart` by 1."""


class Aspect(NamedTuple):
    signal: str
    channels: int
    """0 for sound, and negative for a single row of features."""
    kind: str

    @classmethod
    def of(cls, key: str) -> "Aspect":
        signal, channels, kind = key.rsplit("/", 2)
        return cls(signal, int(channels), kind)


def describe(felt: Felt) -> dict[str, Floats]:
    found = {}
    for signal in felt.signals:
        key, values = f"{signal.name}/{signal.channels}/", signal.values
        if signal.sound:
            found[key + "timbre"] = timbre.timbre(values)
            continue
        if signal.rate and signal.rate >= RAW_RATE and len(values) >= RAW_SAMPLES:
            values = series.without_outliers(values)
            found[key + "vibration"] = series.vibration(values, signal.rate).ravel()
        found[key + "course"] = series.binned(values, _steps(signal.channels)).ravel()
    row = np.concatenate(list(found.values()))
    found[VECTOR] = np.bincount(np.arange(len(row)) % VECTOR_SIZE, row, VECTOR_SIZE).astype(np.float32)
    return found


def _steps(channels: int) -> int:
    """Fewer for more channels: it takes more examples to learn how more numbers vary."""
    return 1 if channels < 0 else 40 if channels < 3 else 20 if channels < 6 else 10 if channels < 25 else 5


def keys(features: Iterable[str]) -> list[str]:
    """Those of aspects, sorted."""
    return sorted(key for key in features if key.endswith(("/course", "/vibration", "/timbre")))


def points(aspect: Aspect, rows: Floats) -> Floats:
    """What is compared, for a stack of one aspect's features."""
    if aspect.kind != "course" or aspect.channels < 0:
        return rows
    course = np.ascontiguousarray(rows.reshape(len(rows), -1, aspect.channels).swapaxes(0, 1))
    roughness = 3 * np.abs(np.diff(course, axis=0)).mean(axis=0)
    summaries = [course.mean(axis=0), course.std(axis=0), course.max(axis=0), course.min(axis=0), roughness]
    return np.concatenate([rows, *(SUMMARY * summary for summary in summaries)], axis=1)


def guess(aspect: Aspect, rows: Floats, size: int) -> Guess:
    """For `points` with `size` numbers."""
    return Guess(_expected_variance(aspect, rows), aspect.kind in DECIBELS, _accidents(aspect, size))


def _expected_variance(aspect: Aspect, rows: Floats) -> float:
    """Of each number between recordings of one thing, as a guess from how these look."""
    if aspect.kind != "course":
        return DECIBELS[aspect.kind] ** 2
    size = float(np.mean(rows**2))
    if aspect.channels < 0:
        return OF_ROW**2 * size + 1e-30
    change = float(rows.reshape(len(rows), -1, aspect.channels).var(axis=1).mean())
    return OF_CHANGE**2 * change + OF_SIZE**2 * size + 1e-30


def _accidents(aspect: Aspect, size: int) -> Floats:
    return timbre.accidents(size) if aspect.kind == "timbre" else np.zeros((0, size))


def apart(first: Mapping[str, Floats], second: Mapping[str, Floats]) -> float:
    """How unlike two explorations are in what they share; about 1 where they cease to be one thing."""
    distances = []
    for key in keys(first.keys() & second.keys()):
        aspect, size = Aspect.of(key), min(len(first[key]), len(second[key]))
        rows = np.array([first[key][:size], second[key][:size]], float)
        gap = rows[0] - rows[1]
        for way in _accidents(aspect, size)[:1]:
            gap -= way * (gap @ way) / (way @ way)
        distances.append(np.sqrt(np.mean(gap**2) / (2 * _expected_variance(aspect, rows))) / FAR)
    return float(np.mean(distances)) if distances else FAR
