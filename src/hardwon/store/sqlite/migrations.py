"""The schema, as numbered steps. A released step is never changed: add another."""

import sqlite3
from functools import partial
from itertools import groupby

from hardwon.core.sqlite import Migration, run_script
from hardwon.store import backfill
from hardwon.store.index import partition
from hardwon.store.sqlite import sketches

_EXPERIENCES = """
CREATE TABLE experiences (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    namespace TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    conversation TEXT,
    standing TEXT NOT NULL,
    embedder TEXT NOT NULL DEFAULT '',
    body TEXT NOT NULL,
    UNIQUE (namespace, id)
);
CREATE INDEX experiences_by_conversation ON experiences (namespace, conversation);
CREATE INDEX experiences_by_embedder ON experiences (embedder);
CREATE INDEX pinned_lessons ON experiences (namespace) WHERE json_extract(body, '$.pinned');

CREATE VIRTUAL TABLE words USING fts5 (terms, tokenize = "ascii tokenchars '.,:'");

CREATE TABLE names (
    name TEXT NOT NULL,
    seq INTEGER NOT NULL,
    weight INTEGER NOT NULL,
    PRIMARY KEY (name, seq)
) WITHOUT ROWID;
CREATE INDEX names_by_experience ON names (seq);

CREATE TABLE vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    seq INTEGER NOT NULL REFERENCES experiences ON DELETE CASCADE,
    namespace TEXT NOT NULL,
    embedder TEXT NOT NULL,
    passages INTEGER NOT NULL,
    vectors BLOB NOT NULL
);
CREATE UNIQUE INDEX vectors_by_experience ON vectors (seq);

CREATE TABLE observations (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    namespace TEXT NOT NULL,
    time TEXT NOT NULL,
    lesson TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (namespace, lesson, id)
);

CREATE TABLE tombstones (namespace TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (namespace, id));

CREATE TABLE ledger (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    namespace TEXT NOT NULL,
    time TEXT NOT NULL,
    event TEXT NOT NULL,
    conversation TEXT,
    details TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX ledger_by_event ON ledger (namespace, event);
CREATE INDEX ledger_by_conversation ON ledger (conversation) WHERE conversation IS NOT NULL;

CREATE TABLE switches (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE turns (
    namespace TEXT NOT NULL,
    conversation TEXT NOT NULL,
    time TEXT NOT NULL,
    task TEXT NOT NULL,
    answer TEXT,
    PRIMARY KEY (namespace, conversation)
);
CREATE INDEX turns_by_time ON turns (time);

CREATE TABLE jobs (
    namespace TEXT NOT NULL,
    experience TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (namespace, experience),
    FOREIGN KEY (namespace, experience) REFERENCES experiences (namespace, id) ON DELETE CASCADE
)
"""

_RUNS = """
CREATE TABLE runs (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    namespace TEXT NOT NULL,
    id TEXT NOT NULL,
    outline TEXT NOT NULL,
    UNIQUE (namespace, id)
);

CREATE TABLE steps (
    seq INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    body TEXT NOT NULL
);
CREATE INDEX steps_by_run ON steps (run);

CREATE TABLE reflections (
    seq INTEGER PRIMARY KEY,
    namespace TEXT NOT NULL,
    id TEXT NOT NULL,
    run TEXT NOT NULL,
    step TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (namespace, id)
);
CREATE INDEX reflections_by_step ON reflections (namespace, run, step)
"""

_DRAWS = """
CREATE TABLE draws (
    seq INTEGER PRIMARY KEY,
    namespace TEXT NOT NULL,
    lesson TEXT NOT NULL,
    unit TEXT NOT NULL,
    time TEXT NOT NULL,
    shown INTEGER NOT NULL,
    worked INTEGER,
    reported TEXT,
    UNIQUE (namespace, lesson, unit),
    FOREIGN KEY (namespace, lesson) REFERENCES experiences (namespace, id) ON DELETE CASCADE
);
CREATE INDEX draws_by_unit ON draws (unit)
"""

_DAILY = """
CREATE TABLE daily (name TEXT PRIMARY KEY, day TEXT NOT NULL, count INTEGER NOT NULL)
"""

_TEAMS = """
ALTER TABLE experiences ADD COLUMN author TEXT NOT NULL DEFAULT 'operator';
ALTER TABLE experiences ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
UPDATE experiences
SET author = json_extract(body, '$.author'), pinned = coalesce(json_extract(body, '$.pinned'), 0);
DROP INDEX pinned_lessons;
DROP INDEX experiences_by_embedder;
CREATE INDEX pinned_lessons ON experiences (namespace, standing, pinned) WHERE pinned = 1;
CREATE INDEX experiences_by_kind ON experiences (namespace, kind);
CREATE INDEX experiences_by_standing ON experiences (namespace, standing);
CREATE INDEX experiences_by_embedder ON experiences (embedder, namespace)
WHERE standing NOT IN ('replaced', 'faded');

DROP INDEX ledger_by_conversation;
CREATE INDEX ledger_by_conversation ON ledger (namespace, conversation)
WHERE conversation IS NOT NULL;
CREATE INDEX ledger_by_namespace ON ledger (namespace);
CREATE INDEX open_draws ON draws (namespace, unit) WHERE worked IS NULL;

ALTER TABLE jobs ADD COLUMN leased_until TEXT NOT NULL DEFAULT '';

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    author TEXT NOT NULL,
    namespace TEXT NOT NULL,
    access TEXT NOT NULL,
    created TEXT NOT NULL,
    revoked TEXT
)
"""

