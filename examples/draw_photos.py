"""Draws made-up packages, so that there is something to teach before you have photos.

python examples/draw_photos.py demo     # writes demo/photos/NAME/*.jpg, demo/new.jpg and demo/unknown.jpg
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

LETTERS = list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
WIDTH, HEIGHT = 120, 180


def package(number):
    """The front of one package. Every number gives another."""
    random = np.random.default_rng([1, number])
    colours = random.integers(0, 256, (4, 3)).tolist()
    face = np.full((HEIGHT, WIDTH, 3), colours[0], np.uint8)
    for shape in range(8):
        x, y, size = random.integers((0, 0, 6), (WIDTH, HEIGHT, 28)).tolist()
        if shape % 2:
            cv2.circle(face, (x, y), size, colours[1 + shape % 3], -1, cv2.LINE_AA)
        else:
            cv2.rectangle(face, (x - 2 * size, y), (x + size, y + size), colours[1 + shape % 3], -1)
    ink = (20, 20, 20) if sum(colours[0]) > 380 else (245, 245, 245)
    for y, scale in ((40, 0.9), (100, 0.6), (155, 0.7)):
        word = "".join(random.choice(LETTERS, 6))
        cv2.putText(face, word, (6, y), cv2.FONT_HERSHEY_SIMPLEX, scale, ink, 2, cv2.LINE_AA)
    return face


def photo(number, view, size=(320, 240)):
    """That package at some angle and distance, in some light, before some wall. Returns the picture and its mask."""
    random = np.random.default_rng([2, number, view])
    wall = random.uniform(90, 200) + random.uniform(-25, 25, 3) + random.normal(0, 10, (3, 4, 1))
    scene = cv2.resize(wall, size, interpolation=cv2.INTER_CUBIC)
    corners = np.float32([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]])
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(-20, 20), random.uniform(0.5, 0.7) * size[1] / HEIGHT)[:, :2]
    placed = (corners - corners.mean(axis=0) + random.normal(0, 5, (4, 2))) @ turn.T + size * random.uniform(
        0.42, 0.58, 2
    )
    warp = cv2.getPerspectiveTransform(corners, placed.astype(np.float32))
    mask = cv2.warpPerspective(np.ones((HEIGHT, WIDTH), np.uint8), warp, size, flags=cv2.INTER_NEAREST) > 0
    scene[mask] = cv2.warpPerspective(package(number), warp, size, borderMode=cv2.BORDER_REPLICATE)[mask]
    lit = scene * random.uniform(0.8, 1.05) * random.uniform(0.96, 1.04, 3) + random.normal(0, 2, (*mask.shape, 1))
    return lit.clip(0, 255).astype(np.uint8), mask


def write(folder):
    for number, name in enumerate(["drinks/cola", "drinks/juice", "tea"]):
        (folder / "photos" / name).mkdir(parents=True, exist_ok=True)
        for view in range(4):
            Image.fromarray(photo(number, view)[0]).save(folder / "photos" / name / f"{view + 1}.jpg")
    Image.fromarray(photo(0, 9)[0]).save(folder / "new.jpg")
    Image.fromarray(photo(7, 0)[0]).save(folder / "unknown.jpg")


if __name__ == "__main__":
    write(Path(sys.argv[1] if len(sys.argv) > 1 else "demo"))
