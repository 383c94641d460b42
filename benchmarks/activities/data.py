"""The data sets, as demonstrations."""

from functools import cache
from typing import NamedTuple

import pandas as pd

from tutee import Demonstration

RATE = 30


class Video(NamedTuple):
    person: str
    activity: str
    tracks: pd.DataFrame
    actions: list
    """Start and end in seconds, and the elementary action."""


class Performance(NamedTuple):
    person: str
    activity: str
    steps: list


def table(data, name):
    return pd.read_csv(data / "activities" / name, dtype={"video": str}, keep_default_na=False)


def timed(rows):
    """Frames count from 1, and ranges are inclusive."""
    return rows.assign(start=(rows.start - 1) / RATE, end=rows.end / RATE)


@cache
def cad120(data):
    boxes = table(data, "cad120/tracks.csv.gz").query("w > 0")
    boxes = boxes.assign(time=(boxes.frame - 1) / RATE, x=boxes.x + boxes.w / 2, y=boxes.y + boxes.h / 2)
    tracks = dict(list(boxes.groupby("video")[["time", "object", "x", "y", "w", "h"]]))
    actions = dict(list(timed(table(data, "cad120/subactivities.csv")).groupby("video")))
    return {
        row.video: Video(
            row.person,
            row.activity,
            tracks[row.video],
            [(one.start, one.end, one.subactivity) for one in actions[row.video].itertuples()],
        )
        for row in table(data, "cad120/videos.csv").itertuples()
    }


def shown(video):
    return Demonstration.from_tracks(video.tracks)


@cache
def breakfast(data):
    rows = table(data, "breakfast/segments.csv").query("action != 'SIL'")
    return [Performance(own.person.iloc[0], own.activity.iloc[0], list(own.action)) for _, own in rows.groupby("video")]
