"""The memories that lie in one folder, by name."""

import re
from pathlib import Path

from tutee.errors import BadInputError, NotFoundError
from tutee.memory import names

ENDING = ".tutee"
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[^\\/:*?\"<>|.]{1,60}", re.IGNORECASE)
"""What every system takes as the name of a file, and none as a path."""


class Memories:
    def __init__(self, first: Path) -> None:
        self._first = first

    def all(self) -> dict[str, Path]:
        return {path.stem: path for path in [*sorted(self._first.parent.glob(f"*{ENDING}")), self._first]}

    def existing(self, name: str) -> Path:
        if name not in (known := self.all()):
            raise NotFoundError("memory", name, known)
        return known[name]

    def new(self, name: str) -> Path:
        name = names.tidy(name)
        if not _NAME.fullmatch(name):
            raise BadInputError("a memory's name has at most 60 characters, and none of . / \\ : * ? \" < > |")
        if name.casefold() in map(str.casefold, self.all()):
            raise BadInputError(f"there is a memory {name!r} already")
        return self._first.with_name(name + ENDING)
