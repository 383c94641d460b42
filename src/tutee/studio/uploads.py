"""Uploaded files, laid out in a private folder so that they are read exactly as the command line reads them."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fastapi import UploadFile

from tutee.errors import BadInputError, TuteeError

DEEPEST = 8
_UNSAFE = re.compile(r'[\x00-\x1f:*?"<>|]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.IGNORECASE)


def without(folder: Path, text: object) -> str:
    """A message that names files as the user does."""
    return re.sub(re.escape(str(folder)) + r"[/\\]?", "", str(text))


@contextmanager
def laid_out(files: Sequence[UploadFile]) -> Iterator[Path]:
    """Each under the relative path in its file name."""
    with tempfile.TemporaryDirectory(prefix="tutee-") as scratch:
        folder = Path(scratch).resolve()
        for number, file in enumerate(files):
            parts = [_UNSAFE.sub("_", part) for part in re.split(r"[/\\]", file.filename or "") if part.strip(". ")]
            path = folder.joinpath(*(parts[-DEEPEST:] or ["file"]))
            path = path.with_stem(f"{path.stem} ({number})") if path.exists() else path
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as target:
                    shutil.copyfileobj(file.file, target)
            except OSError as error:
                raise BadInputError(f"{file.filename}: {error.strerror}") from error
        try:
            yield folder
        except TuteeError as error:
            error.args = (without(folder, error),)
            raise
