"""Whether this installation works."""

import time
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from tutee.errors import MemoryFileError
from tutee.memory import Memory
from tutee.pretrained import CATALOGUE, Weights, models_folder


class Finding(NamedTuple):
    part: str
    state: Literal["ok", "missing", "broken"]
    detail: str


def examine(memory: Path) -> list[Finding]:
    return [*map(_model, CATALOGUE), _memory(memory)]


def _model(weights: Weights) -> Finding:
    folder, part = models_folder(), f"{weights.name} ({weights.purpose})"
    if not (folder / weights.file).exists():
        return Finding(part, "missing", f"not in {folder}: run `tutee fetch`")
    if not weights.intact(folder):
        return Finding(part, "broken", f"{folder / weights.file} is damaged: run `tutee fetch`")
    start = time.perf_counter()
    try:
        weights.try_out(folder / weights.file)
    except Exception as error:  # Whatever a runtime raises is the finding.
        return Finding(part, "broken", f"it does not run: {error}")
    return Finding(part, "ok", f"loaded and ran in {time.perf_counter() - start:.2f} s")


def _memory(path: Path) -> Finding:
    if not path.exists():
        return Finding("memory", "ok", f"the first lesson will create {path}")
    try:
        with closing(Memory(path)) as memory:
            memory.check()
    except MemoryFileError as error:
        return Finding("memory", "broken", str(error))
    return Finding("memory", "ok", str(path))
