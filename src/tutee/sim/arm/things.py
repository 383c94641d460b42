"""The objects on the table: boxes of one size that differ in what cannot be seen."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tutee.errors import BadInputError, NotFoundError


class Material(NamedTuple):
    stiffness: float
    """Newtons a metre, of the lid."""
    friction: float
    damping: float
    """Of its contacts, where 1 does not bounce."""
    pitch: float
    """Hertz: the lowest note when it is struck."""
    ring: float
    """Seconds in which that note dies away."""


class Contents(NamedTuple):
    pieces: int
    radius: float
    mass: float
    """Of each piece, in kilograms."""
    pitch: float
    ring: float


MATERIALS = {
    "foam": Material(400, 0.9, 1.0, 180, 0.004),
    "card": Material(1200, 0.5, 0.9, 330, 0.008),
    "plastic": Material(3000, 0.35, 0.5, 620, 0.015),
    "wood": Material(9000, 0.55, 0.6, 900, 0.02),
    "tin": Material(6000, 0.25, 0.4, 1400, 0.07),
}
CONTENTS = {
    "nothing": Contents(0, 0, 0, 0, 0),
    "beans": Contents(4, 0.007, 0.01, 1900, 0.003),
    "marbles": Contents(3, 0.009, 0.02, 3100, 0.008),
    "bolts": Contents(2, 0.008, 0.04, 4300, 0.03),
}
LIGHTEST, HEAVIEST = 0.08, 0.7
"""Kilograms, of the boxes that `things` makes."""
MOST = 1000


@dataclass(frozen=True)
class Thing:
    name: str
    mass: float
    """Kilograms, without the contents."""
    stiffness: float
    friction: float
    material: str = "plastic"
    """How it sounds and bounces."""
    contents: str = "nothing"

    def __post_init__(self) -> None:
        for what, name, known in (("material", self.material, MATERIALS), ("contents", self.contents, CONTENTS)):
            if name not in known:
                raise NotFoundError(what, name, known)
        if not (0.05 <= self.mass <= 1 and 200 <= self.stiffness <= 20_000 and 0.1 <= self.friction <= 1.2):
            raise BadInputError("the arm handles 0.05 to 1 kg, 200 to 20,000 N/m and a friction of 0.1 to 1.2")


def things(count: int, seed: int = 0) -> list[Thing]:
    """Each pair of material and contents comes once in twenty; the numbers vary round the material's."""
    if not 1 <= count <= MOST or seed < 0:
        raise BadInputError(f"the arm takes 1 to {MOST} objects, and a seed from 0 up")
    random, found = np.random.default_rng(seed), dict[str, Thing]()
    while len(found) < count:
        material, contents = list(MATERIALS)[len(found) % len(MATERIALS)], list(CONTENTS)[len(found) % len(CONTENTS)]
        grams = round(1000 * LIGHTEST * (HEAVIEST / LIGHTEST) ** random.random())
        name = f"{grams} g {material} box" + f" of {contents}" * (contents != "nothing")
        stiffness, friction = (usual * random.uniform(0.8, 1.25) for usual in MATERIALS[material][:2])
        found[name] = Thing(name, grams / 1000, stiffness, friction, material, contents)
    return list(found.values())
