"""What the three kinds of bag file have in common.

They are read front to back and need no index, so memory does not grow with the file, and one that was cut short gives
what it has. `rosbags`, which decodes the messages, refuses such files and holds a ROS 1 bag's whole index.
"""

import bz2
import io
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import IO, Protocol, cast

import lz4.frame  # type: ignore[import-untyped]

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LARGEST = 256 * 2**20
"""Bytes in one message or compressed chunk: several 8K frames."""
FAULTS = (EOFError, OSError, ValueError, KeyError, RuntimeError, OverflowError, zstd.ZstdError)
"""What reading a damaged file raises."""


@dataclass(frozen=True)
class Topic:
    name: str
    type: str
    """As ROS 2 spells it: `sensor_msgs/msg/Image`."""
    encoding: str
    """`ros1` or `cdr`."""
    definition: str = field(default="", compare=False, repr=False)

    def kinship(self, other: "Topic") -> int:
        """How many namespaces, from the root, the two share."""
        pairs = zip(self.name.strip("/").split("/"), other.name.strip("/").split("/"), strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


@dataclass
class Span:
    """How much of a topic there is. Times are nanoseconds."""

    count: int
    start: int
    end: int


Wanted = Callable[[Topic, int], bool]
"""Asked of each message, with its time, before it is read."""


class Container(Protocol):
    """A module that reads one kind of file."""

    def summary(self, path: Path) -> dict[Topic, Span] | None:
        """From the file's index, with the whole file's times. None if it has none."""

    def messages(self, path: Path, wanted: Wanted) -> Iterator[tuple[Topic, int, bytes]]:
        """Raises one of `FAULTS` where the file is cut short or damaged."""


def type_name(given: str) -> str:
    return given if given.count("/") != 1 else given.replace("/", "/msg/")


def take(stream: IO[bytes], size: int) -> bytes:
    if not 0 <= size <= LARGEST or len(data := stream.read(size)) < size:
        raise EOFError
    return data


def skip(stream: IO[bytes], size: int) -> None:
    """The last byte is read, since seeking past the end of a file is no error."""
    if size:
        stream.seek(size - 1, io.SEEK_CUR)
        take(stream, 1)


def unpacking(stream: IO[bytes], compression: str) -> IO[bytes]:
    opener = {"bz2": bz2.open, "lz4": lz4.frame.open, "zstd": zstd.open}[compression]
    return cast("IO[bytes]", opener(stream, "rb"))
