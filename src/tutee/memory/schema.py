"""The tables of a memory.

No fact is changed in place. A row of a `VERSIONED` table holds from the step in `born` until the step in `died`, so
undoing a step deletes the rows born in it and revives those that died in it, whatever the step was.
"""

APPLICATION_ID = int.from_bytes(b"tute")

VERSIONED = ("labels", "teachers", "entries", "records", "journal")

_LIFE = "born INTEGER NOT NULL, died INTEGER"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        # `revision` counts changes. `rewritten` is the latest one that did more than add.
        "CREATE TABLE state (revision INTEGER NOT NULL, rewritten INTEGER NOT NULL)",
        "INSERT INTO state VALUES (0, 0)",
        "CREATE TABLE steps (id INTEGER PRIMARY KEY AUTOINCREMENT, summary TEXT NOT NULL)",
        "CREATE TABLE subjects (name TEXT PRIMARY KEY, vocabulary TEXT NOT NULL)",
        "CREATE TABLE examples (id INTEGER PRIMARY KEY AUTOINCREMENT, digest INTEGER NOT NULL)",
        """CREATE TABLE parts (example INTEGER NOT NULL REFERENCES examples ON DELETE CASCADE,
            name TEXT NOT NULL, data BLOB NOT NULL, UNIQUE (example, name))""",
        """CREATE TABLE features (example INTEGER NOT NULL REFERENCES examples ON DELETE CASCADE,
            recipe TEXT NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (example, recipe))""",
        f"""CREATE TABLE labels (vocabulary TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, kind TEXT,
            aliases TEXT NOT NULL, {_LIFE})""",
        f"CREATE TABLE teachers (key TEXT NOT NULL, name TEXT NOT NULL, {_LIFE})",
        f"""CREATE TABLE entries (example INTEGER NOT NULL, subject TEXT NOT NULL, label TEXT NOT NULL,
            teacher TEXT, take INTEGER NOT NULL, {_LIFE})""",
        f"""CREATE TABLE records (subject TEXT NOT NULL, topic TEXT NOT NULL, label TEXT, teacher TEXT,
            body TEXT NOT NULL, {_LIFE})""",
        # The journal is no step, so its rows are born at 0. They die with their teacher.
        f"""CREATE TABLE journal (at TEXT NOT NULL, kind TEXT NOT NULL, teacher TEXT, name TEXT, body TEXT NOT NULL,
            {_LIFE})""",
        "CREATE UNIQUE INDEX label_by_key ON labels (vocabulary, key) WHERE died IS NULL",
        "CREATE UNIQUE INDEX teacher_by_key ON teachers (key) WHERE died IS NULL",
        "CREATE INDEX entry_by_example ON entries (example)",
        "CREATE INDEX entry_by_label ON entries (label, subject) WHERE died IS NULL",
        "CREATE INDEX entry_by_teacher ON entries (teacher) WHERE died IS NULL",
        "CREATE INDEX record_by_topic ON records (subject, topic) WHERE died IS NULL",
    ),
)
"""The statements that bring a file from each format to the next. Released ones never change."""

FORMAT = len(MIGRATIONS)
