"""What the names of files say: which of them make up one exploration, and of what behaviour and modality."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tutee.recordings import audio, bags
from tutee.recordings.folders import ending_of

TABLES = frozenset({".csv", ".tsv"})
ENDINGS = audio.ENDINGS | TABLES | bags.ENDINGS | {".npz"}

USUAL_BEHAVIOUR = "shake"
"""Of a recording that names none."""
VERBS = "crush drop grasp hold knock lift poke press pull push rub scratch shake slide squeeze stroke tap"
MODALITIES = "acceleration angle audio current effort force position pressure tactile torque velocity vibration"

_TRIAL = re.compile(r"(trial|take|run|try|repeat)[\s_.-]*\d+", re.IGNORECASE)
_MARKS = " _.-"


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d_])({'|'.join(words.split())})s?(?![^\W\d_])")


VERB, MODALITY = _any_word(VERBS), _any_word(MODALITIES)


class Meaning(NamedTuple):
    trial: str
    """The same for the files of one exploration in a folder."""
    behaviour: str
    modality: str | None


def meaning(file: Path) -> Meaning:
    stem, _, modality = file.stem.casefold().partition("__")
    if not modality and (found := MODALITY.search(stem)):
        stem, modality = _without(stem, found), found[1]
    if _TRIAL.fullmatch(file.absolute().parent.name):
        return Meaning("", stem.strip(_MARKS) or USUAL_BEHAVIOUR, modality or None)
    verb = VERB.search(stem)
    return Meaning(_without(stem, verb) if verb else stem, verb[1] if verb else USUAL_BEHAVIOUR, modality or None)


def _without(stem: str, found: re.Match[str]) -> str:
    return f"{stem[: found.start()].strip(_MARKS)} {stem[found.end() :].strip(_MARKS)}".strip()


@dataclass(frozen=True)
class Trial:
    """The files of one exploration."""

    files: tuple[os.PathLike[str], ...]
    """Paths, and bags with their choice of topics."""

    @property
    def folder(self) -> Path | None:
        """The folder, if it is named as one trial."""
        return Path(self).parent if _TRIAL.fullmatch(Path(self).absolute().parent.name) else None

    def __fspath__(self) -> str:
        return os.fspath(self.files[0])

    def __str__(self) -> str:
        if self.folder and len(self.files) > 1:
            return str(self.folder)
        return " + ".join([os.fspath(self), *(Path(file).name for file in self.files[1:])])


def trials(files: Sequence[os.PathLike[str]]) -> list[Trial | Path]:
    """A file of a type that is not read stays as it is."""
    groups: dict[object, list[os.PathLike[str]]] = defaultdict(list)
    for path, file in {Path(file): file for file in files}.items():
        groups[(path.parent, meaning(path).trial) if ending_of(path) in ENDINGS else path].append(file)
    return [key if isinstance(key, Path) else Trial(tuple(own)) for key, own in groups.items()]
