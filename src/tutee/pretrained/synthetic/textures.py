"""Random colours and surfaces, as float RGB from 0 to 255."""

import cv2
import numpy as np
from numpy.random import Generator

from tutee.arrays import Floats

SIDE = 196
"""Pixels along the side of every render and texture."""
SKIN_TONES = np.array([[245, 200, 180], [205, 150, 120], [150, 100, 75], [85, 55, 42]])
"""From very light to very dark. Tones are drawn evenly from the whole range."""
HAIR_COLOURS = np.array([[25, 20, 18], [25, 20, 18], [60, 40, 28], [60, 40, 28], [150, 115, 70], [170, 168, 165]])
SQUARE = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])


def noise(random: Generator, grain: float) -> Floats:
    """Smooth noise of about unit variance, shaped (SIDE, SIDE, 1). `grain` is its size in pixels."""
    cells = max(2, int(SIDE / grain / 2))
    coarse = random.normal(size=(cells, cells)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)[..., None])


def colour(random: Generator) -> Floats:
    return np.asarray((random.uniform(20, 235) + random.normal(0, random.choice([6, 25, 60]), 3)).clip(5, 250))


def skin(random: Generator) -> Floats:
    darkness = random.uniform(0, len(SKIN_TONES) - 1)
    return np.array([np.interp(darkness, range(len(SKIN_TONES)), channel) for channel in SKIN_TONES.T])


def hair(random: Generator) -> Floats:
    strands = cv2.resize(random.normal(size=(12, SIDE)), (SIDE, SIDE))[..., None]
    return np.asarray(random.choice(HAIR_COLOURS) * (1 + 0.3 * strands))


def printed(random: Generator, centre: Floats, radius: float, count: int) -> Floats:
    """A plain colour with `count` shapes and words round the pixel `centre`."""
    texture = np.full((SIDE, SIDE, 3), colour(random), np.uint8)
    for _ in range(count):
        at, half = centre + random.normal(0, radius / 2, 2), random.uniform(0.1, 0.6, 2) * radius
        if random.random() < 0.5:
            cv2.ellipse(texture, _pixel(at), _pixel(half), random.uniform(0, 180), 0, 360, colour(random).tolist(), -1)
        else:
            cv2.rectangle(texture, _pixel(at - half), _pixel(at + half), colour(random).tolist(), -1)
    for _ in range(count):
        word = "".join(map(chr, random.integers(ord("A"), ord("Z") + 1, random.integers(3, 9))))
        at, size = centre + random.uniform(-1, (0, 1)) * radius, random.uniform(0.5, 1.5) * radius / 60
        font, thickness = random.integers((0, 1), (5, 3)).tolist()
        cv2.putText(texture, word, _pixel(at), font, size, colour(random).tolist(), thickness, cv2.LINE_AA)
    return texture.astype(np.float32)


def fabric(random: Generator, centre: Floats, scale: float) -> Floats:
    """Plain, striped, in blocks of colour or with a print at the pixel `centre`. `scale` is pixels a centimetre."""
    texture = printed(random, centre, 8 * scale, int(random.choice([0, 4, 6])))
    if random.random() < 0.3:
        texture[np.sin(np.arange(SIDE) / scale * random.uniform(0.5, 2.5)) > random.uniform(0, 0.8)] = colour(random)
    if random.random() < 0.3:
        cv2.fillPoly(
            texture, [(centre + random.normal(0, 14 * scale, (4, 2))).astype(np.int32)], colour(random).tolist()
        )
    return np.asarray(texture * (1 + 0.08 * noise(random, 2 * scale + 1) + 0.03 * noise(random, 0.6)))


def room(random: Generator) -> Floats:
    """Walls that may meet in perspective or be patterned, with rectangles for doors, shelves and pictures."""
    wall = random.uniform(90, 225) + random.normal(0, 10, 3)
    picture = (wall * (1 + 0.12 * noise(random, 50))).astype(np.float32)
    if random.random() < 0.6:
        corner = random.uniform(-0.2, 1.2, 2) * SIDE
        steps = random.uniform(0.05, random.choice([0.3, 1.5]), random.integers(2, 14))
        for start in random.uniform(0, 2 * np.pi) + steps.cumsum():
            angles = np.array([start, start + random.uniform(0.02, 1)])
            wedge = np.vstack([corner, corner + 4 * SIDE * np.column_stack([np.cos(angles), np.sin(angles)])])
            tint = wall * random.uniform(0.5, 1.3) + random.normal(0, 8, 3)
            cv2.fillPoly(picture, [wedge.astype(np.int32)], tint.tolist())
    if random.random() < 0.15:
        motif = printed(random, np.full(2, SIDE / 2), SIDE / 2, 5)
        tile = cv2.resize(motif, (SIDE // 7, SIDE // 7), interpolation=cv2.INTER_AREA)
        picture = (0.3 * picture + 0.7 * np.tile(tile, (7, 7, 1))).astype(np.float32)
    for _ in range(random.choice([0, 3, 8, 25])):
        corners = random.uniform(0, SIDE, 2) + np.exp(random.uniform(1, 4.5, 2)) * SQUARE + random.normal(0, 2, (4, 2))
        outline = [corners.astype(np.int32)]
        cv2.fillPoly(picture, outline, (0.6 * colour(random) + 0.4 * wall).tolist())
        cv2.polylines(picture, outline, True, (wall * random.uniform(0.3, 1.2)).tolist(), int(random.integers(1, 4)))
    picture *= 1 + random.choice([0, 0, 0.02, 0.08]) * noise(random, random.uniform(1, 4))
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), random.uniform(0.5, 2)))


def _pixel(point: Floats) -> list[int]:
    return [int(coordinate) for coordinate in point]
