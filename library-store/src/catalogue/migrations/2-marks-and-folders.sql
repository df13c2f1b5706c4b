CREATE TABLE marks (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    book    INTEGER NOT NULL REFERENCES books,
    hash    TEXT    NOT NULL,                -- of the bytes that the mark was last looked for in
    mark    TEXT    NOT NULL,
    adrift  INTEGER NOT NULL DEFAULT 0,
    created INTEGER NOT NULL
) STRICT;
CREATE INDEX marks_by_book ON marks (book);

CREATE TABLE watched_folders (
    path   BLOB    PRIMARY KEY,
    linked INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE calibre_books (
    library    TEXT    NOT NULL,             -- calibre's uuid for the library
    calibre_id INTEGER NOT NULL,
    book       INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    folder     BLOB    NOT NULL,             -- of the library
    record     TEXT    NOT NULL,
    PRIMARY KEY (library, calibre_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX calibre_by_book ON calibre_books (book);

-- Whether the background work has been through the book's present bytes.
ALTER TABLE books ADD COLUMN examined INTEGER NOT NULL DEFAULT 0;
CREATE INDEX books_to_examine ON books (id) WHERE NOT examined;
