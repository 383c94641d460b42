"""The pose data sets as samples."""

import csv
import io
import zipfile
from dataclasses import replace
from functools import cache

import numpy as np
from PIL import Image

from tutee.evaluation import Sample
from tutee.poses.recording import read_recording

TASKS = {"turned": ("TURNED",), "pointing": ("POINTING",), "looking": ("LOOKING",), "all nine": ("",)}
TUNED_ON = {f"user{number:02d}" for number in range(1, 9)}


@cache
def takes(data):
    """One sample for each pose that a person held; what is given is its clip."""
    files = sorted((data / "poses/poses2012").glob("*.arff"))
    return [Sample(clip.name, clip, file.stem.split("-")[1]) for file in files for clip in read_recording(file)]


def among(samples, *words):
    return [sample for sample in samples if any(word in sample.label for word in words)]


def six(data, people):
    """The turned and pointing poses of these people, or of everyone."""
    return [s for s in among(takes(data), "TURNED", "POINTING") if not people or s.teacher in people]


def thinned(sample, step):
    return replace(sample, given=replace(sample.given, frames=sample.given.frames[::step]))


def frames(samples):
    """Each clip as its frames, which stay one take."""
    return [Sample(s.label, skeleton, s.teacher, s) for s in samples for _, skeleton in s.given.frames]


@cache
def gestures(data):
    """The room stands as the teacher."""
    folder = data / "poses/body_gestures"
    with (folder / "index.csv").open(newline="") as index, zipfile.ZipFile(folder / "images.zip") as archive:
        return [
            Sample(
                row["gesture"],
                np.asarray(Image.open(io.BytesIO(archive.read(row["path"]))).convert("RGB")),
                row["room"],
            )
            for row in csv.DictReader(index)
        ]
