"""The object data sets as samples."""

import csv
import io
import math
import re
import zipfile
from collections import defaultdict
from functools import cache

import numpy as np
from PIL import Image

from tutee import View
from tutee.evaluation import Sample
from tutee.recordings import video

IDLE = ("person_only", "empty_hand", "background")
KINECT = (525.0, 525.0, 319.5, 239.5)


def _table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def picture(archive, name):
    return np.asarray(Image.open(io.BytesIO(archive.read(name))))


@cache
def grocery(data, split):
    with zipfile.ZipFile(data / "objects/grocery/images.zip") as archive:
        rows = [row for row in _table(data / "objects/grocery/index.csv") if row["split"] == split]
        return [Sample(row["product"], picture(archive, row["path"])) for row in rows]


@cache
def mosd_scenes(data, prefix):
    """For each scene its RGB, its depth, and its objects as (name or None, mask, box)."""
    rows, scenes = [row for row in _table(data / "objects/mosd/objects.csv") if row["scene"].startswith(prefix)], []
    with zipfile.ZipFile(data / "objects/mosd/scenes.zip") as archive:
        for scene in dict.fromkeys(row["scene"] for row in rows):
            rgb, depth, labels = (picture(archive, f"{scene}_{end}") for end in ("rgb.jpg", "depth.png", "label.png"))
            objects = []
            for row in (row for row in rows if row["scene"] == scene):
                mask = labels == int(row["label"])
                y, x = np.nonzero(mask)
                objects.append((row["instance"] or None, mask, (x.min(), y.min(), x.max() + 1, y.max() + 1)))
            scenes.append((rgb, depth, objects))
    return scenes


def mosd(data, prefix, with_depth=True):
    """Every named object, with its mask."""
    return [
        Sample(name, View(rgb, depth if with_depth else None, mask, KINECT))
        for rgb, depth, objects in mosd_scenes(data, prefix)
        for name, mask, _ in objects
        if name
    ]


def evenly(items, most):
    return [items[round(i)] for i in np.linspace(0, len(items) - 1, min(most, len(items)))]


def frames(path):
    return [frame for _, frame in video.sampled(path, video.FASTEST, math.inf)]


@cache
def webcam(data, name):
    """For each class of a set such as "things/fruit", its pictures in order as (sitting, picture)."""
    classes = defaultdict(list)
    with zipfile.ZipFile(data / f"webcam/{name}.zip") as archive:
        paths = [path for path in archive.namelist() if path.endswith(".jpg")]
        for path in sorted(paths, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(16), path)):
            label, file = path.split("/")
            classes[label].append((file.rpartition("__")[0], picture(archive, path)))
    return classes


def webcam_split(data, name):
    """For each thing, 5 pictures to teach and up to 15 later ones to ask about.

    Where the things share two sittings or more, the first third of those is taught and the other sittings are asked
    about. Otherwise the first third of a thing's pictures is taught, and the last half is asked about.
    """
    classes = {label: shots for label, shots in webcam(data, f"things/{name}").items() if label not in IDLE}
    shared = sorted(set.intersection(*({sitting for sitting, _ in shots} for shots in classes.values())))
    early, split = shared[: max(1, len(shared) // 3)], {}
    for label, shots in classes.items():
        teach, ask = shots[: len(shots) // 3], shots[len(shots) // 2 :]
        if len(shared) > 1:
            teach, ask = [shot for shot in shots if shot[0] in early], [shot for shot in shots if shot[0] not in early]
        split[label] = [shot[1] for shot in evenly(teach, 5)], [shot[1] for shot in evenly(ask, 15)]
    return split
