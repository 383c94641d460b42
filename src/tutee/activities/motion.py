"""Tracks on an even clock and in a unit of their own, so that the tracker, the camera and the rate do not matter."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tutee.activities.kinds import HAND, HEAD, is_teacher, kind_of
from tutee.activities.tracks import Tracks
from tutee.arrays import Floats, Ints, Mask

TICK = 0.1
"""Seconds from one moment to the next."""
BRIDGE = 0.4
"""Seconds without a row that are a tracker's lapse, not an absence."""
OUTLIER = 0.17
"""Seconds. A median over this long takes out a tracker's wild frames."""
ACROSS = 12.0
"""Where there are no sizes, the scene is taken to be this many objects wide."""
JITTERS = 12.0
"""The unit is at least this many times the tracker's jitter, so that a scene at rest is not magnified into motion."""


class Scale(NamedTuple):
    unit: float
    """The size of the teacher's hands and head, or else of a usual object, in the tracks' own unit."""
    recording: int
    """A checksum, by which clips of one recording know each other."""


def scale_of(tracks: Tracks) -> Scale:
    every = [own.astype(float) for own in tracks.rows.values()]
    if not every:
        return Scale(1.0, 0)
    sized = {name: np.sqrt(own[:, 4] * own[:, 5]) for name, own in zip(tracks.rows, every, strict=True)}
    usual = {name: np.nanmedian(own) for name, own in sized.items() if np.isfinite(own).any()}
    sizes = [size for name, size in usual.items() if is_teacher(name)] or list(usual.values())
    places = [np.nan_to_num(own[:, 1:4]) for own in every]
    if sizes:
        unit = float(np.exp(np.mean(np.log(sizes))))
    else:
        ranges = np.concatenate([np.quantile(own, [0.02, 0.98], axis=0) for own in places])
        unit = float(np.linalg.norm(np.ptp(ranges, axis=0))) / ACROSS
        bends = [np.median(np.linalg.norm(np.diff(own, 2, axis=0), axis=1)) for own in places if len(own) > 9]
        unit = max(unit, JITTERS * float(min(bends, default=0)) / 3)
    return Scale(unit or 1.0, zlib.crc32(b"".join(own.tobytes() for own in tracks.rows.values())))


@dataclass(frozen=True, eq=False)
class Motion:
    """Arrays are (moments, objects, ...). Through a gap an object moves evenly, and beyond its rows it stays."""

    names: tuple[str, ...]
    times: Floats
    places: Floats
    """Across, away and up, in units. A picture has nothing for away."""
    sizes: Floats
    """Width and height; 1 where they are not known."""
    sized: Mask
    """For each object, whether its size is known."""
    seen: Mask
    solid: bool

    @classmethod
    def of(cls, tracks: Tracks, scale: Scale) -> "Motion":
        clock = np.arange(int(tracks.duration / TICK + 0.5) + 1) * TICK
        values, seen = np.zeros((len(clock), len(tracks.rows), 5)), np.zeros((len(clock), len(tracks.rows)), bool)
        for i, rows in enumerate(tracks.rows.values()):
            values[:, i], seen[:, i] = _resampled(rows.astype(float), clock)
        values /= scale.unit
        x, y, z = np.moveaxis(values[..., :3], -1, 0)
        places = np.stack([x, y, z] if tracks.solid else [x, np.zeros_like(x), -y], axis=-1)
        sizes = np.nan_to_num(values[..., 3:], nan=1.0)
        return cls(
            tuple(tracks.rows), clock + tracks.origin, places, sizes, np.isfinite(values[0, :, 3]), seen, tracks.solid
        )

    @cached_property
    def hands(self) -> Ints:
        return np.flatnonzero([kind_of(name) == HAND for name in self.names])

    @cached_property
    def heads(self) -> Ints:
        return np.flatnonzero([kind_of(name) == HEAD for name in self.names])

    @cached_property
    def things(self) -> Ints:
        return np.flatnonzero([kind_of(name) not in (HAND, HEAD) for name in self.names])


def shifted(values: Floats, moments: int) -> Floats:
    """What the values are that many moments later, or earlier. At the ends they stay."""
    return values.take(np.arange(len(values)) + moments, axis=0, mode="clip")


def length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def runs(flags: Mask) -> list[tuple[int, int]]:
    """Where each run of True begins, and just after it ends."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def blurred(values: Floats, moments: float) -> Floats:
    """By a Gaussian along the first axis."""
    weights = np.exp(-((np.arange(-round(3 * moments), round(3 * moments) + 1) / moments) ** 2) / 2)
    return np.asarray(_windows(values, len(weights)) @ (weights / weights.sum()))


def _windows(values: Floats, span: int) -> Floats:
    """Round each row, along a new last axis. At the ends the values stay."""
    padded = values.take(np.arange(-(span // 2), len(values) + span // 2), axis=0, mode="clip")
    return np.lib.stride_tricks.sliding_window_view(padded, span, axis=0)


def _steadied(values: Floats, span: int) -> Floats:
    """A running median, and then a short running mean."""
    span = min(span, (len(values) - 1) // 2 * 2 + 1)
    around = np.arange(len(values))[:, None] + np.arange(-(span // 2), span // 2 + 1)
    mirrored = len(values) - 1 - np.abs(len(values) - 1 - np.abs(around))
    medians = np.sort(values.T[:, mirrored])[..., span // 2].T
    return (shifted(medians, -1) + medians + shifted(medians, 1)) / 3 if span > 1 else medians


def _resampled(rows: Floats, clock: Floats) -> tuple[Floats, Mask]:
    times, resampled = rows[:, 0], np.full((len(clock), rows.shape[1] - 1), np.nan)
    step = float(np.median(np.diff(times))) if len(times) > 1 else TICK
    span = min(int(OUTLIER / max(step, 1e-3)) // 2 * 2 + 1, 9)
    for columns in ([1, 2], [3], [4, 5]):
        if len(known := rows[np.isfinite(rows[:, columns]).all(axis=1)]):
            for column, own in zip(columns, _steadied(known[:, columns], span).T, strict=True):
                resampled[:, column - 1] = np.interp(clock, known[:, 0], own)
    after = np.searchsorted(times, clock)
    before, later = times[(after - 1).clip(0)], times[after.clip(max=len(times) - 1)]
    nearest = np.minimum(np.abs(clock - before), np.abs(later - clock))
    inside = (after > 0) & (after < len(times))
    return resampled, (nearest <= max(step, TICK) * 1.01) | (inside & (later - before <= max(BRIDGE, 2.5 * step)))
