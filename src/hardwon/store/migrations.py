"""The schema, as numbered steps. A released step is never changed: add another."""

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

MIGRATIONS = (_EXPERIENCES, _RUNS, _DRAWS, _DAILY)
"""A store at version N has had the first N steps."""
