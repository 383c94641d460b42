"""Whole scenes, as a webcam or a robot sees them."""

import cv2
import numpy as np
from numpy.random import Generator

from tutee.arrays import Floats, Pixels
from tutee.pretrained.synthetic import textures
from tutee.pretrained.synthetic.anatomy import draw_hand, draw_head
from tutee.pretrained.synthetic.canvas import Canvas, Material, Part
from tutee.pretrained.synthetic.textures import SIDE
from tutee.pretrained.synthetic.things import draw_thing


def render(seed: int) -> tuple[Pixels, Pixels]:
    """A picture, and the `Part` that each of its pixels shows."""
    random = np.random.default_rng(seed)
    kinds = _hand_alone, _seated, _part_of_a_person, _standing, _thing_alone
    canvas = kinds[random.choice(len(kinds), p=(0.35, 0.3, 0.1, 0.13, 0.12))](random)
    return canvas.photograph(random), canvas.parts


def _hand_alone(random: Generator) -> Canvas:
    canvas, angle = _canvas(random, (12, 55), 0.5), random.normal(0, 0.8)
    towards = np.array([np.sin(angle), np.cos(angle), 0])
    _Person(canvas, random).forearm(-38 * towards, -10 * towards, grips=random.random() < 0.55)
    return canvas


def _seated(random: Generator) -> Canvas:
    return _Person(_canvas(random, (50, 120), 0.38), random).whole()


def _part_of_a_person(random: Generator) -> Canvas:
    return _Person(_canvas(random, (25, 50), random.uniform(-0.4, 0.5)), random).whole()


def _standing(random: Generator) -> Canvas:
    return _Person(_canvas(random, (130, 300), 0.22), random).whole()


def _thing_alone(random: Generator) -> Canvas:
    canvas = _canvas(random, (9, 40), 0.55, cluttered=0)
    draw_thing(canvas, random, np.array([0, -2, 0]))
    return canvas


def _canvas(random: Generator, widths: tuple[float, float], down: float, cluttered: float = 0.5) -> Canvas:
    """A room, seen so many centimetres wide, with the origin about this share of the way `down` the picture.

    `cluttered` is the chance that things stand about in it. Nobody is showing those, so they count as room.
    """
    room = textures.room(random)
    if random.random() < cluttered:
        clutter = Canvas(room, SIDE / random.uniform(90, 250), (0, SIDE))
        for _ in range(random.integers(2, 14)):
            place = np.append(random.uniform(0, SIDE, 2), 0) / clutter.scale
            draw_thing(clutter, random, place, random.choice([1, 1, 3]))
        room = np.asarray(cv2.GaussianBlur(0.75 * clutter.colours + 0.25 * room, (0, 0), random.uniform(0.6, 2)))
    width = np.exp(random.uniform(*np.log(widths)))
    return Canvas(room, SIDE / width, SIDE * random.normal((0.5, down), (0.11, 0.07)))


class _Person:
    """With the head at the origin."""

    def __init__(self, canvas: Canvas, random: Generator) -> None:
        self._canvas, self._random = canvas, random
        self._skin, self._long_sleeves = textures.skin(random), random.random() < 0.45
        self._shirt = textures.fabric(random, canvas.project((0, -34, 0))[:2], canvas.scale)

    def whole(self) -> Canvas:
        canvas, random = self._canvas, self._random
        draw_head(canvas, random, self._skin)
        build, shirt = random.uniform(0.85, 1.15), Material(self._shirt, Part.CLOTHES, 2)
        trousers = Material(textures.colour(random) / 2, Part.CLOTHES)
        strap = Material(textures.colour(random), Part.CLOTHES, 0.05)  # A collar, a scarf or a lanyard.
        has_strap, drop, thickness = random.random() < 0.4, random.uniform(20, 40), random.uniform(0.4, 1.8)
        hands_meet, height = random.random() < 0.2, random.uniform(22, 42)
        for side in (1, -1):
            shoulder = side * 17 * build, -21, -3
            elbow = np.array([side * random.uniform(20, 30), -random.uniform(40, 50), 5])
            canvas.capsule((side * 5 * build, -26, -4), (side * 5 * build, -62, -3), (11, 10.5), shirt)
            canvas.capsule((side * 5, -17, -3), shoulder, (4.5, 5.5), shirt)
            canvas.capsule(shoulder, elbow, (5.5, 4.6), shirt)
            canvas.capsule((side * 7, -72, -4), (side * random.uniform(6, 16), -150, 0), (9, 5), trousers)
            if has_strap:
                canvas.capsule((side * 5.5, -13, 4), (side, -drop, 11), (thickness, 0.7 * thickness), strap)
            if hands_meet:  # The shirt that shows between the fingers is no thing.
                self.forearm(elbow, np.array([side * random.uniform(8, 16), -height, 22]), grips=False)
            elif random.random() < 0.6:
                wrist = np.array([side * random.uniform(-3, 30), -random.uniform(12, 40), 25])
                self.forearm(elbow, wrist, grips=random.random() < 0.6, magnified=1.4)
            else:
                self.forearm(elbow, elbow + np.array([0, -26, 3]), grips=False)
        return canvas

    def forearm(self, elbow: Floats, wrist: Floats, *, grips: bool, magnified: float = 1.0) -> None:
        canvas, random, cuff = self._canvas, self._random, wrist + 0.12 * (elbow - wrist)
        canvas.capsule(elbow, wrist, (4, 2.5), Material(self._skin, Part.HAND))
        if self._long_sleeves:
            canvas.capsule(elbow, cuff, (4.8, 3.4), Material(self._shirt, Part.CLOTHES))
        elif random.random() < 0.25:  # A watch.
            canvas.capsule(cuff, cuff, (3, 3), Material(textures.colour(random), Part.HAND, 0.02))
        grip = draw_hand(canvas, random, elbow, wrist, self._skin, grips=grips)
        if grips:
            draw_thing(canvas, random, grip, magnified)
