"""Telling a bag by its path. It imports nothing heavy."""

import os
import re
from pathlib import Path

ENDINGS = frozenset({".bag", ".mcap", ".db3", ".active", ".zstd"})
"""Of a bag's files: also ROS 1's `.bag.active`, which a crash leaves, and rosbag2's `.mcap.zstd` and `.db3.zstd`."""

_FILE = re.compile(r"\.(bag|mcap|db3)(\.active|\.zstd)?$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*)_(\d+)\.(?:mcap|db3)(?:\.zstd)?", re.IGNORECASE)


def is_bag(given: object) -> bool:
    """A bag's file, or a folder that `ros2 bag record` made."""
    if not isinstance(given, str | os.PathLike) or given == "":
        return False
    path = Path(given)
    return bool(files_of(path)) if os.path.isdir(path) else bool(_FILE.search(path.name))  # noqa: PTH112


def files_of(path: Path) -> list[Path]:
    """In the order of their recording. A folder from a recorder that crashed has no metadata, and is known by name."""
    if not path.is_dir():
        return [path]
    try:
        names = {name for name in os.listdir(path) if not name.startswith(".")}  # noqa: PTH208
    except OSError:
        return []
    files = [name for name in names if storage_of(Path(name)) in ("mcap", "db3") and f"{name}.zstd" not in names]
    parts = {name: _NUMBERED.fullmatch(name) for name in files}
    own = [int(part[2]) for part in parts.values() if part and part[1] == path.resolve().name]
    if "metadata.yaml" not in names and sorted(own) != list(range(len(parts))):
        return []
    return [path / name for name, _ in sorted(parts.items(), key=lambda one: (int(one[1][2]) if one[1] else 0, one[0]))]


def storage_of(file: Path) -> str:
    """`bag`, `mcap` or `db3`."""
    return found[1].lower() if (found := _FILE.search(file.name)) else ""
