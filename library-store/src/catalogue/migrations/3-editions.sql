-- The bytes that books had before they were revised, so that a watched folder does not bring them in again.
CREATE TABLE former_editions (
    hash TEXT    PRIMARY KEY,
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX former_editions_by_book ON former_editions (book);
