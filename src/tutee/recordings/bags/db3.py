"""rosbag2's sqlite files."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tutee.recordings.bags import salvage
from tutee.recordings.bags.container import LARGEST, Span, Topic, Wanted


def summary(path: Path) -> dict[Topic, Span] | None:
    """There is no index of counts, and passing over the rows does not read their data."""
    return None


def messages(path: Path, wanted: Wanted) -> Iterator[tuple[Topic, int, bytes]]:
    with _opened(path) as (database, topics):
        done = -1
        try:
            for row, id, time in database.execute("SELECT id, topic_id, timestamp FROM messages ORDER BY id"):
                if wanted(topics[id], int(time)):
                    with database.blobopen("messages", "data", row, readonly=True) as blob:
                        data = blob.read(LARGEST)
                    yield topics[id], int(time), data
                done = row
        except sqlite3.DatabaseError:
            for row, id, time, read in salvage.rows(path):
                if row > done and wanted(topics[id], time):
                    yield topics[id], time, read()
                done = max(done, row)
            raise


@contextmanager
def _opened(path: Path) -> Iterator[tuple[sqlite3.Connection, dict[int, Topic]]]:
    # A recorder that crashed leaves its last messages in a log beside the file. Without one, nothing is written here.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    try:
        with closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, check_same_thread=False)
        ) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST)
            database.execute("PRAGMA writable_schema = ON")  # Or a file that is shorter than it says is refused whole.
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if not {"messages", "topics"} <= tables:
                raise ValueError
            known = "SELECT topic_type, encoded_message_definition FROM message_definitions WHERE encoding = 'ros2msg'"
            definitions = dict(database.execute(known)) if "message_definitions" in tables else {}
            rows = database.execute("SELECT id, name, type, serialization_format FROM topics")
            yield (
                database,
                {
                    id: Topic(str(name), str(kind), str(coding), str(definitions.get(kind, "")))
                    for id, name, kind, coding in rows
                },
            )
    except (sqlite3.Error, TypeError) as error:
        raise ValueError from error
