//! A line for each book that arrives or changes its file, in a text file beside the catalogue.
//!
//! It is read only when the catalogue is rebuilt, so that books newer than the backup keep their ids and their links.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{Fault, Json, Sql, connect};
use crate::copies::Copies;
use crate::original::Hash;
use crate::{BookId, calendar};

/// A backup's date is when it was finished, so it may lack what was written a little before.
const BACKUP_TIME: Duration = Duration::from_mins(10);

/// Where a book's file is, and what to call it until that has been read again.
#[derive(Serialize, Deserialize)]
pub(crate) struct Line {
    /// Seconds since 1970.
    written: u64,
    id: BookId,
    hash: String,
    size: i64,
    /// The path's bytes in hex, or empty for a copy.
    link: String,
    builtin: bool,
    added: i64,
    title: String,
    authors: Vec<String>,
}

impl Line {
    pub(crate) fn of(sql: &Sql, id: BookId) -> Result<Option<Self>, Fault> {
        sql.first("SELECT hash, size, hex(link), builtin, added, title, authors FROM books WHERE id = ?", [id], |row| {
            let (hash, size, link, builtin, added, title, Json(authors)) = row.try_into()?;
            let written = calendar::since_epoch(SystemTime::now()).as_secs();
            Ok(Self { written, id, hash, size, link, builtin, added, title, authors })
        })
    }

    /// Call it once the book's row is committed.
    pub(crate) fn append(&self, catalogue: &Path) {
        // The line feed comes first, so that a line which was cut short spoils no other.
        let Ok(line) = serde_json::to_string(self).map(|json| format!("\n{json}")) else { return };
        if let Ok(mut file) = File::options().append(true).create(true).open(path(catalogue)) {
            // Without it a copy is still found again by its file, though under another id.
            let _ = file.write_all(line.as_bytes());
        }
    }
}

fn path(catalogue: &Path) -> PathBuf {
    catalogue.with_file_name("books.log")
}

pub(super) fn exists(catalogue: &Path) -> bool {
    connect::has_bytes(&path(catalogue))
}

/// Brings the books of a backup up to date, and gives the highest id that has been used, if it knows of any.
pub(super) fn replay(
    sql: &Sql,
    catalogue: &Path,
    backed_up: Option<SystemTime>,
    copies: &Copies,
) -> Result<Option<BookId>, Fault> {
    let Ok(file) = File::open(path(catalogue)) else { return Ok(None) };
    let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
    let lines: Vec<Line> = lines.filter_map(|line| serde_json::from_slice(&line).ok()).collect();
    let since = backed_up.map_or(0, |time| calendar::since_epoch(time).saturating_sub(BACKUP_TIME).as_secs());
    let mut ids = HashSet::new();
    let mut hashes = HashSet::new();
    for line in lines.iter().rev().filter(|line| line.written >= since) {
        let Some(hash) = Hash::parse(&line.hash) else { continue };
        let is_latest = ids.insert(line.id);
        // If another book took these bytes later, the two became one.
        let is_merged = !hashes.insert(hash);
        let is_deleted = line.link.is_empty() && !line.builtin && !copies.path(hash).is_file();
        if is_latest && !is_merged && !is_deleted {
            apply(sql, line, hash)?;
        }
    }
    Ok(lines.iter().map(|line| line.id).max())
}

fn apply(sql: &Sql, line: &Line, hash: Hash) -> Result<(), Fault> {
    // The same id with another date of arrival is another book, from a catalogue that was started afresh.
    let statement = "
        INSERT OR IGNORE INTO books (id, hash, size, link, builtin, added, title, authors)
        VALUES (?, ?, ?, unhex(nullif(?, '')), ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET hash = excluded.hash, size = excluded.size, link = excluded.link,
            sort_title = '', length = 0
        WHERE added = excluded.added AND (hash != excluded.hash OR link IS NOT excluded.link)";
    let values =
        params![line.id, hash, line.size, line.link, line.builtin, line.added, line.title, Json(&line.authors)];
    sql.run(statement, values).map(drop)
}
