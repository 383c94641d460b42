"""From the paths that a user names to lessons and inputs."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

from tutee.errors import BadInputError, NotFoundError, UnusableError
from tutee.learning.lesson import Lesson
from tutee.learning.sense import Sense
from tutee.memory import names
from tutee.recordings.bags import Bag, is_bag
from tutee.recordings.folders import ending_of, files_in, is_folder, shelves


def inputs_in(sense: Sense[Any], paths: Sequence[Path], as_bag: Callable[[Path], Bag] = Bag) -> Sequence[Any]:
    """Every input in these files and folders. Each bag is opened with `as_bag`."""
    files = [file for path in paths for file in files_in(path)]
    bags = dict.fromkeys(file for file in files if ".bag" in sense.endings and is_bag(file))
    if sense.felt:  # Several bags make up one exploration.
        inputs = sense.gather([cast("Path", as_bag(file)) if file in bags else file for file in files])
    else:
        inputs = [*sense.gather([file for file in files if file not in bags]), *map(as_bag, bags)]
    if not inputs:
        raise BadInputError(f"there are no files in {', '.join(map(str, paths))}")
    return inputs


def unfolded(sense: Sense[Any], given: Any) -> Sequence[Any]:
    """The inputs in a folder, or the input itself."""
    folder = isinstance(given, str | os.PathLike) and given != "" and os.path.isdir(given)  # noqa: PTH112
    return inputs_in(sense, [Path(given)]) if folder and not is_bag(given) else [given]


def lessons_in(
    sense: Sense[Any], paths: Sequence[Path], name: str | None = None, as_bag: Callable[[Path], Bag] = Bag
) -> tuple[list[Lesson], list[tuple[Any, UnusableError]]]:
    """The lessons in these files and folders, and the files that belong to none.

    An input that states its own name goes under that; any other under `name`, or else its sub-folder's name.
    """
    for path in paths:
        if name is None and not path.exists():
            raise BadInputError(f"{path} does not exist")
    inputs = inputs_in(sense, paths, as_bag)
    if name is not None:
        names.tidy(name)
        stated = {names.key(own) for given in inputs if (own := sense.credits(given)[0])}
        if len(stated) > 1:
            inputs = [given for given in inputs if names.key(sense.credits(given)[0] or name) == names.key(name)]
            if not inputs:
                raise NotFoundError("recorded label", name, stated)
        return _lessons(sense, inputs, name), []
    lessons = _lessons(sense, [given for given in inputs if sense.credits(given)[0]], "")
    nameless = defaultdict(list)
    for given in inputs:
        if not sense.credits(given)[0]:
            nameless[Path(os.fspath(given))].append(given)
    for path in paths:
        if path in nameless and not lessons:
            sense.frames(path)  # If the file cannot be read, that is the thing to say.
            raise BadInputError(f"say what {path} shows, with --name")
    for shelf in shelves([path for path in paths if is_folder(path)], sense.endings, strict=not lessons):
        shelved = [given for file in shelf.files for given in nameless.pop(file, [])]
        lessons += _lessons(sense, shelved, shelf.name, shelf.kind)
    return lessons, [(given, _nameless(given, sense)) for rest in nameless.values() for given in rest]


def _lessons(sense: Sense[Any], inputs: Sequence[Any], name: str, kind: str | None = None) -> list[Lesson]:
    groups = defaultdict(list)
    for given in inputs:
        own, teacher = sense.credits(given)
        groups[name or own or "", teacher].append(given)
    return [Lesson(label, group, teacher, kind) for (label, teacher), group in groups.items()]


def _nameless(given: Any, sense: Sense[Any]) -> UnusableError:
    if isinstance(given, Path) and ending_of(given) not in sense.endings:
        return UnusableError(f"{given}: not a type of file that {sense.name} are learned from")
    try:
        sense.frames(given)
    except UnusableError as error:
        return error
    return UnusableError(f"{given}: it has no name, of its own or from a sub-folder")
