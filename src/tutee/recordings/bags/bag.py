"""One bag, of one file or several, and the choice of its topics."""

import os
import shutil
import tempfile
import warnings
import weakref
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tutee.errors import SkippedWarning, UnreadableError
from tutee.recordings.bags.paths import files_of, storage_of

if TYPE_CHECKING:
    from tutee.recordings.bags.container import Container, Span, Topic, Wanted


def _warn(message: str) -> None:
    warnings.warn(message, SkippedWarning, stacklevel=2)


class Bag:
    """A ROS 1 or ROS 2 bag, to give to `teach` or `recognize` where its path alone does not say which `topics` to read.

    What is left out of it, such as the end of a file that was cut short, is told once to `complain`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        topics: str | Sequence[str] = (),
        complain: Callable[[str], object] = _warn,
    ) -> None:
        self.path, self._complain = Path(path), complain
        self.named = [f"/{name.strip().strip('/')}" for name in ([topics] if isinstance(topics, str) else topics)]
        self._told: set[str] = set()
        self._topics: dict[Topic, Span] = {}

    @classmethod
    def of(cls, given: "str | os.PathLike[str]") -> Self:
        return given if isinstance(given, cls) else cls(given)

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Bag({str(self.path)!r}, {self.named})"

    def tell(self, remark: str) -> None:
        if remark not in self._told:
            self._told.add(remark)
            self._complain(f"{self}: {remark}")

    def refusal(self, cause: object) -> UnreadableError:
        return UnreadableError(f"{self}: {cause}")

    @property
    def _files(self) -> "list[tuple[Path, Container]]":
        from tutee.recordings.bags import db3, mcap, ros1

        readers: dict[str, Container] = {"bag": ros1, "mcap": mcap, "db3": db3}
        return [(file, readers[storage_of(file)]) for file in self._readable]

    @cached_property
    def _readable(self) -> list[Path]:
        files = files_of(self.path)
        try:
            for file in files:
                file.open("rb").close()
        except OSError as error:
            raise self.refusal(error.strerror) from error
        return [self._unpacked(file) for file in files if storage_of(file)]

    def _unpacked(self, file: Path) -> Path:
        """SQLite cannot read a compressed file, so that one is unpacked for as long as the bag is in use."""
        from tutee.recordings.bags.container import FAULTS, unpacking

        if not file.name.lower().endswith(".db3.zstd"):
            return file
        weakref.finalize(self, shutil.rmtree, folder := tempfile.mkdtemp(prefix="tutee-"), ignore_errors=True)
        room = shutil.disk_usage(folder).free // 2
        with file.open("rb") as packed, (target := Path(folder, "bag.db3")).open("wb") as plain:
            with suppress(*FAULTS), unpacking(packed, "zstd") as stream:
                while plain.tell() < room and (block := stream.read(1 << 16)):
                    plain.write(block)
            if plain.tell() >= room:
                raise self.refusal(f"it does not fit in {tempfile.gettempdir()}: unpack it with `zstd -d`")
        return target

    @property
    def topics(self) -> "dict[Topic, Span]":
        """Those that have messages."""
        self._topics = self._topics or self._survey()  # In Python 3.11 a `cached_property` serves one bag at a time.
        return self._topics

    def _survey(self) -> "dict[Topic, Span]":
        from tutee.recordings.bags.container import FAULTS, Span

        spans: dict[Topic, Span] = {}

        def add(topic: "Topic", count: int, start: int, end: int) -> bool:
            span = spans.setdefault(topic, Span(0, start, end))
            span.count, span.start, span.end = span.count + count, min(span.start, start), max(span.end, end)
            return False

        for file, reader in self._files:
            summary = None
            with suppress(*FAULTS):
                summary = reader.summary(file)
            for topic, span in (summary or {}).items():
                if span.count:
                    add(topic, span.count, span.start, span.end)
            if summary is None:
                with suppress(*FAULTS):
                    next(reader.messages(file, lambda topic, time: add(topic, 1, time, time)), None)
        if not spans:
            raise self.refusal("not a ROS bag, or one without messages")
        return spans

    def messages(self, wanted: "Wanted") -> "Iterator[tuple[Topic, float, Any]]":
        """In the order of recording, each with its seconds since the bag began. `wanted` gets those in nanoseconds."""
        from tutee.recordings.bags.container import FAULTS
        from tutee.recordings.bags.decoding import decode

        start, reached = min(span.start for span in self.topics.values()), 0

        def asked(topic: "Topic", time: int) -> bool:
            nonlocal reached
            return wanted(topic, reached := time - start)

        for file, reader in self._files:
            found = reader.messages(file, asked)
            while True:
                try:
                    topic, time, data = next(found)
                except StopIteration:
                    break
                except FAULTS:
                    self.tell(f"it is cut short or damaged after {reached / 1e9:.1f} s; what came before is used")
                    break
                try:
                    message = decode(topic, data)
                except UnreadableError as error:
                    raise self.refusal(error) from error
                if message is None:
                    self.tell(f"damaged messages of {topic.name} are left out")
                else:
                    yield topic, (time - start) / 1e9, message

    def firsts(self, topics: "Collection[Topic]") -> "dict[Topic, Any]":
        """The first sound message of each."""
        found: dict[Topic, Any] = {}
        for topic, _, message in (
            self.messages(lambda topic, _: topic in topics and topic not in found) if topics else ()
        ):
            found[topic] = message
            if len(found) == len(topics):
                break
        return found

    def of_type(self, *types: str) -> "list[Topic]":
        return sorted((topic for topic in self.topics if topic.type in types), key=lambda topic: topic.name)

    def chosen(self, candidates: "Sequence[Topic]") -> "list[Topic]":
        """Those of them that the user named."""
        for name in self.named:
            if name not in map(_absolute, self.topics):
                raise self.refusal(f"it has no topic {name} (it has {_listed(self.topics)})")
        return [topic for topic in candidates if _absolute(topic) in self.named]

    def pick(self, candidates: "Sequence[Topic]", what: str, *, needed: bool = True) -> "Topic | None":
        """The one that was named, or the only one."""
        fitting = self.chosen(candidates) or candidates
        if len(fitting) > 1:
            raise self.refusal(f"several topics have {what}: choose one with --topic ({_listed(fitting)})")
        if not fitting and needed:
            raise self.refusal(f"no topic has {what} (it has {_listed(self.topics)})")
        return fitting[0] if fitting else None

    def require(self, *used: "Topic | None") -> None:
        """A topic that was named must not be passed over for another."""
        if unused := set(self.named) - {_absolute(topic) for topic in used if topic}:
            raise self.refusal(f"the topic {min(unused)} is of no use here")


def _absolute(topic: "Topic") -> str:
    return f"/{topic.name.strip('/')}"


def _listed(topics: "Collection[Topic]", most: int = 20) -> str:
    names = sorted({topic.name for topic in topics})
    return ", ".join(names[:most]) + ", ..." * (len(names) > most)
