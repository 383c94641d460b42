"""ROS 1 bag files, format 2.0."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tutee.recordings.bags.container import LARGEST, Span, Topic, Wanted, skip, take, type_name, unpacking

MAGIC = b"#ROSBAG V2.0\n"
MESSAGE, CHUNK, CHUNK_INFO, CONNECTION = b"\x02", b"\x05", b"\x06", b"\x07"

Fields = dict[bytes, bytes]


def summary(path: Path) -> dict[Topic, Span] | None:
    with _opened(path) as (file, header):
        if not (index := _number(header[b"index_pos"])):
            return None
        file.seek(index)
        topics: dict[bytes, Topic] = {}
        spans: dict[Topic, Span] = {}
        for _ in range(_number(header[b"conn_count"]) + _number(header[b"chunk_count"])):
            fields, size = _record(file, take(file, 4))
            data = take(file, size)
            if fields[b"op"] == CONNECTION:
                topics[fields[b"conn"]] = _topic(fields, data)
            elif fields[b"op"] == CHUNK_INFO:
                start, end = _time(fields[b"start_time"]), _time(fields[b"end_time"])
                for id, count in struct.iter_unpack("<4sI", data[: size // 8 * 8]):
                    span = spans.setdefault(topics[id], Span(0, start, end))
                    span.count, span.start, span.end = span.count + count, min(span.start, start), max(span.end, end)
    return spans


def messages(path: Path, wanted: Wanted) -> Iterator[tuple[Topic, int, bytes]]:
    with _opened(path) as (file, header):
        yield from _records(file, {}, wanted, inner=False)
        if not 0 < _number(header[b"index_pos"]) <= file.tell():
            raise EOFError


def _records(
    stream: IO[bytes], topics: dict[bytes, Topic], wanted: Wanted, *, inner: bool
) -> Iterator[tuple[Topic, int, bytes]]:
    while length := stream.read(4):
        fields, size = _record(stream, length)
        if fields[b"op"] == MESSAGE and wanted(topic := topics[fields[b"conn"]], time := _time(fields[b"time"])):
            yield topic, time, take(stream, size)
        elif fields[b"op"] == CONNECTION:
            topics[fields[b"conn"]] = _topic(fields, take(stream, size))
        elif fields[b"op"] != CHUNK or inner:
            skip(stream, size)
        elif fields[b"compression"] != b"none":  # Otherwise the chunk's records simply follow.
            # The size of a chunk that was never finished is 0.
            with unpacking(
                io.BytesIO(stream.read(min(size or LARGEST, LARGEST))), fields[b"compression"].decode()
            ) as chunk:
                yield from _records(chunk, topics, wanted, inner=True)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], Fields]]:
    with path.open("rb") as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise ValueError
        header, size = _record(file, take(file, 4))
        skip(file, size)
        yield file, header


def _record(stream: IO[bytes], length: bytes) -> tuple[Fields, int]:
    """A record's header, and the size of the data that follows."""
    return _fields(take(stream, _number(length))), _number(take(stream, 4))


def _fields(data: bytes) -> Fields:
    fields, place = {}, 0
    while place < len(data):
        end = place + 4 + _number(data[place : place + 4])
        name, value = data[place + 4 : end].split(b"=", 1)
        fields[name], place = value, end
    return fields


def _topic(fields: Fields, data: bytes) -> Topic:
    about = _fields(data)
    name, kind, definition = (
        text.decode(errors="replace") for text in (fields[b"topic"], about[b"type"], about[b"message_definition"])
    )
    return Topic(name, type_name(kind), "ros1", definition)


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _time(data: bytes) -> int:
    return _number(data[:4]) * 10**9 + _number(data[4:])
