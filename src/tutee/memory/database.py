"""Opening a memory file safely, and transactions on it."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tutee.errors import MemoryFileError
from tutee.memory.schema import APPLICATION_ID, FORMAT, MIGRATIONS

PATIENCE = 60.0
"""Seconds that a writer waits for another one."""
CHECKED_WHOLE = 64 * 2**20
"""Bytes. Of a larger file only the names are checked on opening; its examples have checksums, tested when read."""
OWNER_ONLY = 0o600
"""SQLite gives its side files the mode of the main one."""

_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_NOTADB: "is not a tutee memory",
    sqlite3.SQLITE_BUSY: "is being kept busy by another program",
    sqlite3.SQLITE_READONLY: "is read-only",
}


class Database:
    """Reading has a connection of its own, so that it never waits for a writer."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = str(path) if path else "the memory"
        with self._explained(), contextlib.ExitStack() as undo:
            if path:
                self._inspect(path)
            self._writer = undo.enter_context(closing(self._connect()))
            self._write_lock = threading.RLock()
            self._prepare()
            self._reader = self._connect() if path else self._writer
            self._read_lock = threading.RLock() if path else self._write_lock
            undo.pop_all()

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent state of the file. It may be nested."""
        with self._read_lock, self._transaction(self._reader, "BEGIN"):
            yield self._reader

    @contextmanager
    def reading_apart(self) -> Iterator[sqlite3.Connection]:
        """The same for long work. With a file it has a connection of its own, and holds nobody up."""
        if not self.path:
            with self.reading() as connection:
                yield connection
            return
        with self._explained(), closing(self._connect()) as connection, self._transaction(connection, "BEGIN"):
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it returns."""
        with self._write_lock, self._transaction(self._writer, "BEGIN IMMEDIATE"):
            yield self._writer

    def check(self) -> None:
        with self._write_lock, self._explained():
            self._check(("1",))

    def _check(self, scopes: tuple[str, ...]) -> None:
        """Each is a table, or 1 for all of them up to the first fault."""
        for scope in scopes:
            if self._writer.execute(f"PRAGMA quick_check({scope})").fetchone()[0] != "ok":
                raise MemoryFileError(f"{self.name} is damaged")

    def copy(self, path: Path) -> None:
        try:
            path.touch(OWNER_ONLY, exist_ok=False)
        except OSError as error:
            raise MemoryFileError(f"cannot create {path}: {error.strerror}") from error
        try:
            with self._write_lock, self._explained(), closing(sqlite3.connect(path)) as target:
                self._writer.backup(target)
        except MemoryFileError:
            path.unlink()
            raise

    def compact(self) -> None:
        """Write the file anew and empty its log, so that neither holds anything that was deleted."""
        with self._write_lock, self._explained():
            self._writer.execute("VACUUM")
            if self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise MemoryFileError(f"another program is still reading {self.name}: purge again when it is done")

    @contextmanager
    def _transaction(self, connection: sqlite3.Connection, begin: str) -> Iterator[None]:
        with self._explained():
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute(begin)
                yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"cannot be used: {error}")
            raise MemoryFileError(f"{self.name} {cause}") from error

    def _inspect(self, path: Path) -> None:
        """Create the file, or look at its header in a way that writes nothing, not even side files."""
        try:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                with contextlib.suppress(FileExistsError):
                    path.touch(OWNER_ONLY, exist_ok=False)
            if not path.is_file():
                raise MemoryFileError(f"{path} is not a file, so it is not a tutee memory")
            if not path.stat().st_size:
                path.chmod(OWNER_ONLY)
                return
        except OSError as error:
            raise MemoryFileError(f"{path} cannot be opened: {error.strerror}") from error
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as peek:
            # A file that another program is writing looks cut short from here; this makes SQLite read on.
            peek.execute("PRAGMA writable_schema = ON")
            self._format(peek)

    def _format(self, connection: sqlite3.Connection) -> int:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise MemoryFileError(f"{self.name} is not a tutee memory")
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise MemoryFileError(f"{self.name} is from a newer tutee (format {found}, not {FORMAT}): upgrade tutee")
        return found

    def _connect(self) -> sqlite3.Connection:
        file = self.path.resolve() if self.path else ":memory:"
        return sqlite3.connect(file, PATIENCE, isolation_level=None, check_same_thread=False)

    def _prepare(self) -> None:
        db = self._writer
        # Copying the log into the file at each commit keeps a copy of the one file whole.
        for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL", "wal_autocheckpoint = 1"):
            db.execute(f"PRAGMA {setting}")
        large = self.path and self.path.stat().st_size > CHECKED_WHOLE
        self._check(("state", "labels", "teachers", "subjects") if large else ("1",))
        if self._found() < FORMAT:
            with self.writing():
                for statements in MIGRATIONS[self._found() :]:
                    for statement in statements:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {FORMAT}")
        deadline = time.monotonic() + PATIENCE
        while True:  # Of two programs that create one file, SQLite turns one away here instead of letting it wait.
            try:
                db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _found(self) -> int:
        return self._format(self._writer) if self._writer.execute("SELECT 1 FROM sqlite_master").fetchall() else 0
