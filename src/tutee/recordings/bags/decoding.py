"""A message's bytes to its fields, through `rosbags`."""

import io
import re
import struct
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from rosbags.serde import SerdeError
from rosbags.typesys import Stores, TypesysError, get_types_from_msg, get_typestore

from tutee.errors import UnreadableError
from tutee.recordings.bags.container import FAULTS, LARGEST, Topic, unpacking
from tutee.recordings.messages.definitions import FIELDS

ZSTD = b"\x28\xb5\x2f\xfd"
"""How a message begins that rosbag2 compressed by itself. CDR never does."""
LONGEST_DEFINITION = 200_000
"""Characters."""
_PLAIN = re.compile(r"\w+/msg/\w+", re.ASCII)


def decode(topic: Topic, data: bytes) -> Any:
    """None for a message that is damaged."""
    read = _reader(topic.type, topic.encoding, topic.definition)
    try:
        if topic.encoding == "cdr" and data.startswith(ZSTD):
            with unpacking(io.BytesIO(data), "zstd") as stream:
                data = b"".join(block for _ in range(LARGEST >> 20) if (block := stream.read(1 << 20)))
        return read(memoryview(data))
    except (SerdeError, struct.error, AssertionError, IndexError, TypeError, *FAULTS):
        return None


@lru_cache(64)
def _reader(kind: str, encoding: str, definition: str) -> Callable[[memoryview], Any]:
    if encoding not in ("ros1", "cdr"):
        raise UnreadableError(f"its {kind} messages are in {encoding!r}, not in an encoding of ROS")
    try:
        store = get_typestore(
            Stores.EMPTY if definition else Stores.ROS1_NOETIC if encoding == "ros1" else Stores.LATEST
        )
        if definition:
            types = get_types_from_msg(definition[:LONGEST_DEFINITION], kind)
        else:
            types = {}
            for name in FIELDS.keys() - store.types.keys():
                types |= get_types_from_msg("\n".join(FIELDS[name]), name)
        if not all(map(_PLAIN.fullmatch, types)):  # `rosbags` makes Python source of these names.
            raise TypesysError
        store.register(types)
        store.get_msgdef(kind)
    except (TypesysError, KeyError, SyntaxError, RecursionError):
        raise UnreadableError(f"its definition of {kind} is missing or damaged") from None
    return partial(store.deserialize_ros1 if encoding == "ros1" else store.deserialize_cdr, typename=kind)
