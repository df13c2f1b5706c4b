-- More of the reader's edits, laid over a book's row like those in `corrections`. Empty text means none.
CREATE TABLE redescriptions (
    book        INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    description TEXT,
    language    TEXT,
    subjects    TEXT
) STRICT;

CREATE TABLE chosen_covers (
    book INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    hash TEXT    NOT NULL                    -- of the picture, which is its name in `covers/`
) STRICT;

CREATE TABLE openings (
    book   INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    opened INTEGER NOT NULL
) STRICT;

CREATE TABLE looked_up (
    id       INTEGER PRIMARY KEY,
    book     INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    word     TEXT    NOT NULL,               -- as the book has it
    sentence TEXT    NOT NULL,
    headword TEXT    NOT NULL,
    meaning  TEXT    NOT NULL,
    created  INTEGER NOT NULL,
    UNIQUE (word, sentence)
) STRICT;

-- The notes that a mark has had, by which an import tells an old note from a new one.
CREATE TABLE past_notes (
    id       INTEGER NOT NULL REFERENCES marks ON DELETE CASCADE,
    hash     TEXT    NOT NULL,               -- of the note
    imported INTEGER NOT NULL,
    PRIMARY KEY (id, hash)
) STRICT, WITHOUT ROWID;

-- The folder in which each book's marks are kept as Markdown, and the files that have been written there.
CREATE TABLE notes_folder (
    path BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE note_files (
    book   INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    name   TEXT    NOT NULL,
    source TEXT    NOT NULL,                 -- a hash of what it was made from
    hash   TEXT    NOT NULL                  -- of what was written
) STRICT;

CREATE INDEX books_by_title ON books (title COLLATE NOCASE);