_SHELVES = """
ALTER TABLE words RENAME TO unshelved_words;
CREATE VIRTUAL TABLE words USING fts5 (
    size UNINDEXED, terms, tokenize = "ascii tokenchars '.,:'", detail = none, columnsize = 0
);
INSERT INTO words (rowid, size, terms)
SELECT seq, count_distinct(terms), shelved(shelf(namespace, standing), terms)
FROM unshelved_words JOIN experiences ON seq = unshelved_words.rowid;
DROP TABLE unshelved_words;

ALTER TABLE names RENAME TO unshelved_names;
CREATE TABLE names (
    name TEXT NOT NULL,
    weight INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (name, weight, seq)
) WITHOUT ROWID;
INSERT INTO names SELECT shelved(shelf(namespace, standing), name), weight, seq
FROM unshelved_names JOIN experiences USING (seq) WHERE TRUE ON CONFLICT DO NOTHING;
DROP TABLE unshelved_names;
CREATE INDEX names_by_experience ON names (seq);

CREATE TABLE sketches (
    shelf TEXT NOT NULL,
    embedder TEXT NOT NULL,
    block INTEGER NOT NULL,
    owners BLOB NOT NULL,
    bits BLOB NOT NULL,
    UNIQUE (shelf, embedder, block)
);
CREATE INDEX sketches_by_block ON sketches (block)
"""

_RULES = """
DROP INDEX pinned_lessons;
ALTER TABLE experiences RENAME COLUMN pinned TO is_rule;
UPDATE experiences SET is_rule = 1
WHERE kind = 'lesson' AND json_valid(body) AND json_extract(body, '$.target') = 'rules';
CREATE INDEX rules ON experiences (namespace, standing, is_rule) WHERE is_rule = 1;
CREATE TABLE unchecked_lessons (seq INTEGER PRIMARY KEY);
INSERT INTO unchecked_lessons
SELECT seq FROM experiences WHERE kind = 'lesson' AND author LIKE 'consolidation%'
"""

_GUARDS = """
ALTER TABLE experiences ADD COLUMN is_guard INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guards ON experiences (namespace, is_guard) WHERE is_guard = 1;
CREATE TABLE revisions (namespace TEXT PRIMARY KEY, revision TEXT NOT NULL)
"""


_CHANGES = """
DROP TABLE unchecked_lessons;
DROP TABLE revisions;
CREATE TABLE changes (
    seq INTEGER PRIMARY KEY, namespace TEXT NOT NULL, id TEXT NOT NULL, mark TEXT NOT NULL UNIQUE
);
CREATE INDEX changes_by_namespace ON changes (namespace)
"""

_ALIASES = """
ALTER TABLE experiences ADD COLUMN custody TEXT NOT NULL DEFAULT '';
CREATE TABLE aliases (
    namespace TEXT NOT NULL,
    alias TEXT NOT NULL,
    id TEXT NOT NULL,
    PRIMARY KEY (namespace, alias, id),
    FOREIGN KEY (namespace, id) REFERENCES experiences (namespace, id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX aliases_by_lesson ON aliases (namespace, id)
"""


def _add_aliases(connection: sqlite3.Connection) -> None:
    run_script(_ALIASES, connection)
    aliases, edited = backfill.identities(lambda sql: connection.execute(sql).fetchall())
    connection.executemany("INSERT INTO aliases VALUES (?, ?, ?)", aliases)
    connection.executemany("UPDATE experiences SET custody = 'person' WHERE seq = ?", edited)


def _partition_index(connection: sqlite3.Connection) -> None:
    connection.create_function("shelf", 2, partition)
    connection.create_function("count_distinct", 1, lambda terms: len(set(terms.split())))
    connection.create_function(
        "shelved", 2, lambda on, terms: " ".join(on + term[:100] for term in set(terms.split()))
    )
    run_script(_SHELVES, connection)
    rows = connection.execute(
        f"SELECT shelf(e.namespace, standing) AS shelf, v.embedder, seq / {sketches.BLOCK}, "
        "seq, passages, vectors FROM vectors v JOIN experiences e USING (seq) ORDER BY 1, 2, seq"
    )
    for key, block in groupby(rows, lambda row: row[:3]):
        made = [sketches.of(seq, sketches.unpacked(count, blob)) for *_, seq, count, blob in block]
        owners, bits = map(b"".join, zip(*made, strict=True))
        connection.execute("INSERT INTO sketches VALUES (?, ?, ?, ?, ?)", (*key, owners, bits))


MIGRATIONS: tuple[Migration, ...] = (
    *(partial(run_script, script) for script in (_EXPERIENCES, _RUNS, _DRAWS, _DAILY, _TEAMS)),
    _partition_index,
    partial(run_script, _RULES),
    partial(run_script, _GUARDS),
    partial(run_script, _CHANGES),
    _add_aliases,
)
"""A store at version N has had the first N steps."""
