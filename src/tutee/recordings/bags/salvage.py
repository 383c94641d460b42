"""The messages in a sqlite bag whose end is missing, read page by page as sqlite.org/fileformat2.html describes.

SQLite finds rows through a tree whose inner pages are written late, so it may find none in half a file.
"""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from tutee.recordings.bags.container import LARGEST, take

LEAF = 13
"""The first byte of a page that holds rows."""
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 8: 0, 9: 0}
"""By serial type. Types 8 and 9 are the numbers 0 and 1."""

Row = tuple[int, int, int, Callable[[], bytes]]
"""A message's id, its topic's, its time, and what reads its data."""


def rows(path: Path) -> Iterator[Row]:
    with path.open("rb", buffering=0) as file:
        size = int.from_bytes(take(file, 18)[16:], "big")
        size = 65_536 if size == 1 else size
        for number in range(1, path.stat().st_size // max(size, 512)):
            file.seek(number * size)
            if (page := take(file, size))[0] == LEAF:
                for place in range(8, 8 + 2 * int.from_bytes(page[3:5], "big"), 2):
                    row = None
                    with suppress(EOFError, KeyError, ValueError):
                        row = _row(file, page, int.from_bytes(page[place : place + 2], "big"))
                    if row:
                        yield row


def _row(file: IO[bytes], page: bytes, start: int) -> Row | None:
    """None for a row of another table."""
    cell = io.BytesIO(page[start:])
    length, id = _varint(cell), _varint(cell)
    least, most = (len(page) - 12) * 32 // 255 - 23, len(page) - 35
    here = length if length <= most else least + (length - least) % (len(page) - 4)
    record = io.BytesIO(take(cell, here if here <= most else least))
    head, types = _varint(record), []
    while record.tell() < head:
        types.append(_varint(record))
    key, topic, time, data = types
    if key or data < 12 or data % 2 or length > LARGEST:
        return None
    topic, time = (int.from_bytes(take(record, _INTEGER_BYTES[kind]), "big") + (kind == 9) for kind in (topic, time))
    return id, topic, time, partial(_data, file, len(page), record.read(), cell.read(4), (data - 12) // 2)


def _data(file: IO[bytes], page_size: int, first: bytes, following: bytes, length: int) -> bytes:
    data = bytearray(first)
    while len(data) < min(length, LARGEST):
        file.seek((int.from_bytes(following, "big") - 1) * page_size)
        page = take(file, page_size)
        following = page[:4]
        data += page[4:]
    return bytes(data[:length])


def _varint(stream: IO[bytes]) -> int:
    number = 0
    for _ in range(8):
        (byte,) = take(stream, 1)
        number = number << 7 | byte & 127
        if byte < 128:
            return number
    return number << 8 | take(stream, 1)[0]
