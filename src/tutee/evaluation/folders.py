"""Folders that are evaluated and not taught: who showed what has to be read from how the files are kept."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutee.errors import UnusableError
from tutee.learning.lesson import Lesson
from tutee.learning.sense import Sense
from tutee.recordings.bags import Bag
from tutee.recordings.folders import is_folder
from tutee.recordings.lessons import lessons_in


def lessons_by_teacher(
    sense: Sense[Any], paths: Sequence[Path], as_bag: Callable[[Path], Bag] = Bag
) -> tuple[list[Lesson], list[tuple[Any, UnusableError]]]:
    """Where no teacher is stated, each of several folders of names is one, and so is each file that holds its names."""
    several = len(paths) > 1 and all(is_folder(path) and any(map(is_folder, path.iterdir())) for path in paths)
    lessons, skipped = [], []
    for group in [[path] for path in paths] if several else [paths]:
        found, unnamed = lessons_in(sense, group, None, as_bag)
        skipped += unnamed
        for lesson in found:
            if lesson.teacher or several:
                lessons.append(replace(lesson, teacher=lesson.teacher or str(group[0])))
            elif all(isinstance(given, os.PathLike) and sense.credits(given)[0] for given in lesson.inputs):
                lessons += [replace(lesson, inputs=[given], teacher=os.fspath(given)) for given in lesson.inputs]
            else:
                lessons.append(lesson)
    return lessons, skipped
