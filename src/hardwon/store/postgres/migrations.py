"""The schema, as numbered steps. A released step is never changed: add another."""

from collections.abc import Callable

from psycopg import Connection

from hardwon.core.sqlite import Row
from hardwon.store import backfill

Migration = Callable[[Connection[Row]], object]

# `word` compares byte by byte, as SQLite's text does, whatever the database's locale.
_FIRST = """
CREATE DOMAIN word AS text COLLATE "C";

CREATE TABLE experiences (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace word NOT NULL,
    id word NOT NULL,
    kind word NOT NULL,
    conversation word,
    standing word NOT NULL,
    embedder word NOT NULL DEFAULT '',
    author word NOT NULL,
    pinned integer NOT NULL,
    body word NOT NULL,
    UNIQUE (namespace, id)
);
CREATE INDEX experiences_by_conversation ON experiences (namespace, conversation, seq);
CREATE INDEX experiences_by_kind ON experiences (namespace, kind, seq);
CREATE INDEX experiences_by_standing ON experiences (namespace, standing, seq);
CREATE INDEX experiences_by_embedder ON experiences (embedder, namespace)
WHERE standing NOT IN ('replaced', 'faded');
CREATE INDEX pinned_lessons ON experiences (namespace, standing, seq) WHERE pinned = 1;

CREATE TABLE words (seq bigint NOT NULL, size integer NOT NULL, terms tsvector NOT NULL);
CREATE INDEX words_by_experience ON words (seq);
CREATE INDEX words_by_term ON words USING gin (terms) WITH (fastupdate = off);

CREATE TABLE names (
    name word NOT NULL,
    weight integer NOT NULL,
    seq bigint NOT NULL,
    PRIMARY KEY (name, weight, seq)
);
CREATE INDEX names_by_experience ON names (seq);

CREATE TABLE vectors (
    seq bigint NOT NULL,
    shelf word NOT NULL,
    embedder word NOT NULL,
    embedding vector NOT NULL
);
CREATE INDEX vectors_by_experience ON vectors (seq);
CREATE INDEX vectors_by_shelf ON vectors (shelf, embedder);
CREATE INDEX vectors_by_nearness ON vectors USING hnsw ((embedding::halfvec(384)) halfvec_ip_ops)
WHERE vector_dims(embedding) = 384;

CREATE TABLE observations (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id word NOT NULL,
    namespace word NOT NULL,
    time word NOT NULL,
    lesson word NOT NULL,
    body word NOT NULL,
    UNIQUE (namespace, lesson, id)
);

CREATE TABLE tombstones (namespace word NOT NULL, id word NOT NULL, PRIMARY KEY (namespace, id));

CREATE TABLE ledger (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id word NOT NULL UNIQUE,
    namespace word NOT NULL,
    time word NOT NULL,
    event word NOT NULL,
    conversation word,
    details word NOT NULL,
    text word NOT NULL
);
CREATE INDEX ledger_by_namespace ON ledger (namespace, seq);
CREATE INDEX ledger_by_event ON ledger (namespace, event, seq);
CREATE INDEX ledger_by_conversation ON ledger (namespace, conversation, seq)
WHERE conversation IS NOT NULL;

CREATE TABLE runs (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace word NOT NULL,
    id word NOT NULL,
    outline word NOT NULL,
    UNIQUE (namespace, id)
);

CREATE TABLE steps (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    body word NOT NULL
);
CREATE INDEX steps_by_run ON steps (run, seq);

CREATE TABLE reflections (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace word NOT NULL,
    id word NOT NULL,
    run word NOT NULL,
    step word NOT NULL,
    body word NOT NULL,
    UNIQUE (namespace, id)
);
CREATE INDEX reflections_by_step ON reflections (namespace, run, step);

CREATE TABLE draws (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace word NOT NULL,
    lesson word NOT NULL,
    unit word NOT NULL,
    time word NOT NULL,
    shown integer NOT NULL,
    worked integer,
    reported word,
    UNIQUE (namespace, lesson, unit),
    FOREIGN KEY (namespace, lesson) REFERENCES experiences (namespace, id) ON DELETE CASCADE
);
CREATE INDEX draws_by_unit ON draws (unit);
CREATE INDEX open_draws ON draws (namespace, unit) WHERE worked IS NULL;

CREATE TABLE switches (name word PRIMARY KEY, value word NOT NULL);

CREATE TABLE turns (
    namespace word NOT NULL,
    conversation word NOT NULL,
    time word NOT NULL,
    task word NOT NULL,
    answer word,
    PRIMARY KEY (namespace, conversation)
);
CREATE INDEX turns_by_time ON turns (time);

CREATE TABLE jobs (
    namespace word NOT NULL,
    experience word NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    leased_until word NOT NULL DEFAULT '',
    PRIMARY KEY (namespace, experience),
    FOREIGN KEY (namespace, experience) REFERENCES experiences (namespace, id) ON DELETE CASCADE
);

CREATE TABLE daily (name word PRIMARY KEY, day word NOT NULL, count integer NOT NULL);

CREATE TABLE tokens (
    hash word PRIMARY KEY,
    id word NOT NULL UNIQUE,
    author word NOT NULL,
    namespace word NOT NULL,
    access word NOT NULL,
    created word NOT NULL,
    revoked word
)
"""

