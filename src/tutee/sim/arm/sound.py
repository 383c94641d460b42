"""Sound from contacts: each blow sets the things that it hits ringing, and sliding and giving way make them hiss."""

from typing import NamedTuple, Self

import numpy as np

from tutee.arrays import Floats
from tutee.sim.arm.things import CONTENTS, MATERIALS, Thing
from tutee.sim.arm.world import RATE

AUDIO_RATE = 16_000
OVERTONES = (1.0, 1.59, 2.3, 3.6)
"""Of a plate, over its lowest note."""
TABLE = 140.0, 0.02
"""Its pitch and ring."""
SOFTEST = 0.15
"""Newtons. A contact force that grows by less in one step is no blow."""
MOTORS, ROOM = 0.02, 0.002
"""The noise of the motors at a metre a second, and that of the room."""


class Contacts(NamedTuple):
    """One row a step of the physics. Forces are in newtons, and speeds in metres a second."""

    table: Floats
    fingers: Floats
    lid_speed: Floats
    box_speed: Floats
    arm_speed: Floats
    pieces: Floats
    """The force on each."""

    @classmethod
    def of(cls, sensors: Floats) -> Self:
        sliding, moving = (np.linalg.norm(sensors[:, columns], axis=1) for columns in (slice(4, 6), slice(7, 10)))
        return cls(sensors[:, 0], sensors[:, 1:3].sum(axis=1), np.abs(sensors[:, 3]), sliding, moving, sensors[:, 10:])


def sound(contacts: Contacts, thing: Thing, random: np.random.Generator) -> Floats:
    """What a microphone beside the table records, from -1 to 1."""
    material, contents, stretch = MATERIALS[thing.material], CONTENTS[thing.contents], AUDIO_RATE // RATE

    def blows(force: Floats) -> Floats:
        growth, struck = np.diff(force, prepend=force[0]), np.zeros(len(force) * stretch)
        steps = np.flatnonzero((growth > SOFTEST) & (growth > force / 3))
        struck[steps * stretch + random.integers(stretch, size=len(steps))] = np.sqrt(growth[steps])
        return struck

    def hiss(strength: Floats) -> Floats:
        return np.asarray(np.repeat(strength, stretch) * random.standard_normal(len(strength) * stretch))

    rattle = sum((blows(force) for force in contacts.pieces.T), np.zeros(len(contacts.table) * stretch))
    on_table = blows(contacts.table) + 0.3 * hiss(np.sqrt(contacts.table * thing.friction) * contacts.box_speed)
    on_box = on_table + 0.3 * blows(contacts.fingers) + 0.5 * rattle + 2 * hiss(contacts.lid_speed)
    # A stiffer box rings higher and a heavier one lower, though less than a plain spring would.
    pitch = material.pitch * (thing.stiffness / material.stiffness) ** 0.25 * (0.25 / thing.mass) ** 0.1
    heard = _ringing(on_box, pitch, material.ring, random) + 0.5 * _ringing(on_table, *TABLE, random)
    if contents.pieces:
        heard = heard + 3 * _ringing(rattle, contents.pitch, contents.ring, random)
    noise = hiss(MOTORS * contacts.arm_speed + ROOM)
    return np.tanh(0.01 * random.uniform(0.7, 1.4) * heard + noise).astype(np.float32)


def _ringing(blows: Floats, pitch: float, ring: float, random: np.random.Generator) -> Floats:
    """Which overtones sound loudest depends on where it is struck, so that differs every time."""
    from scipy import signal

    total = np.zeros(len(blows))
    for overtone in (overtone for overtone in OVERTONES if overtone * pitch < 0.45 * AUDIO_RATE):
        angle = 2 * np.pi * overtone * pitch * random.normal(1, 0.02) / AUDIO_RATE
        kept = np.exp(-np.sqrt(overtone) / (ring * AUDIO_RATE))
        strength = random.lognormal(0, 0.4) / overtone
        total += signal.lfilter([0, strength * np.sin(angle)], [1, -2 * kept * np.cos(angle), kept**2], blows)
    return total
