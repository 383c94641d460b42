"""Simulated RGB-D frames: boxes, cylinders and cups, ray-cast with a depth sensor's noise.

The world is in metres: x right, y away from the camera, z up, with the origin in the middle of the table's top.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from tutee.arrays import Floats, Mask, Pixels

Colour = tuple[int, int, int]
Vector = tuple[float, float, float]

RED, GREEN, BLUE, YELLOW = (200, 40, 40), (40, 170, 60), (40, 70, 200), (230, 200, 40)
WOOD, GREY, SKIN = (190, 160, 120), (150, 150, 150), (220, 170, 140)


class Frame(NamedTuple):
    rgb: Pixels
    depth: Floats
    intrinsics: tuple[float, float, float, float]
    masks: list[Mask]
    """What is visible of each object, in the order given."""


@dataclass(frozen=True)
class Box:
    at: Vector
    """The middle of its underside."""
    size: Vector = (0.12, 0.06, 0.16)
    colour: Colour = RED
    turn: float = 0.0
    """Degrees about the vertical."""

    def cast(self, eye: Floats, rays: Floats) -> Floats:
        """How far along each ray the solid is first met; infinity for a miss."""
        cos, sin = np.cos(np.radians(self.turn)), np.sin(np.radians(self.turn))
        axes = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        half = np.array(self.size) / 2
        start, along = (eye - self.at - (0, 0, half[2])) @ axes, axes.T @ rays + 1e-12
        near, far = (-half - start)[:, None] / along, (half - start)[:, None] / along
        enter, leave = np.minimum(near, far).max(axis=0), np.maximum(near, far).min(axis=0)
        return np.where((enter < leave) & (enter > 0), enter, np.inf)


@dataclass(frozen=True)
class Cylinder:
    at: Vector
    """The middle of its underside."""
    radius: float = 0.04
    height: float = 0.12
    colour: Colour = BLUE
    hollow: bool = False
    """Open at the top, like a cup."""

    def cast(self, eye: Floats, rays: Floats) -> Floats:
        """How far along each ray the solid is first met; infinity for a miss."""
        start = eye - self.at
        a, b = np.sum(rays[:2] ** 2, axis=0), start[:2] @ rays[:2]
        square = b * b - a * (start[:2] @ start[:2] - self.radius**2)
        hits = []
        for sign in (-1, 1):
            wall = (-b + sign * np.sqrt(np.abs(square))) / a
            on_wall = (square > 0) & (np.abs(start[2] + wall * rays[2] - self.height / 2) < self.height / 2)
            hits.append(np.where(on_wall & (wall > 0), wall, np.inf))
        for level in (0.0, 0.005 if self.hollow else self.height):
            lid = (level - start[2]) / (rays[2] + 1e-12)
            on_lid = np.hypot(*(start[:2, None] + lid * rays[:2])) < self.radius
            hits.append(np.where(on_lid & (lid > 0), lid, np.inf))
        return np.asarray(np.min(hits, axis=0))


Solid = Box | Cylinder

TABLE = Box((0, 0, -0.03), (1.2, 0.8, 0.03), WOOD)
FLOOR = Box((0, 0, -0.8), (8, 8, 0.05), GREY)
WALL = Box((0, 1.8, -0.8), (8, 0.1, 4), (225, 225, 215))


def render(
    objects: Sequence[Solid],
    scenery: Sequence[Solid] = (TABLE, FLOOR, WALL),
    *,
    pitch: float = 40.0,
    distance: float = 0.85,
    target: Vector = (0, 0, 0.05),
    size: tuple[int, int] = (640, 480),
    noise: float = 0.0015,
    seed: int = 0,
) -> Frame:
    """Look down at `target` by `pitch` degrees. `noise` is metres at one metre, and grows with distance squared."""
    width, height = size
    focal, cx, cy = 1.1 * height, (width - 1) / 2, (height - 1) / 2
    cos, sin = np.cos(np.radians(pitch)), np.sin(np.radians(pitch))
    axes = np.array([[1, 0, 0], [0, -sin, -cos], [0, cos, -sin]])
    rows, columns = np.indices((height, width)).reshape(2, -1)
    rays = axes.T @ np.stack([(columns - cx) / focal, (rows - cy) / focal, np.ones(rows.size)])
    solids = [*objects, *scenery]
    hits = np.array([solid.cast(target - distance * axes[2], rays) for solid in solids]).reshape(-1, height, width)
    seen = np.isfinite(hits).any(axis=0)
    owner, exact = np.where(seen, hits.argmin(axis=0), -1), np.where(seen, hits.min(axis=0), 0)

    random = np.random.default_rng(seed)
    blotches = cv2.resize(random.normal(size=(120, 160)), size)
    depth = np.round(exact + noise * exact**2 * (blotches + 0.6 * random.normal(size=exact.shape)), 3)
    depth[random.random(exact.shape) < 0.005] = 0
    colours = np.array([solid.colour for solid in solids] + [(0, 0, 0)])
    rgb = (colours[owner] + random.normal(0, 3, (height, width, 3))).clip(0, 255).astype(np.uint8)
    return Frame(rgb, depth.astype(np.float32), (focal, focal, cx, cy), [owner == i for i in range(len(objects))])


def held(
    thing: Solid | None = None,
    on_table: Sequence[Solid] | None = None,
    *,
    size: tuple[int, int] = (640, 480),
    seed: int = 0,
) -> Frame:
    """A person holds `thing` out to the camera, near (0, -0.2, 0.25). Its mask is the first.

    With `on_table` they stand behind a table with those objects on it; otherwise only a wall is behind them.
    """
    thing = thing or Box((0, -0.2, 0.25), (0.1, 0.05, 0.14), turn=20)
    x, y, z = thing.at
    arm = Box((x + 0.12, y + 0.35, z), (0.06, 0.72, 0.06), SKIN, turn=-17)
    person: list[Solid] = [
        arm,
        Box((x + 0.1, y + 0.78, -0.75), (0.42, 0.22, 1.25), GREEN),
        Cylinder((x + 0.1, y + 0.78, 0.5), 0.09, 0.24, SKIN),
    ]
    if on_table is None:
        return render([thing], [*person, WALL], pitch=0, distance=0.9, target=(0, 0, 0.35), size=size, seed=seed)
    scenery = [*person, TABLE, FLOOR, WALL]
    return render([thing, *on_table], scenery, pitch=25, distance=0.9, target=(0, 0, 0.2), size=size, seed=seed)


def scattered(count: int, seed: int, spacing: float = 0.18) -> list[Solid]:
    """Up to 15 random boxes, cans and cups on the table, each in a square of its own that is `spacing` wide."""
    random = np.random.default_rng(seed)
    solids: list[Solid] = []
    for square in random.permutation(15)[:count]:
        at = (spacing * (square % 5 - 2), spacing * (square // 5 - 0.6), 0.0)
        colour = (RED, GREEN, BLUE, YELLOW)[len(solids) % 4]
        width, length, height = random.uniform((0.06, 0.05, 0.05), (0.11, 0.08, 0.16))
        if random.random() < 0.5:
            solids.append(Box(at, (width, length, height), colour, random.uniform(0, 180)))
        else:
            solids.append(Cylinder(at, width / 2, height, colour, hollow=random.random() < 0.4))
    return solids


def overlap(a: Mask, b: Mask) -> float:
    """Intersection over union."""
    return int((a & b).sum()) / max(1, int((a | b).sum()))
