"""Folders as people keep them: one sub-folder a name, perhaps inside one for its kind."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tutee.errors import BadInputError
from tutee.memory import names
from tutee.recordings.bags import is_bag

LITTER = frozenset({"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "@eadir", "icon\r", "$recycle.bin"})
"""What file managers leave behind, beside everything whose name starts with a dot."""


@dataclass
class Shelf:
    """The files of one name."""

    name: str
    kind: str | None
    folder: Path
    files: list[Path] = field(default_factory=list)


def files_in(path: Path) -> list[Path]:
    """The file itself, or every file below a folder. A ROS 2 bag's folder counts as a file."""
    return [file for _, files in _walk(path, set()) for file in files] if is_folder(path) else [path]


def is_folder(path: Path) -> bool:
    return path.is_dir() and not is_bag(path)


def ending_of(file: Path) -> str:
    return ".bag" if is_bag(file) else file.suffix.lower()


def shelves(folders: Sequence[Path], endings: Collection[str], *, strict: bool = True) -> list[Shelf]:
    """The named groups of files in these folders. Files with other `endings` give a folder no name.

    Of several folders, one without sub-folders is a name itself. Unless `strict`, a folder need not give any name.
    """
    found: list[Shelf] = []
    for root in folders:
        walked = dict(_walk(root, set()))
        if len(folders) == 1:  # `ros2 bag record -o lessons/mug` makes a sub-folder that is a bag and a name.
            named = [bag for bag in walked[root] if bag.is_dir() and not bag.name.startswith("rosbag2_")]
            walked |= {root: [file for file in walked[root] if file not in named]} | {bag: [bag] for bag in named}
        filled = [folder for folder, files in walked.items() if any(ending_of(file) in endings for file in files)]
        if strict and not filled:
            raise BadInputError(f"there is nothing to learn from in {root}")
        if filled == [root] and len(folders) > 1:
            found.append(Shelf(root.resolve().name, None, root, walked[root]))
        elif filled == [root] and strict:
            raise BadInputError(f"{root} has no sub-folders to take names from: make one for each name, or give --name")
        for folder in (folder for folder in filled if folder != root):
            if strict and folder.parent != root and folder.parent in filled:
                raise BadInputError(
                    f"{folder.parent} holds both examples and the folder {folder.name}, so it may be a name or a kind:"
                    " move one of them, or teach it with --name"
                )
            kind = "/".join(folder.relative_to(root).parts[:-1]) or None
            found.append(Shelf(folder.name, kind, folder, walked[folder]))
    if strict:
        _check_kinds(found)
    return found


def _check_kinds(found: Sequence[Shelf]) -> None:
    first: dict[str, Shelf] = {}
    for shelf in found:
        if shelf.kind and names.key((other := first.setdefault(names.key(shelf.name), shelf)).kind) != names.key(
            shelf.kind
        ):
            raise BadInputError(f"{other.folder} and {shelf.folder} would both be {shelf.name!r}: rename one of them")


def _walk(folder: Path, visited: set[Path]) -> Iterator[tuple[Path, list[Path]]]:
    """Each folder with its files, sorted. Links are followed, and none twice."""
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    try:
        paths = sorted(p for p in folder.iterdir() if not p.name.startswith(".") and p.name.lower() not in LITTER)
    except OSError as error:
        raise BadInputError(f"{folder}: {error.strerror}") from error
    inner = dict.fromkeys(filter(is_folder, paths))
    yield (
        folder,
        [path for path in paths if path not in inner and (path.is_file() or path.is_dir() or not path.exists())],
    )
    for path in inner:
        yield from _walk(path, visited)
