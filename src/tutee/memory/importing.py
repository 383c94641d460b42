"""Merging an export into a memory. Nothing is unpacked to the disk, and nothing in it is run."""

import json
import shutil
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from tutee.errors import BadInputError
from tutee.files import first_fault
from tutee.memory import names
from tutee.memory.manifest import FORMAT, Header, Manifest, SubjectItem, file_of
from tutee.memory.memory import Memory
from tutee.memory.rows import Example, Record
from tutee.memory.step import Step

LARGEST_FILE = 256 * 2**20
"""Bytes in one file of an export."""
MOST_GROWTH = 50
"""How many times its own size a zip may unpack to. Real exports stay under ten; a bomb does not."""

LARGEST_IMPORT = 4 * 2**30
"""Bytes of examples and their features, which are in RAM together: about 80,000 photos."""
COPIES = 3
"""The disk must have this many times their size free: for the file, for its log, and to be left with some."""

Complete = Callable[[str, list[Example]], Iterable[Example]]
"""Checks a subject's examples and adds their features."""


def merge(memory: Memory, source: Path, complete: Complete) -> int:
    """Add what the memory lacks, as one undo step. Returns the number of examples added."""
    with _opened(source) as read:
        text = read("memory.json").decode("utf-8-sig")
        if (found := Header.model_validate_json(text).tutee_export) > FORMAT:
            raise BadInputError(f"it is from a newer tutee (export format {found}, not {FORMAT}): upgrade tutee")
        subjects, room = Manifest.model_validate_json(text).subjects, _Room(memory)
        room.take(text.encode())
        examples = {name: _completed(name, item, read, complete, room) for name, item in subjects.items()}
    with memory.step() as step:
        for name, item in subjects.items():
            step.enrol(name, item.vocabulary)
        before = step.db.total_changes
        count = sum(_merge_subject(step, name, item, examples[name]) for name, item in subjects.items())
        if step.db.total_changes > before:
            step.summary = f"imported {names.counted(count, 'example')}"
    return count


class _Room:
    """Small files can have large features, and many names can lead to one file, so what arrives is counted."""

    def __init__(self, memory: Memory) -> None:
        free = shutil.disk_usage(memory.path.parent).free // COPIES if memory.path else LARGEST_IMPORT
        self._left, self._why = min((free, "the disk has room for"), (LARGEST_IMPORT, "one import may have"))
        self._limit = self._left

    def take(self, data: bytes) -> bytes:
        self._left -= len(data)
        if self._left < 0:
            raise BadInputError(f"it holds more than the {self._limit // 2**20} MB that {self._why}")
        return data


def _completed(
    subject: str, item: SubjectItem, read: Callable[[str], bytes], complete: Complete, room: _Room
) -> list[Example]:
    if len({example.id for example in item.examples}) < len(item.examples):
        raise BadInputError(f"two examples of {subject} have one id")
    bare = [
        Example({part: room.take(read(file_of(subject, one.id, part))) for part in dict.fromkeys(one.parts)})
        for one in item.examples
    ]
    return [
        Example(example.parts, {recipe: room.take(data) for recipe, data in example.features.items()})
        for example in complete(subject, bare)
    ]


def _merge_subject(step: Step, subject: str, item: SubjectItem, examples: list[Example]) -> int:
    # An example that is here already keeps the label it has here, which may be a correction.
    present = Counter(entry.digest for entry in step.entries(subject))
    takes: dict[tuple[int, str, str | None], list[Example]] = defaultdict(list)
    for listed, example in zip(item.examples, examples, strict=True):
        present[example.digest] -= 1
        if present[example.digest] < 0:
            takes[listed.take, listed.label, listed.teacher].append(example)
    for (_, name, teacher), take in takes.items():
        step.add(subject, name, take, teacher)
    for label in item.labels:
        if here := step.find_label(subject, label.name):
            free = [alias for alias in label.aliases if not step.find_label(subject, alias)]
            step.annotate(subject, here.name, here.kind or label.kind, [*here.aliases, *free])
    known = Counter(_identity(_disarmed(record)) for record in step.records(subject))
    for record in (_disarmed(Record(**dict(one))) for one in item.records):
        known[_identity(record)] -= 1
        if known[_identity(record)] < 0 and (record.label is None or step.find_label(subject, record.label)):
            step.record(subject, record)
    return sum(map(len, takes.values()))


def _disarmed(record: Record) -> Record:
    """A record that acts on the world says so with `armed`. One from elsewhere waits until its new owner agrees."""
    return (
        record._replace(body=record.body | {"armed": False})
        if isinstance(record.body, dict) and "armed" in record.body
        else record
    )


def _identity(record: Record) -> str:
    label, teacher = (name and names.key(name) for name in (record.label, record.teacher))
    return json.dumps([record.topic, record.body, label, teacher], sort_keys=True)


@contextmanager
def _opened(source: Path) -> Iterator[Callable[[str], bytes]]:
    """A reader of the export's files, whose faults are raised as one line under the export's name."""
    try:
        if source.is_dir() or source.name == "memory.json":
            yield _folder_reader(source if source.is_dir() else source.parent)
        else:
            with zipfile.ZipFile(source) as archive:
                yield _zip_reader(archive, source.stat().st_size)
    except ValidationError as error:
        raise BadInputError(f"cannot import {source}: memory.json {first_fault(error)}") from error
    except OSError as error:
        raise BadInputError(f"cannot import {source}: {error.strerror}: {error.filename}") from error
    except (ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise BadInputError(f"cannot import {source}: {error}") from error


def _folder_reader(folder: Path) -> Callable[[str], bytes]:
    def read(name: str) -> bytes:
        path = (folder / name).resolve(strict=True)
        if not path.is_relative_to(folder.resolve()) or not path.is_file():
            raise BadInputError(f"{name} is not a file inside the export")
        _check_size(name, path.stat().st_size)
        return path.read_bytes()

    return read


def _zip_reader(archive: zipfile.ZipFile, size: int) -> Callable[[str], bytes]:
    if sum(member.file_size for member in archive.infolist()) > MOST_GROWTH * size + 2**24:
        raise BadInputError(f"it unpacks to more than {MOST_GROWTH} times its size")
    # People zip the folder itself as often as its contents.
    manifests = [name for name in archive.namelist() if name.rpartition("/")[2] == "memory.json"]
    if not manifests:
        raise BadInputError("it holds no memory.json")
    root = min(manifests, key=len).removesuffix("memory.json")

    def read(name: str) -> bytes:
        member = archive.getinfo(root + name)
        _check_size(name, member.file_size)
        with archive.open(member) as file:
            return file.read(member.file_size)

    return read


def _check_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        raise BadInputError(f"{name} is larger than {LARGEST_FILE // 2**20} MB")
