-- Times are milliseconds since 1970. A hash is the BLAKE3 of a book's bytes, in hex. Lists and locators are JSON.

CREATE TABLE books (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    hash         TEXT    NOT NULL,
    size         INTEGER NOT NULL,
    link         BLOB,                       -- the path of a linked file; NULL for a copy
    builtin      INTEGER NOT NULL DEFAULT 0,
    missing      INTEGER NOT NULL DEFAULT 0,
    added        INTEGER NOT NULL,
    removed      INTEGER,
    title        TEXT    NOT NULL DEFAULT '',
    sort_title   TEXT    NOT NULL DEFAULT '',
    authors      TEXT    NOT NULL DEFAULT '[]',
    sort_author  TEXT    NOT NULL DEFAULT '',
    language     TEXT,
    rtl          INTEGER NOT NULL DEFAULT 0,
    series       TEXT,
    series_index REAL,
    subjects     TEXT    NOT NULL DEFAULT '[]',
    published    TEXT,
    has_cover    INTEGER NOT NULL DEFAULT 0,
    length       INTEGER NOT NULL DEFAULT 0,
    warnings     TEXT    NOT NULL DEFAULT '[]',
    identifier   TEXT,
    publisher    TEXT,
    description  TEXT
) STRICT;
CREATE INDEX books_by_hash ON books (hash);
CREATE INDEX books_by_link ON books (link) WHERE link IS NOT NULL;
CREATE INDEX books_by_identity ON books (title, identifier);
CREATE UNIQUE INDEX the_guide ON books (builtin) WHERE builtin;

CREATE TABLE places (
    book      INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    hash      TEXT    NOT NULL,              -- of the bytes that the locator was made in
    locator   TEXT    NOT NULL,
    progress  REAL    NOT NULL,
    last_read INTEGER NOT NULL
) STRICT;

-- The files that have been read, so that an unchanged one need not be read again.
CREATE TABLE originals (
    path     BLOB    PRIMARY KEY,
    size     INTEGER NOT NULL,
    modified INTEGER NOT NULL,               -- nanoseconds
    hash     TEXT    NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX originals_by_hash ON originals (hash);

-- Copies that were removed or replaced, and are kept for a while.
CREATE TABLE discards (
    hash  TEXT    PRIMARY KEY,
    since INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE left_open (
    book INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE
) STRICT;
