-- From here on, the hash of a place or a mark is that of an edition: the book's bytes and their conversion.
ALTER TABLE books ADD COLUMN format TEXT NOT NULL DEFAULT 'epub';

-- Whether a folder's PDFs are imported. NULL until the reader has been asked.
ALTER TABLE watched_folders ADD COLUMN takes_pdfs INTEGER;
