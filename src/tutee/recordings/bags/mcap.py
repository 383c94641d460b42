"""MCAP files, by the format's specification at mcap.dev."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tutee.recordings.bags.container import LARGEST, Span, Topic, Wanted, skip, take, type_name, unpacking

MAGIC = b"\x89MCAP0\r\n"
FOOTER, SCHEMA, CHANNEL, MESSAGE, CHUNK, STATISTICS, DATA_END = 2, 3, 4, 5, 6, 11, 15

_RECORD, _MESSAGE, _FOOTER = struct.Struct("<BQ"), struct.Struct("<HIQQ"), struct.Struct("<BQQQI8s")
_STATISTICS = struct.Struct("<26xQQ")
_CHUNK_FACTS = 28
"""Bytes of times, size and checksum."""


class _Channels:
    def __init__(self) -> None:
        self.topics: dict[int, Topic] = {}
        self._schemas: dict[int, tuple[str, str]] = {}

    def note(self, kind: int, record: IO[bytes]) -> None:
        id = _number(record, 2)
        if kind == SCHEMA:
            name, language, text = _text(record), _text(record), _text(record)
            self._schemas[id] = type_name(name), text if language in ("ros1msg", "ros2msg") else ""
        else:
            name, definition = self._schemas.get(_number(record, 2), ("", ""))
            self.topics[id] = Topic(_text(record), name, _text(record), definition)


def summary(path: Path) -> dict[Topic, Span] | None:
    if path.suffix.lower() == ".zstd":
        return None
    with _opened(path) as file:
        end = file.seek(-_FOOTER.size, io.SEEK_END)
        kind, _, start, _, _, magic = _FOOTER.unpack(take(file, _FOOTER.size))
        if (kind, magic) != (FOOTER, MAGIC) or not start:
            return None
        channels, counts, times = _Channels(), {}, (0, 0)
        file.seek(start)
        while file.tell() < end:
            kind, size = _RECORD.unpack(take(file, _RECORD.size))
            record = io.BytesIO(take(file, size))
            if kind in (SCHEMA, CHANNEL):
                channels.note(kind, record)
            elif kind == STATISTICS:
                times = _STATISTICS.unpack(take(record, _STATISTICS.size))
                counts = dict(struct.iter_unpack("<HQ", take(record, _number(record, 4) // 10 * 10)))
    if not counts or not all(id in channels.topics and channels.topics[id].type for id in counts):
        return None
    spans: dict[Topic, Span] = {}
    for id, count in counts.items():
        spans.setdefault(channels.topics[id], Span(0, *times)).count += count
    return spans


def messages(path: Path, wanted: Wanted) -> Iterator[tuple[Topic, int, bytes]]:
    with _opened(path) as file:
        yield from _records(file, _Channels(), wanted, inner=False)


def _records(
    stream: IO[bytes], channels: _Channels, wanted: Wanted, *, inner: bool
) -> Iterator[tuple[Topic, int, bytes]]:
    while (head := stream.read(_RECORD.size)) or not inner:
        kind, size = _RECORD.unpack(take(io.BytesIO(head), _RECORD.size))
        if kind in (DATA_END, FOOTER):
            return
        if kind == MESSAGE:
            id, _, time, _ = _MESSAGE.unpack(take(stream, _MESSAGE.size))
            if wanted(topic := channels.topics[id], time):
                yield topic, time, take(stream, size - _MESSAGE.size)
            else:
                skip(stream, max(size - _MESSAGE.size, 0))
        elif kind in (SCHEMA, CHANNEL):
            channels.note(kind, io.BytesIO(take(stream, size)))
        elif kind == CHUNK and not inner:
            take(stream, _CHUNK_FACTS)
            compression, length = _text(stream), _number(stream, 8)
            if compression:  # Without it, the chunk's records simply follow.
                with unpacking(io.BytesIO(stream.read(min(length, LARGEST))), compression) as chunk:
                    yield from _records(chunk, channels, wanted, inner=True)
        elif kind:
            skip(stream, size)
        else:
            raise EOFError  # Zeros, as a crash leaves them.


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as raw, unpacking(raw, "zstd") if path.suffix.lower() == ".zstd" else raw as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise ValueError
        yield file


def _number(stream: IO[bytes], size: int) -> int:
    return int.from_bytes(take(stream, size), "little")


def _text(stream: IO[bytes]) -> str:
    return take(stream, _number(stream, 4)).decode(errors="replace")
