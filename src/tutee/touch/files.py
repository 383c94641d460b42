"""Explorations from sound files, tables, NPZ archives and ROS bags."""

import os
import re
import zipfile
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from tutee.errors import BadInputError, UnreadableError
from tutee.recordings import audio, bags
from tutee.recordings.folders import files_in, is_folder
from tutee.touch import naming
from tutee.touch.columns import read_columns
from tutee.touch.exploration import Exploration
from tutee.touch.naming import Trial
from tutee.touch.signals import MOST_VALUES

LARGEST = 512 * 2**20
"""Bytes that an NPZ file may unpack to."""

_RATE = re.compile(r"rates?(?:_+|/)(.+)|(.+?)(?:_+|/)rate|rate", re.IGNORECASE)


def read_exploration(source: str | os.PathLike[str]) -> Exploration:
    """From one file, or from a folder that holds the files of one exploration."""
    trial = source if isinstance(source, Trial) else _only_trial(source)
    whole = Exploration({})
    for file in trial.files:
        part = _read(file)
        for behaviour, own in part.signals.items():
            if twice := own.keys() & whole.signals.get(behaviour, {}).keys():
                raise UnreadableError(f"{file}: another file of the same exploration has {behaviour}/{min(twice)} too")
        whole |= part
    return whole


def write_exploration(exploration: Exploration, path: str | os.PathLike[str]) -> None:
    """As an NPZ file that `read_exploration` reads."""
    arrays: dict[str, Any] = {}
    for behaviour, own in exploration.signals.items():
        for modality, values in own.items():
            arrays[f"{behaviour}__{modality}"] = values
            if rate := exploration.rate(behaviour, modality):
                arrays[f"rate__{behaviour}__{modality}"] = rate
    try:
        np.savez(path, **arrays)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None


def _only_trial(source: str | os.PathLike[str]) -> Trial:
    if not is_folder(path := Path(source).expanduser()):
        return Trial((source if isinstance(source, bags.Bag) else path,))
    found = [trial for trial in naming.trials(files_in(path)) if isinstance(trial, Trial)]
    if len(found) != 1:
        raise UnreadableError(f"{path} holds {len(found)} explorations, not one")
    return found[0]


def _read(given: os.PathLike[str]) -> Exploration:
    file = Path(given)
    ending, (_, behaviour, modality) = file.suffix.lower(), naming.meaning(file)
    if not file.exists():
        raise UnreadableError(f"{file}: No such file or directory")
    if bags.is_bag(given):
        signals, rates = bags.signals(given)
        return Exploration({behaviour: signals}, rates)
    try:
        if ending in audio.ENDINGS:
            return _sound(file, behaviour, modality or "audio")
        if ending in naming.TABLES:
            return read_columns(file, behaviour, modality)
        if ending == ".npz":
            return _archive(file, behaviour)
        raise BadInputError("touch reads sound, CSV, NPZ and ROS bags, and this is none of them")
    except UnreadableError:
        raise
    except BadInputError as error:
        raise UnreadableError(f"{file}: {error}") from error


def _sound(file: Path, behaviour: str, modality: str) -> Exploration:
    chunks, rates, count = [np.zeros(0, np.float32)], set(), 0
    for samples, rate in audio.chunks_of(file):
        chunks.append(samples.mean(axis=1))
        rates.add(rate)
        if (count := count + len(samples)) > MOST_VALUES:
            raise BadInputError(f"it is longer than {MOST_VALUES / rate:.0f} s")
    if len(rates) > 1:
        raise BadInputError("its rate changes part of the way through")
    return Exploration(
        {behaviour: {modality: np.concatenate(chunks)}}, dict.fromkeys([modality], max(rates, default=1))
    )


def _archive(file: Path, behaviour: str) -> Exploration:
    try:
        with zipfile.ZipFile(file) as archive:
            large = sum(member.file_size for member in archive.infolist()) > LARGEST
        with np.load(file) as stored:
            arrays = {} if large else {key: np.asarray(values) for key, values in stored.items()}
    except (OSError, ValueError, EOFError, MemoryError, RuntimeError, TokenError, zipfile.BadZipFile, zlib.error):
        raise BadInputError("it is not an NPZ file of plain arrays, or is damaged") from None
    if large:
        raise BadInputError(f"it unpacks to more than {LARGEST // 2**20} MB")
    signals: dict[str, dict[str, Any]] = {}
    rates, for_all = {}, None
    for key, values in arrays.items():
        if (found := _RATE.fullmatch(key)) and values.size == 1:
            if name := found[1] or found[2]:
                rates[name.replace("__", "/")] = values.item()
            else:
                for_all = values.item()
        elif values.dtype.kind not in "US":
            *own, modality = key.replace("__", "/").split("/", 1)
            signals.setdefault(own[0] if own else behaviour, {})[modality] = values
    common = {modality: for_all for own in signals.values() for modality in own if for_all is not None}
    return Exploration(signals, common | rates)
