"""The object data sets as samples."""

import csv
import io
import zipfile
from functools import cache

import numpy as np
from PIL import Image

from tutee import View
from tutee.evaluation import Sample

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
