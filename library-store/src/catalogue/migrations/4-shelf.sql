-- The reader's edits, which are laid over a book's row when it is read. NULL leaves a field as the book has it.
CREATE TABLE corrections (
    book         INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    title        TEXT,
    authors      TEXT,
    sort_author  TEXT,
    series       TEXT,                       -- empty to take the book out of its series
    series_index REAL
) STRICT;

CREATE TABLE finished_books (
    book INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE
) STRICT;
INSERT INTO finished_books SELECT book FROM places WHERE progress >= 1;

CREATE TABLE collected (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    key  TEXT    NOT NULL,                   -- the name in lower case
    name TEXT    NOT NULL,
    PRIMARY KEY (book, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX collected_by_key ON collected (key);

CREATE TABLE book_values (
    book  INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    key   TEXT    NOT NULL,
    value TEXT    NOT NULL,
    PRIMARY KEY (book, key)
) STRICT, WITHOUT ROWID;

-- When a mark was deleted. It is kept for a while, so that this can be undone.
ALTER TABLE marks ADD COLUMN deleted INTEGER;
