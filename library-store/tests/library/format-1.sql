-- A library as format 1 stored it. It never changes: every later format has to be reached from it.
PRAGMA application_id = 1331917942;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE books ( id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL, size INTEGER NOT NULL, link BLOB, builtin INTEGER NOT NULL DEFAULT 0, missing INTEGER NOT NULL DEFAULT 0, added INTEGER NOT NULL, removed INTEGER, title TEXT NOT NULL DEFAULT '', sort_title TEXT NOT NULL DEFAULT '', authors TEXT NOT NULL DEFAULT '[]', sort_author TEXT NOT NULL DEFAULT '', language TEXT, rtl INTEGER NOT NULL DEFAULT 0, series TEXT, series_index REAL, subjects TEXT NOT NULL DEFAULT '[]', published TEXT, has_cover INTEGER NOT NULL DEFAULT 0, length INTEGER NOT NULL DEFAULT 0, warnings TEXT NOT NULL DEFAULT '[]', identifier TEXT, publisher TEXT, description TEXT ) STRICT;
INSERT INTO "books" VALUES(1,'abababababababababababababababababababababababababababababababab',2400,NULL,0,0,1790000000000,NULL,'Lantern','Lantern','["Anonymous"]','',NULL,0,NULL,NULL,'[]',NULL,0,120,'[]',NULL,NULL,NULL);
CREATE TABLE discards ( hash TEXT PRIMARY KEY, since INTEGER NOT NULL ) STRICT, WITHOUT ROWID;
CREATE TABLE left_open ( book INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE ) STRICT;
INSERT INTO "left_open" VALUES(1);
CREATE TABLE originals ( path BLOB PRIMARY KEY, size INTEGER NOT NULL, modified INTEGER NOT NULL, hash TEXT NOT NULL ) STRICT, WITHOUT ROWID;
CREATE TABLE places ( book INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE, hash TEXT NOT NULL, locator TEXT NOT NULL, progress REAL NOT NULL, last_read INTEGER NOT NULL ) STRICT;
INSERT INTO "places" VALUES(1,'abababababababababababababababababababababababababababababababab','{"item":0,"offset":41,"quote":{"before":"the tide turned. ","after":"A gull slept"}}',0.25,1790000060000);
CREATE INDEX books_by_hash ON books (hash);
CREATE INDEX books_by_link ON books (link) WHERE link IS NOT NULL;
CREATE INDEX books_by_identity ON books (title, identifier);
CREATE UNIQUE INDEX the_guide ON books (builtin) WHERE builtin;
CREATE INDEX originals_by_hash ON originals (hash);
COMMIT;
