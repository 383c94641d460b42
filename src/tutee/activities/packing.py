"""A demonstration as stored files: `demonstration.json`, and `tracks.safetensors` with one array an object."""

import json
from collections.abc import Mapping
from dataclasses import astuple
from typing import Annotated

import numpy as np
import safetensors.numpy
from pydantic import AfterValidator, Field, ValidationError
from safetensors import SafetensorError

from tutee.activities.demonstration import CONTEXT, Demonstration
from tutee.activities.motion import Scale
from tutee.activities.reading import MOST_STATES
from tutee.activities.steps import State, Step
from tutee.activities.tracks import COLUMNS, FARTHEST, Tracks
from tutee.arrays import Array
from tutee.files import Checked, first_fault
from tutee.memory import names

FACTS, TRACKS = "demonstration.json", "tracks.safetensors"
Name = Annotated[str, AfterValidator(names.tidy)]


class _Tracks(Checked):
    objects: list[Name]
    origin: float
    duration: float
    unit: float = Field(gt=1e-12)
    recording: int = Field(ge=0, lt=2**32)


class _Facts(Checked):
    start: float
    end: float
    tracks: _Tracks | None
    steps: list[tuple[float, float, Name, tuple[Name, ...]]]
    states: list[tuple[float, float, Name, Name | None, Name]] = Field(max_length=MOST_STATES)


def pack(shown: Demonstration) -> dict[str, bytes]:
    tracks, about, parts = shown.tracks, None, {}
    if tracks and shown.scale:
        about = {"objects": list(tracks.rows), "origin": tracks.origin, "duration": tracks.duration}
        about |= shown.scale._asdict()
        arrays = {str(i): np.ascontiguousarray(rows) for i, rows in enumerate(tracks.rows.values())}
        parts[TRACKS] = safetensors.numpy.save(arrays)
    lists = {"steps": list(map(astuple, shown.steps)), "states": list(map(astuple, shown.states))}
    return parts | {FACTS: json.dumps({"start": shown.start, "end": shown.end, "tracks": about, **lists}).encode()}


def unpack(parts: Mapping[str, bytes]) -> Demonstration:
    try:
        facts = _Facts.model_validate_json(parts[FACTS])
        tracks = scale = None
        if about := facts.tracks:
            arrays = safetensors.numpy.load(parts[TRACKS])
            rows = {name: _sound(arrays[str(i)]) for i, name in enumerate(about.objects)}
            tracks, scale = Tracks(rows, about.origin, about.duration), Scale(about.unit, about.recording)
            if not about.origin - CONTEXT <= facts.start <= facts.end <= about.origin + about.duration + CONTEXT:
                raise ValueError("a demonstration in it lies outside its tracks")
            if len({bool(np.isfinite(z)) for own in rows.values() for z in (own[:, 3].min(), own[0, 3])}) > 1:
                raise ValueError("only some of the positions in a demonstration have a z")
    except ValidationError as error:
        raise ValueError(f"a demonstration in it is malformed: {first_fault(error)}") from None
    except (SafetensorError, KeyError) as error:
        raise ValueError("a demonstration in it lacks a part, or its tracks are damaged") from error
    steps, states = tuple(Step(*one) for one in facts.steps), tuple(State(*one) for one in facts.states)
    return Demonstration(facts.start, facts.end, tracks, steps, states, scale)


def _sound(rows: Array) -> Array:
    shaped = rows.dtype == np.float32 and rows.ndim == 2 and rows.shape[1] == len(COLUMNS) and len(rows)
    if not shaped or not np.isfinite(rows[:, :3]).all() or (np.abs(rows) > FARTHEST).any():
        raise ValueError("a track in it is not rows of time, x, y, z, w and h")
    if (np.diff(rows[:, 0]) < 0).any() or (rows[:, 4:] <= 0).any():
        raise ValueError("a track in it goes back in time, or has a size of 0")
    return rows
