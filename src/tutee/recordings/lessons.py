"""From the paths that a user names to lessons and inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tutee.errors import BadInputError, UnusableError
from tutee.learning.lesson import Lesson
from tutee.learning.sense import Sense
from tutee.recordings.folders import files_in, shelves


def inputs_in(sense: Sense[Any], paths: Sequence[Path]) -> Sequence[Any]:
    """Every input in these files and folders."""
    inputs = sense.gather([file for path in paths for file in files_in(path)])
    if not inputs:
        raise BadInputError(f"there are no files in {', '.join(map(str, paths))}")
    return inputs


def lessons_in(
    sense: Sense[Any], paths: Sequence[Path], name: str | None = None
) -> tuple[list[Lesson], list[tuple[Path, UnusableError]]]:
    """One lesson under `name`, or else one for each sub-folder; and the files that belong to none."""
    if name is not None:
        return [Lesson(name, inputs_in(sense, paths))], []
    for path in paths:
        if not path.is_dir():
            raise BadInputError(f"say what {path} shows, with --name" if path.exists() else f"{path} does not exist")
    found, loose = shelves(paths, sense.endings)
    lessons = [Lesson(shelf.name, sense.gather(shelf.files), kind=shelf.kind) for shelf in found]
    return lessons, [(file, UnusableError(f"{file}: {_why(file, sense)}")) for file in loose]


def _why(file: Path, sense: Sense[Any]) -> str:
    if file.suffix.lower() in sense.endings:
        return "it is in no sub-folder, so it has no name"
    return f"not a type of file that {sense.name} are learned from"
