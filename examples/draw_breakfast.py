"""Films of a table with markers, on which three breakfasts are made: `python examples/draw_breakfast.py FOLDER`.

It writes `breakfasts/NAME/1.mp4` for each, as scripted, and `new.mp4`: bread and coffee, in another order and with
extra steps. The markers are those of `NAMES`.
"""

import sys
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from tutee.activities.markers.finding import dictionary
from tutee.activities.staging import FOCAL, RATE, Stage, pictured

PLACES = {
    "flakes": (-0.27, 0.17),
    "milk": (-0.01, 0.2),
    "coffee": (0.27, 0.17),
    "bowl": (-0.15, 0.0),
    "cup": (0.15, 0.0),
    "bread": (-0.23, -0.16),
    "plate": (0.0, -0.16),
    "jam": (0.23, -0.16),
}
NAMES = dict(enumerate(PLACES))
MARKER_SIZE, INTRINSICS = 0.05, (FOCAL, FOCAL, 319.5, 239.5)


def flakes(stage):
    stage.pour("flakes", "bowl")
    yield
    stage.pour("milk", "bowl")


def coffee(stage):
    stage.pour("coffee", "cup")
    yield
    stage.pour("milk", "cup")


def bread(stage):
    way = stage.at("plate") - stage.at("bread") + (0, 0.015, 0.03)
    stage.move("lift", "bread", way / 2 + (0, 0, 0.12)).move("stack", "bread", way / 2 - (0, 0, 0.12)).rest()
    yield
    stage.pour("jam", "bread")


BREAKFASTS = {
    "flakes and coffee": (flakes, coffee),
    "bread and flakes": (bread, flakes),
    "bread and coffee": (bread, coffee),
}


def fiddle(stage, draw):
    """Something that belongs to no breakfast."""
    name, kind = str(draw.choice(["flakes", "milk", "coffee", "cup", "bowl", "jam"])), draw.integers(3)
    if kind == 0:
        stage.move("lift", name, (0, 0, 0.12)).move("place", name, (0, 0, -0.12)).rest()
    elif kind == 1:
        stage.move("slide", name, (0.06 if stage.at(name)[0] < 0 else -0.06, 0, 0)).rest()
    else:
        stage.move("shake", name, (0, 0, 0), 1.6, (0.035, 0, 0)).rest()


def performed(name, seed=0, natural=False):
    """A natural performance has its dishes interleaved in any order, its own pace, and one to three extra steps.

    Any other name than a breakfast's gives the extra steps alone.
    """
    draw = np.random.default_rng(seed)
    places = {thing: tuple(at + draw.uniform(-0.012, 0.012, 2)) for thing, at in PLACES.items()}
    stage = Stage(places, seed, draw.uniform(0.7, 1.4) if natural else 1.0).rest()
    dishes = [dish(stage) for dish in BREAKFASTS.get(name, ())]
    turns = [dish for dish in dishes for _ in range(2)] + [None] * (draw.integers(1, 4) if natural or not dishes else 0)
    for i in draw.permutation(len(turns)) if natural else range(len(turns)):
        next(turns[i], None) if turns[i] else fiddle(stage, draw)
    return stage.rest()


@cache
def _face(family, id):
    marker = cv2.aruco.generateImageMarker(dictionary(family), id, 84)
    return cv2.GaussianBlur(np.pad(marker * 0.8 + 25, 14, constant_values=235), (0, 0), 1).astype(np.uint8)


def frames(stage, family="aruco-5x5", seed=0, every=1):
    """Seconds and RGB frames, with sensor noise. A dark arm goes with what is moved, and covers what is under it."""
    draw = np.random.default_rng(seed)
    grain = cv2.resize(draw.normal(0, 9, (60, 12)), (640, 480), interpolation=cv2.INTER_CUBIC)
    table = (grain[..., None] + (170, 135, 95)).astype(np.uint8)
    noises = [draw.integers(0, 8, table.shape, np.uint8) for _ in range(5)]
    square = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) * MARKER_SIZE / 2 * 112 / 84
    for number, (places, visible) in list(enumerate(zip(stage.places, stage.visible, strict=True)))[::every]:
        frame, time = table.copy(), number / RATE
        held = [stage.names.index(step.objects[0]) for step in stage.steps if step.start <= time <= step.end]
        for i in np.argsort(places[:, 2] + np.isin(np.arange(len(places)), held), kind="stable"):
            if i in held[:1] and visible[i]:
                x, y = pictured(places[i] - (0, 0.07, 0))[0].astype(int).tolist()
                cv2.line(frame, (x, y), (320 + (x - 320) // 2, 520), (120, 80, 65), 26, cv2.LINE_AA)
            if visible[i]:
                _paste(frame, _face(family, list(PLACES).index(stage.names[i])), pictured(places[i] + square)[0])
        yield time, cv2.add(frame, noises[number % len(noises)])


def _paste(frame, face, corners):
    low = np.floor(corners.min(axis=0)).astype(int).clip(0)
    part = frame[low[1] : max(int(corners[:, 1].max()) + 2, 0), low[0] : max(int(corners[:, 0].max()) + 2, 0)]
    if part.size:
        own = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * len(face) - 0.5
        warp = cv2.getPerspectiveTransform(own, np.float32(corners - low))
        grey, cover = (cv2.warpPerspective(np.float32(one), warp, part.shape[1::-1]) for one in (face, face * 0 + 1))
        part[:] = part * (1 - cover[..., None]) + grey[..., None]


def film(path, stage, rate=15, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, (640, 480))
    for _, frame in frames(stage, every=RATE // rate, **options):
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()
    return path


def write(folder):
    for name in BREAKFASTS:
        film(Path(folder, "breakfasts", name, "1.mp4"), performed(name))
    film(Path(folder, "new.mp4"), performed("bread and coffee", 1, natural=True))


if __name__ == "__main__":
    write(sys.argv[1] if len(sys.argv) > 1 else ".")
