"""Things of the shapes that people hold up: boxes, bottles, balls, pens, soft toys and odd lumps."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tutee.arrays import Floats
from tutee.pretrained.synthetic import textures
from tutee.pretrained.synthetic.anatomy import draw_head
from tutee.pretrained.synthetic.canvas import Canvas, Material, Part

TOY_LIMBS = (
    ((0, -0.5), (0, -0.1), 0.42),
    ((0, 0.5), (0, 0.5), 0.4),
    ((0.33, 0.85), (0.33, 0.85), 0.15),
    ((0.3, 0.05), (0.65, -0.2), 0.15),
    ((0.25, -0.7), (0.45, -1), 0.18),
)
"""The two ends and the radius of its body, head, ear, arm and leg, in half-lengths of the toy."""


def draw_thing(canvas: Canvas, random: Generator, grip: Floats, magnified: float = 1.0) -> None:
    """A thing from 5 to 30 cm long, held near one end."""
    half, angle = magnified * np.exp(random.uniform(np.log(2.5), np.log(15))), random.normal(0, 0.8)
    along = half * np.array([np.sin(angle), np.cos(angle), 0])
    centre = grip + 0.6 * along
    surface = textures.printed(random, canvas.project(centre)[:2], half * canvas.scale, random.choice([0, 0, 3, 7]))
    surface *= 1 + random.uniform(0, 0.12) * textures.noise(random, random.uniform(0.6, 4))
    thing = _Thing(canvas, random, centre, along, half, surface)
    shapes = thing.box, thing.bottle, thing.ball, thing.pen, thing.lump, thing.toy
    shapes[random.choice(len(shapes), p=(0.31, 0.17, 0.09, 0.19, 0.16, 0.08))]()


@dataclass(frozen=True)
class _Thing:
    canvas: Canvas
    random: Generator
    centre: Floats
    along: Floats
    """From its centre to its far end."""
    half: float
    """Half its length."""
    surface: Floats

    @property
    def material(self) -> Material:
        return Material(self.surface, Part.THING)

    def at(self, across: float, along: float, nearer: float = 0.0) -> Floats:
        """A point of the thing, in half-lengths from its centre."""
        sideways = np.array([self.along[1], -self.along[0], 0])
        return np.asarray(self.centre + across * sideways + along * self.along + (0, 0, nearer * self.half))

    def box(self) -> None:
        width, surface = self.random.uniform(0.4, 1), self.surface
        if self.random.random() < 0.15:  # A face on a cover belongs to the thing.
            cover = Canvas(surface, self.canvas.scale * self.half * width / 22, self.canvas.project(self.centre)[:2])
            draw_head(cover, self.random, textures.skin(self.random))
            surface = cover.colours
        front = np.array([self.at(width * x, y, 2 / self.half) for x, y in textures.SQUARE])
        front[:, :2] += self.random.normal(0, self.half / 15, (4, 2))
        side = front + np.append(self.random.normal(0, self.half / 6, 2), -0.5)
        self.canvas.polygon(side, Material(0.6 * self.surface, Part.THING, 0.02))
        self.canvas.polygon(front, Material(surface, Part.THING, 0.02))

    def bottle(self) -> None:
        radius = self.random.uniform(0.8, 4)
        radii = radius, radius * self.random.uniform(0.5, 1)
        self.canvas.capsule(self.at(0, -0.8), self.at(0, 0.8), radii, self.material)

    def ball(self) -> None:
        radii = 0.55 * self.half + 1, 0.5 * self.half + 1
        self.canvas.capsule(self.centre, self.at(0, self.random.uniform(0, 0.3)), radii, self.material)

    def pen(self) -> None:
        radius, stretch = self.random.uniform(0.35, 0.9), max(1, 6 / self.half)
        end, middle, tip = (self.at(0, stretch * along) for along in (-0.7, self.random.uniform(-0.2, 0.7), 1))
        handle = radius * self.random.uniform(1, 1.6), radius
        self.canvas.capsule(end, middle, handle, Material(self.surface, Part.THING, 0.05))
        self.canvas.capsule(end, tip, (radius, 0.6 * radius), Material(textures.colour(self.random), Part.THING, 0.05))

    def lump(self) -> None:
        start, thickness = self.centre, self.random.choice([0.06, 0.15, 0.35]) * self.half
        for _ in range(self.random.integers(3, 7)):
            end = start + self.random.normal(0, self.half / 2, 3) * (1, 1, 0.2)
            colour = self.surface if self.random.random() < 0.6 else textures.colour(self.random)
            first, last = self.random.uniform(0.5, 1, 2) * thickness
            self.canvas.capsule(start, end, (first, last), Material(colour, Part.THING))
            if self.random.random() < 0.5:
                start = end

    def toy(self) -> None:
        fur = Material(textures.colour(self.random) * (1 + 0.12 * textures.noise(self.random, 0.8)), Part.THING)
        for side in (1, -1):
            for (x1, y1), (x2, y2), radius in TOY_LIMBS:
                self.canvas.capsule(self.at(side * x1, y1), self.at(side * x2, y2), (radius * self.half,) * 2, fur)
            for spot in (self.at(side * 0.15, 0.58, 0.37), self.at(0, 0.42, 0.4)):  # An eye, and the nose.
                self.canvas.capsule(spot, spot, (0.06 * self.half,) * 2, Material((20, 20, 20), Part.THING, 0.02))
