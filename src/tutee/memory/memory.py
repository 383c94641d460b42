"""One memory: read it, change it a step at a time, undo, purge."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tutee.memory import names
from tutee.memory.catalogue import Catalogue, Counted
from tutee.memory.database import Database
from tutee.memory.schema import VERSIONED
from tutee.memory.step import Step, store_features


class _UnchangedError(Exception):
    """Rolls back a step that did nothing."""


class Memory:
    """Safe to share between threads, and its file between processes. Without a path it lives in RAM."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.teacher: str | None = None
        """Who is teaching now: the teacher of whatever names none."""
        self.journaling = False
        self._database = Database(path)
        self._counted: Counted = {}

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def read(self, *, long: bool = False) -> Iterator[Catalogue]:
        with self._database.reading_apart() if long else self._database.reading() as db:
            yield Catalogue(db, self._database.name, self._counted)

    @contextmanager
    def step(self, continues: int = 0) -> Iterator[Step]:
        """One undo step, which is on the disk when the block ends.

        It becomes part of the step that taught the example `continues`, as long as no other has come since.
        """
        try:
            with self._database.writing() as db:
                latest = _latest_if_it_taught(db, continues)
                id = latest or db.execute("INSERT INTO steps VALUES (NULL, '')").lastrowid
                step = Step(db, self._database.name, id or 0, continued=bool(latest))
                yield step
                if not step.summary:
                    raise _UnchangedError
                db.execute("UPDATE steps SET summary = ? WHERE id = ?", (step.summary, step.id))
                _advance(db, rewrote=step.rewrote)
        except _UnchangedError:
            pass

    def who(self, teacher: str | None) -> str | None:
        return self.teacher if teacher is None else teacher

    def note(self, kind: str, teacher: str | None = None, **body: Any) -> None:
        """Add a line to the journal, if that is on."""
        if self.journaling:
            teacher = self.who(teacher)
            who = (names.key(teacher), names.tidy(teacher)) if teacher else (None, None)
            row = (datetime.now(UTC).isoformat(timespec="milliseconds"), kind, *who, json.dumps(body))
            with self._database.writing() as db:
                db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, 0, NULL)", row)

    def undo(self, only: int = 0) -> str | None:
        """Take back the latest step, whoever made it, and say what it was. None if there is none.

        With `only`, it does so only if that step taught this example.
        """
        with self._database.writing() as db:
            latest = db.execute("SELECT id, summary FROM steps ORDER BY id DESC LIMIT 1").fetchone()
            if latest is None or (only and not _latest_if_it_taught(db, only)):
                return None
            id, summary = latest
            for table in VERSIONED:
                db.execute(f"DELETE FROM {table} WHERE born = ?", (id,))
                db.execute(f"UPDATE {table} SET died = NULL WHERE died = ?", (id,))
            db.execute("DELETE FROM steps WHERE id = ?", (id,))
            _drop_orphans(db)
            _advance(db, rewrote=True)
            return str(summary)

    def purge(self) -> int:
        """Erase what was forgotten, and the undo history with it. Returns the number of examples erased."""
        with self._database.writing() as db:
            for table in VERSIONED:
                db.execute(f"DELETE FROM {table} WHERE died IS NOT NULL")
            db.execute("DELETE FROM steps")
            count = _drop_orphans(db)
        self._database.compact()
        return count

    def check(self) -> None:
        """Read the whole file, and raise `MemoryFileError` if any of it is damaged."""
        self._database.check()

    def copy(self, path: Path) -> None:
        """To a new file, whole and with its history."""
        self._database.copy(path)

    def cache_features(self, rows: Iterable[tuple[int, str, bytes]]) -> None:
        """Keep features that were computed after their example was taught. This is no step."""
        with self._database.writing() as db:
            store_features(db, rows)


def _latest_if_it_taught(db: sqlite3.Connection, example: int) -> int | None:
    query = "SELECT min(born) FROM entries WHERE example = ? INTERSECT SELECT max(id) FROM steps"
    return next((row[0] for row in db.execute(query, (example,))), None)


def _advance(db: sqlite3.Connection, *, rewrote: bool) -> None:
    db.execute("UPDATE state SET revision = revision + 1, rewritten = iif(?, revision + 1, rewritten)", (rewrote,))


def _drop_orphans(db: sqlite3.Connection) -> int:
    return db.execute("DELETE FROM examples WHERE id NOT IN (SELECT example FROM entries)").rowcount
