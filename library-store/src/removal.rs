//! Removing books, and taking that back.
//!
//! A removed book keeps its row, place and marks for good, so importing it again brings them back. Only the library's
//! own copy is ever deleted, and not at once.

use std::fs;
use std::io::ErrorKind;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::{Fault, Sql, Time};
use crate::error::at;
use crate::original::Hash;
use crate::{Book, BookId, Error, Library, Result};

/// How long a removed or replaced copy is kept.
const GRACE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

impl Library {
    /// Takes a book off the shelf. A file of the user's own is never touched.
    pub fn remove(&self, id: BookId) -> Result<()> {
        self.0.catalogue.write(|sql| {
            discard(sql, &Holding::of(sql, id)?)?;
            sql.run("UPDATE books SET removed = ? WHERE id = ?", params![Time::now(), id])
        })?;
        self.0.background.wake();
        Ok(())
    }

    /// Undoes [`remove`](Self::remove). If the book's file has gone meanwhile, it comes back as missing.
    pub fn restore(&self, id: BookId) -> Result<()> {
        self.0.catalogue.write(|sql| {
            let holding = Holding::select(sql, "id = ?", [id])?.pop().ok_or(Error::NoSuchBook(id))?;
            let missing = !self.file_of(&holding).exists();
            sql.run("UPDATE books SET removed = NULL, missing = ? WHERE id = ?", params![missing, id])
        })?;
        self.0.background.wake();
        Ok(())
    }

    /// The removed books, the latest first.
    pub fn removed_books(&self) -> Result<Vec<Book>> {
        self.select("removed NOT NULL ORDER BY removed DESC, id DESC", [])
    }

    /// Forgets deleted marks, and deletes the copies of removed and replaced books, now and not after thirty days.
    pub fn empty_trash(&self) -> Result<()> {
        self.delete_discards(SystemTime::now())
    }

    pub(crate) fn delete_old_discards(&self) -> Result<()> {
        self.delete_discards(SystemTime::now().checked_sub(GRACE).unwrap_or(UNIX_EPOCH))
    }

    fn delete_discards(&self, until: SystemTime) -> Result<()> {
        self.0.catalogue.write(|sql| {
            sql.run("DELETE FROM marks WHERE deleted <= ?", [Time(until)])?;
            let query = "DELETE FROM discards WHERE since <= ? RETURNING hash";
            for hash in sql.all::<Hash>(query, [Time(until)], |row| row.get(0))? {
                let path = self.0.copies.path(hash);
                let users = Holding::select(sql, "hash = ? AND removed IS NULL", [hash])?;
                if users.is_empty() {
                    self.clear_cache(hash);
                }
                if !users.iter().any(|user| self.file_of(user) == path) {
                    let deleted = fs::remove_file(&path);
                    deleted
                        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
                        .map_err(at(&path))?;
                }
            }
            Ok(())
        })
    }
}

/// Starts the countdown for a book's copy and cache.
pub(crate) fn discard(sql: &Sql, holding: &Holding) -> Result<(), Fault> {
    sql.run("INSERT OR REPLACE INTO discards VALUES (?, ?)", params![holding.hash, Time::now()]).map(drop)
}