# Inside a text, JSON would have escaped the quotes. `jsonb` would refuse a text with a NUL.
_RULES = """
DROP INDEX pinned_lessons;
ALTER TABLE experiences RENAME COLUMN pinned TO is_rule;
UPDATE experiences SET is_rule = 1 WHERE kind = 'lesson' AND strpos(body, '"target": "rules"') > 0;
CREATE INDEX rules ON experiences (namespace, standing, seq) WHERE is_rule = 1;
CREATE TABLE unchecked_lessons (seq bigint PRIMARY KEY);
INSERT INTO unchecked_lessons
SELECT seq FROM experiences WHERE kind = 'lesson' AND starts_with(author, 'consolidation')
"""

_GUARDS = """
ALTER TABLE experiences ADD COLUMN is_guard integer NOT NULL DEFAULT 0;
CREATE INDEX guards ON experiences (namespace, is_guard) WHERE is_guard = 1;
CREATE TABLE revisions (namespace word PRIMARY KEY, revision word NOT NULL)
"""

_CHANGES = """
DROP TABLE unchecked_lessons, revisions;
CREATE TABLE changes (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace word NOT NULL,
    id word NOT NULL,
    mark word NOT NULL UNIQUE
);
CREATE INDEX changes_by_namespace ON changes (namespace, seq)
"""

_ALIASES = """
ALTER TABLE experiences ADD COLUMN custody word NOT NULL DEFAULT '';
CREATE TABLE aliases (
    namespace word NOT NULL,
    alias word NOT NULL,
    id word NOT NULL,
    PRIMARY KEY (namespace, alias, id),
    FOREIGN KEY (namespace, id) REFERENCES experiences (namespace, id) ON DELETE CASCADE
);
CREATE INDEX aliases_by_lesson ON aliases (namespace, id)
"""


def _script(sql: str) -> Migration:
    return lambda connection: connection.execute(sql)


def _add_aliases(connection: Connection[Row]) -> None:
    connection.execute(_ALIASES)
    aliases, edited = backfill.identities(lambda sql: connection.execute(sql).fetchall())
    with connection.cursor() as cursor:
        cursor.executemany("INSERT INTO aliases VALUES ($1, $2, $3)", aliases)
        cursor.executemany("UPDATE experiences SET custody = 'person' WHERE seq = $1", edited)


MIGRATIONS = (*map(_script, (_FIRST, _RULES, _GUARDS, _CHANGES)), _add_aliases)
"""A store at version N has had the first N steps."""
