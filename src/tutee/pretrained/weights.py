"""The cache of converted model files. Once a file is there, nothing asks the network for it again."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tutee.errors import WeightsError


def models_folder() -> Path:
    """Where converted models live: `TUTEE_MODELS`, or the user's cache folder."""
    return Path(os.environ.get("TUTEE_MODELS") or platformdirs.user_cache_path("tutee") / "models").expanduser()


@dataclass(frozen=True)
class Weights:
    """One model file and how to make it."""

    name: str
    purpose: str
    file: str
    """Its name in the folder, which changes whenever its conversion does."""
    make: Callable[[], bytes]
    """Downloads, verifies and converts."""
    try_out: Callable[[Path], None]
    """Runs the converted file once; raises if it does not work."""

    def intact(self, folder: Path) -> bool:
        """Whether the file is there and is what was written, which a half-finished copy is not."""
        path = folder / self.file
        try:
            return sha256(path) == _checksum_of(path).read_text().strip()
        except OSError:
            return False

    def fetch(self, folder: Path | None = None) -> Path:
        """The converted file, made first if it is missing or damaged."""
        folder = folder or models_folder()
        path = folder / self.file
        if self.intact(folder):
            return path
        from filelock import FileLock

        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / f".{self.name}.lock"):  # One each, since making a model may need another.
                if not self.intact(folder):
                    path.write_bytes(self.make())
                    _checksum_of(path).write_text(sha256(path))
        except OSError as error:
            raise WeightsError(f"cannot store {self.name} in {folder}: {error.strerror or error}") from error
        return path


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum_of(path: Path) -> Path:
    return path.with_name(path.name + ".sha256")
