"""Dividing samples so that neighbouring frames, or one person's habits, never end up on both sides."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from tutee.errors import BadInputError

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Sample:
    label: str
    given: Any
    """Anything that the subject's `teach` and `recognize` take."""
    teacher: str | None = None
    take: Hashable = None
    """Shared by samples that are not independent. None makes it a take of its own."""


class Split(NamedTuple):
    teach: Sequence[Sample]
    test: Sequence[Sample]


def grouped(samples: Iterable[Sample], key: Callable[[Sample], K]) -> dict[K, list[Sample]]:
    groups = defaultdict(list)
    for sample in samples:
        groups[key(sample)].append(sample)
    return dict(groups)


def take_of(sample: Sample) -> Hashable:
    return sample if sample.take is None else sample.take


def draw_takes(samples: Sequence[Sample], count: int, seed: int) -> Split:
    """Teach `count` random takes of each label, and test on the takes that gave nothing to the teaching."""
    random, teach = np.random.default_rng(seed), []
    for own in grouped(samples, lambda sample: sample.label).values():
        takes = list(grouped(own, take_of).values())
        teach += [sample for chosen in random.permutation(len(takes))[:count] for sample in takes[chosen]]
    used = set(map(take_of, teach))
    return Split(teach, [sample for sample in samples if take_of(sample) not in used])


def by_teachers(samples: Sequence[Sample], count: int, seed: int) -> Split:
    """Teach from `count` random teachers and test on the others."""
    teachers = list(grouped(samples, lambda sample: sample.teacher))
    if not 0 < count < len(teachers):
        raise BadInputError(f"cannot teach from {count} of {len(teachers)} teachers and test on the others")
    chosen = {teachers[i] for i in np.random.default_rng(seed).permutation(len(teachers))[:count]}
    return Split([s for s in samples if s.teacher in chosen], [s for s in samples if s.teacher not in chosen])


def leave_one_out(samples: Sequence[Sample], by: Literal["take", "teacher"]) -> Iterator[Split]:
    key: Callable[[Sample], Hashable] = take_of if by == "take" else lambda sample: sample.teacher
    for held, test in grouped(samples, key).items():
        yield Split([sample for sample in samples if key(sample) != held], test)
