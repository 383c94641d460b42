"""Looking things up in one state of a memory."""

import json
import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any

from tutee.errors import MemoryFileError, NotFoundError
from tutee.memory import names
from tutee.memory.rows import Entry, Example, Label, Record

_NAMED = """
    LEFT JOIN subjects ON subjects.name = fact.subject
    LEFT JOIN labels ON labels.vocabulary = subjects.vocabulary AND labels.key = fact.label AND labels.died IS NULL
    LEFT JOIN teachers ON teachers.key = fact.teacher AND teachers.died IS NULL"""
_VOCABULARY = "vocabulary = (SELECT vocabulary FROM subjects WHERE name = ?)"

Counted = dict[str, tuple[object, dict[Label, int]]]
"""Each subject's counts, with the state of the memory that they hold for. Counting reads every example's entry."""


class Catalogue:
    def __init__(self, db: sqlite3.Connection, name: str, counted: Counted | None = None) -> None:
        self.db, self.name, self._counted = db, name, {} if counted is None else counted

    def revision(self) -> tuple[int, int]:
        """The number of the latest change, and of the latest that did more than add."""
        revision, rewritten = self.db.execute("SELECT revision, rewritten FROM state").fetchone()
        return revision, rewritten

    def subjects(self) -> dict[str, str]:
        """Each subject that was ever taught, and the vocabulary that holds its names."""
        return dict(self.db.execute("SELECT name, vocabulary FROM subjects ORDER BY name"))

    def counts(self, subject: str) -> dict[Label, int]:
        """A subject's labels, with the number of examples of each."""
        state = self.revision(), self.db.total_changes
        if (known := self._counted.get(subject)) is None or known[0] != state:
            known = self._counted[subject] = state, self._count(subject)
        return dict(known[1])

    def _count(self, subject: str) -> dict[Label, int]:
        rows = self.db.execute(
            f"""SELECT name, kind, aliases, count FROM labels JOIN (
                SELECT label, count(*) AS count FROM entries WHERE subject = ? AND died IS NULL GROUP BY label
            ) ON label = key WHERE {_VOCABULARY} AND died IS NULL ORDER BY key""",
            (subject, subject),
        )
        return {_label(name, kind, aliases): count for name, kind, aliases, count in rows}

    def find_label(self, subject: str, name: str) -> Label | None:
        """The label that has this name, or has it among its other names."""
        select = f"SELECT name, kind, aliases FROM labels WHERE {_VOCABULARY} AND died IS NULL AND "
        wanted = names.key(name)
        if row := self.db.execute(select + "key = ?", (subject, wanted)).fetchone():
            return _label(*row)
        aliased = [_label(*row) for row in self.db.execute(select + "aliases != '[]'", (subject,))]
        return next((label for label in aliased if wanted in map(names.key, label.aliases)), None)

    def label(self, subject: str, name: str) -> Label:
        if found := self.find_label(subject, name):
            return found
        raise NotFoundError("label", name, (label.name for label in self.counts(subject)))

    def teachers(self) -> dict[str, int]:
        """Each teacher, with the number of their examples."""
        count = "SELECT count(*) FROM entries WHERE teacher = key AND entries.died IS NULL"
        return dict(self.db.execute(f"SELECT name, ({count}) FROM teachers WHERE died IS NULL ORDER BY key"))

    def teacher(self, name: str) -> str:
        """A teacher's name as it was first given."""
        query = "SELECT name FROM teachers WHERE key = :key AND died IS NULL"
        query += " UNION ALL SELECT name FROM journal WHERE teacher = :key AND died IS NULL LIMIT 1"
        if row := self.db.execute(query, {"key": names.key(name, "teacher's name")}).fetchone():
            return str(row[0])
        raise NotFoundError("teacher", name, self.teachers())

    def entries(self, subject: str, after: int = 0) -> list[Entry]:
        """The examples whose id is above `after`, in the order they were taught."""
        rows = self.db.execute(
            f"""SELECT example, labels.name, teachers.name, take, digest
            FROM entries AS fact INDEXED BY entry_by_example JOIN examples ON examples.id = example {_NAMED}
            WHERE example > ? AND subject = ? AND fact.died IS NULL ORDER BY example""",
            (after, subject),
        )
        return list(map(Entry._make, rows))

    def page(self, subject: str, name: str, start: int, count: int) -> list[tuple[int, str | None]]:
        """Some of a label's examples, the newest first: id and teacher."""
        query = """SELECT example, (SELECT name FROM teachers WHERE key = teacher AND died IS NULL) FROM entries
            WHERE label = ? AND subject = ? AND died IS NULL ORDER BY rowid DESC LIMIT ? OFFSET ?"""
        return self.db.execute(query, (names.key(name), subject, count, start)).fetchall()

    def holds(self, subject: str, id: int) -> bool:
        query = "SELECT 1 FROM entries WHERE example = ? AND subject = ? AND died IS NULL"
        return 0 < id < 2**63 and bool(self.db.execute(query, (id, subject)).fetchone())

    def example(self, id: int) -> Example:
        found = self.db.execute("SELECT digest FROM examples WHERE id = ?", (id,)).fetchone()
        if not found:
            raise NotFoundError("example", id)
        example = Example(dict(self.db.execute("SELECT name, data FROM parts WHERE example = ?", (id,))))
        if example.digest != found[0]:
            raise MemoryFileError(f"example {id} of {self.name} is damaged: forget it")
        return example

    def features(self, recipe: str, ids: Iterable[int]) -> Iterable[tuple[int, bytes]]:
        """The intact stored features of those examples."""
        rows = self.db.execute(
            "SELECT example, checksum, data FROM json_each(?) CROSS JOIN features ON example = value AND recipe = ?",
            (json.dumps(list(ids)), recipe),
        )
        return ((id, data) for id, checksum, data in rows if zlib.crc32(data) == checksum)

    def records(self, subject: str, skip: int = 0, topic: str | None = None) -> list[Record]:
        """All, or those of one topic, in the order they were made and without the first `skip`."""
        rows = self.db.execute(
            f"""SELECT topic, body, labels.name, teachers.name FROM records AS fact {_NAMED}
            WHERE fact.rowid IN (SELECT rowid FROM records WHERE subject = :subject AND died IS NULL
                {"AND topic = :topic" if topic else ""} ORDER BY rowid LIMIT -1 OFFSET :skip) ORDER BY fact.rowid""",
            {"subject": subject, "topic": topic, "skip": skip},
        )
        return [Record(topic, json.loads(body), label, teacher) for topic, body, label, teacher in rows]

    def count_records(self, subject: str, topic: str) -> int:
        query = "SELECT count(*) FROM records WHERE subject = ? AND topic = ? AND died IS NULL"
        return int(self.db.execute(query, (subject, topic)).fetchone()[0])

    def journal(self) -> Iterable[dict[str, Any]]:
        rows = self.db.execute("SELECT at, kind, name, body FROM journal WHERE died IS NULL ORDER BY rowid")
        return ({"at": at, "kind": kind, "teacher": name, **json.loads(body)} for at, kind, name, body in rows)

    def history(self, most: int = 20) -> list[str]:
        """What can be undone, the latest first."""
        return [row[0] for row in self.db.execute("SELECT summary FROM steps ORDER BY id DESC LIMIT ?", (most,))]


def _label(name: str, kind: str | None, aliases: str) -> Label:
    return Label(name, kind, tuple(json.loads(aliases)))
