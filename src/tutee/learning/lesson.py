"""A lesson, and how its inputs become takes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tutee.errors import NothingSeenError, UnusableError
from tutee.learning.sense import Frames, Sense

E = TypeVar("E")
R = TypeVar("R")


@dataclass(frozen=True)
class Lesson:
    """Inputs that all show one thing."""

    name: str
    inputs: Sequence[Any]
    teacher: str | None = None
    kind: str | None = None
    together: bool | None = None
    """True makes all of it one take, and False each example a take of its own."""


@dataclass
class Learned:
    """What came of teaching."""

    ids: dict[str, list[int]] = field(default_factory=dict)
    """The new examples, by label."""
    skipped: list[tuple[Any, UnusableError]] = field(default_factory=list)
    """Each input that gave no example, and why."""


def listed(given: Any) -> list[Any]:
    """One input or several, as a list."""
    return list(given) if isinstance(given, list | tuple | set | Iterator) else [given]


def attempt(work: Callable[[Any], R], given: Any) -> R | UnusableError:
    try:
        return work(given)
    except UnusableError as error:
        return error


def examples_in(sense: Sense[E], given: Any) -> Iterable[E]:
    """The one example in an input, or those in a recording. Frames that show nothing are passed over."""
    frames = sense.frames(given)
    return [sense.read(given)] if frames is None else _seen(sense, frames, given)


def _seen(sense: Sense[E], frames: Frames, given: Any) -> Iterator[E]:
    read, seen, why = sense.follow(), False, "it has no frames"
    for _, frame in frames:
        try:
            yield read(frame)
            seen = True
        except NothingSeenError as error:
            why = str(error)
    if not seen:
        raise NothingSeenError(f"{given}: {why}")


def takes_of(sense: Sense[Any], lesson: Lesson, found: Sequence[list[R]]) -> list[list[R]]:
    """Group what was found in each of a lesson's inputs."""
    everything = [example for examples in found for example in examples]
    if lesson.together is False:
        return [[example] for example in everything]
    takes = [everything] if lesson.together or sense.one_take(lesson.inputs) else found
    return [take for take in takes if take]
