"""One memory: read it, change it a step at a time, undo, purge."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tutee.memory.catalogue import Catalogue
from tutee.memory.database import Database
from tutee.memory.schema import VERSIONED
from tutee.memory.step import Step, store_features


class _UnchangedError(Exception):
    """Rolls back a step that did nothing."""


class Memory:
    """Safe to share between threads, and its file between processes. Without a path it lives in RAM."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._database = Database(path)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def read(self) -> Iterator[Catalogue]:
        with self._database.reading() as db:
            yield Catalogue(db, self._database.name)

    @contextmanager
    def step(self) -> Iterator[Step]:
        """One undo step, which is on the disk when the block ends."""
        try:
            with self._database.writing() as db:
                step = Step(db, self._database.name, db.execute("INSERT INTO steps VALUES (NULL, '')").lastrowid or 0)
                yield step
                if not step.summary:
                    raise _UnchangedError
                db.execute("UPDATE steps SET summary = ? WHERE id = ?", (step.summary, step.id))
                _advance(db, rewrote=step.rewrote)
        except _UnchangedError:
            pass

    def undo(self) -> str | None:
        """Take back the latest step, whoever made it, and say what it was. None if there is none."""
        with self._database.writing() as db:
            latest = db.execute("SELECT id, summary FROM steps ORDER BY id DESC LIMIT 1").fetchone()
            if latest is None:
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

    def cache_features(self, rows: Iterable[tuple[int, str, bytes]]) -> None:
        """Keep features that were computed after their example was taught. This is no step."""
        with self._database.writing() as db:
            store_features(db, rows)


def _advance(db: sqlite3.Connection, *, rewrote: bool) -> None:
    db.execute("UPDATE state SET revision = revision + 1, rewritten = iif(?, revision + 1, rewritten)", (rewrote,))


def _drop_orphans(db: sqlite3.Connection) -> int:
    return db.execute("DELETE FROM examples WHERE id NOT IN (SELECT example FROM entries)").rowcount
