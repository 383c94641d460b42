"""The published experiment's shape: every behaviour on every object, several times."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from tutee.errors import BadInputError
from tutee.learning.lesson import Lesson
from tutee.sim.arm.arm import Arm
from tutee.sim.arm.moves import BEHAVIOURS
from tutee.sim.arm.things import Thing
from tutee.touch.exploration import Exploration
from tutee.workers import Mapper

FRAMES = 4
"""Of each behaviour in a picture."""


def lessons(things: Sequence[Thing], trials: int, seed: int = 0, mapper: Mapper = map) -> Iterator[Lesson]:
    """One for each thing, with that many explorations. The result does not depend on the `mapper`."""
    recorded = mapper(_explored, [(thing, trials, (seed, number)) for number, thing in enumerate(things)])
    return (Lesson(thing.name, explorations) for thing, explorations in zip(things, recorded, strict=True))


def _explored(job: tuple[Thing, int, tuple[int, int]]) -> list[Exploration]:
    thing, trials, seed = job
    arm = Arm(thing, seed)
    return [arm.explore() for _ in range(trials)]


def save_picture(thing: Thing, path: Path, seed: int = 0) -> None:
    """One column a behaviour, with time running down."""
    from PIL import Image

    arm, columns = Arm(thing, seed), []
    for behaviour in BEHAVIOURS:
        arm.perform(behaviour)
        columns.append(np.concatenate(arm.pictures(FRAMES, 240)))
    try:
        Image.fromarray(np.concatenate(columns, axis=1)).save(path)
    except (OSError, ValueError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
