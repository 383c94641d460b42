"""The changes that make up one undo step."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tutee.errors import BadInputError, NotFoundError
from tutee.memory import names
from tutee.memory.catalogue import Catalogue
from tutee.memory.rows import Example, Label, Record

_FACTS = {"entries": "example, subject, teacher, take", "records": "subject, topic, teacher, body"}
"""The tables whose rows name a label and a teacher, with their columns but the label."""
_SHARING = "subject IN (SELECT name FROM subjects WHERE vocabulary = ?)"


class Step(Catalogue):
    """Everything done through one of these is stored together or not at all."""

    def __init__(self, db: sqlite3.Connection, name: str, id: int, *, continued: bool = False) -> None:
        super().__init__(db, name)
        self.id, self.continued = id, continued
        self.summary = ""
        """What was done, in the past tense. A step without one changed nothing and is dropped."""
        self.rewrote = False

    def enrol(self, subject: str, vocabulary: str) -> None:
        """Say where a subject's names are kept. Subjects with one vocabulary share their names."""
        self.db.execute("INSERT OR IGNORE INTO subjects VALUES (?, ?)", (subject, vocabulary))

    def add(
        self, subject: str, name: str, take: Sequence[Example], teacher: str | None = None, joins: int = 0
    ) -> list[int]:
        """Store one take, or more of the take that `joins` names."""
        label, teacher = self._label_key(subject, name), self._teacher_key(teacher)
        ids: list[int] = []
        for example in take:
            id = self.db.execute("INSERT INTO examples (digest) VALUES (?)", (example.digest,)).lastrowid or 0
            ids.append(id)
            self.db.executemany("INSERT INTO parts VALUES (?, ?, ?)", [(id, *part) for part in example.parts.items()])
            store_features(self.db, [(id, *features) for features in example.features.items()])
            row = (id, subject, label, teacher, joins or ids[0], self.id)
            self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, NULL)", row)
        return ids

    def record(self, subject: str, record: Record) -> None:
        label = None if record.label is None else self._label_key(subject, record.label)
        row = (subject, record.topic, label, self._teacher_key(record.teacher), json.dumps(record.body), self.id)
        self.db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, NULL)", row)

    def retract(self, subject: str, topic: str, id: str | None = None) -> int:
        """End the records of a topic, or those whose body has this `id`."""
        where = "subject = ? AND topic = ? AND (? IS NULL OR json_extract(body, '$.id') = ?)"
        count = self._end("records", where, (subject, topic, id, id))
        self._sweep()
        return count

    def annotate(self, subject: str, name: str, kind: str | None = None, aliases: Iterable[str] | None = None) -> Label:
        """Set a label's kind, its other names, or both. An empty kind removes it."""
        old = new = self.label(subject, name)
        if kind is not None:
            new = replace(new, kind=None if kind == "" else names.tidy(kind, "kind"))
        if aliases is not None:
            new = replace(new, aliases=tuple(map(names.tidy, aliases)))
        for alias in new.aliases:
            if (other := self.find_label(subject, alias)) not in (None, old):
                raise BadInputError(f"{alias!r} already means {other.name!r}; to merge two labels, rename one")
        if new != old:
            self._replace_label(subject, [old], new)
        return self.label(subject, new.name)

    def rename(self, subject: str, old: str, new: str) -> None:
        """Where `new` means another label, the two merge."""
        source, target = self.label(subject, old), self.find_label(subject, new)
        if target in (None, source):
            merged, replaced = replace(source, name=names.tidy(new)), [source]
            self.summary = f"renamed {source.name!r} to {merged.name!r}"
        else:
            merged = Label(target.name, target.kind or source.kind, target.aliases + source.aliases)
            replaced = [source, target]
            self.summary = f"merged {source.name!r} into {merged.name!r}"
        self._replace_label(subject, replaced, merged)
        if names.key(source.name) != names.key(merged.name):
            where = (names.key(source.name), self.subjects()[subject])
            for table in _FACTS:
                self._relabel(table, names.key(merged.name), f"label = ? AND {_SHARING}", where)

    def move(self, subject: str, ids: Sequence[int], name: str) -> None:
        """Give examples another label."""
        self.require(ids, subject)
        where = "example IN (SELECT value FROM json_each(?))"
        self._relabel("entries", self._label_key(subject, name), where, (json.dumps(list(ids)),))
        self._sweep()

    def forget_label(self, subject: str, name: str) -> int:
        """Returns the number of examples forgotten."""
        count = self._forget("label = ? AND subject = ?", (names.key(self.label(subject, name).name), subject))
        if not count:
            raise NotFoundError("label", name, (label.name for label in self.counts(subject)))
        return count

    def forget_teacher(self, name: str) -> int:
        key = names.key(self.teacher(name))
        self._end("journal", "teacher = ?", (key,))
        return self._forget("teacher = ?", (key,))

    def forget_examples(self, ids: Sequence[int], subject: str) -> int:
        self.require(ids, subject)
        count = self._end("entries", "example IN (SELECT value FROM json_each(?))", (json.dumps(list(ids)),))
        self._sweep()
        return count

    def require(self, ids: Sequence[int], subject: str) -> None:
        for id in ids:
            if not self.holds(subject, id):
                raise NotFoundError("example", id)

    def _forget(self, where: str, values: tuple[object, ...]) -> int:
        count = self._end("entries", where, values)
        self._end("records", where, values)
        self._sweep()
        return count

    def _sweep(self) -> None:
        """A label lasts as long as it has examples, and a teacher as long as anything of theirs is left."""
        self._end(
            "records",
            """label IS NOT NULL AND NOT EXISTS (SELECT 1 FROM entries
                WHERE entries.label = records.label AND entries.subject = records.subject AND entries.died IS NULL)""",
        )
        self._end(
            "labels",
            """NOT EXISTS (SELECT 1 FROM entries JOIN subjects ON subjects.name = subject
                WHERE label = key AND subjects.vocabulary = labels.vocabulary AND entries.died IS NULL)""",
        )
        unused = (
            f"NOT EXISTS (SELECT 1 FROM {table} WHERE teacher = key AND {table}.died IS NULL)" for table in _FACTS
        )
        self._end("teachers", " AND ".join(unused))

    def _end(self, table: str, where: str, values: tuple[object, ...] = ()) -> int:
        self.rewrote = True
        return self.db.execute(
            f"UPDATE {table} SET died = ? WHERE died IS NULL AND {where}", (self.id, *values)
        ).rowcount

    def _relabel(self, table: str, label: str, where: str, values: tuple[object, ...]) -> None:
        columns = _FACTS[table]
        query = f"SELECT {columns} FROM {table} WHERE died IS NULL AND {where} ORDER BY rowid"
        rows = [(*row, label, self.id) for row in self.db.execute(query, values)]
        self._end(table, where, values)
        self.db.executemany(f"INSERT INTO {table} ({columns}, label, born) VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _replace_label(self, subject: str, old: Iterable[Label], new: Label) -> None:
        vocabulary, own = self.subjects()[subject], names.key(new.name)
        for label in old:
            # One that was born in this very step has been seen by nobody, so replacing it rewrites nothing.
            where, values = "vocabulary = ? AND key = ?", (vocabulary, names.key(label.name))
            fresh = f"DELETE FROM labels WHERE born = ? AND died IS NULL AND {where}"
            if not self.db.execute(fresh, (self.id, *values)).rowcount:
                self._end("labels", where, values)
        aliases = list({names.key(alias): alias for alias in new.aliases if names.key(alias) != own}.values())
        row = (vocabulary, own, new.name, new.kind, json.dumps(aliases, ensure_ascii=False), self.id)
        self.db.execute("INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?, NULL)", row)

    def _label_key(self, subject: str, name: str) -> str:
        label = self.find_label(subject, name)
        if label is None:
            self._replace_label(subject, [], label := Label(names.tidy(name)))
        return names.key(label.name)

    def _teacher_key(self, teacher: str | None) -> str | None:
        if teacher is None:
            return None
        key = names.key(teacher, "teacher's name")
        self.db.execute("INSERT OR IGNORE INTO teachers VALUES (?, ?, ?, NULL)", (key, names.tidy(teacher), self.id))
        return key


def store_features(db: sqlite3.Connection, rows: Iterable[tuple[int, str, bytes]]) -> None:
    """Each row is an example's id, a recipe and the features. An example that is gone by now is passed over."""
    db.executemany(
        "INSERT OR REPLACE INTO features SELECT id, ?, ?, ? FROM examples WHERE id = ?",
        ((recipe, zlib.crc32(data), data, id) for id, recipe, data in rows),
    )
