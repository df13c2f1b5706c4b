//! Removing books, and taking that back.
//!
//! A removed book keeps its row, place and marks for good, so importing it again brings them back. Only the library's
//! own copy is ever deleted, and not at once.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::params;

use crate::book::{Holding, id_list};
use crate::catalogue::{Fault, Json, Sql, Time};
use crate::error::at;
use crate::original::Hash;
use crate::{Book, BookId, Error, Library, Result};

/// How long a removed or replaced copy is kept.
const GRACE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

impl Library {
    /// Takes a book off the shelf. A file of the user's own is never touched.
    pub fn remove(&self, id: BookId) -> Result<()> {
        self.remove_books(&[id])
    }

    /// Takes books off the shelf: all of them, or none.
    pub fn remove_books(&self, ids: &[BookId]) -> Result<()> {
        self.0.catalogue.write_much(|sql| {
            let statement =
                "UPDATE books SET removed = ? WHERE removed IS NULL AND id IN (SELECT value FROM json_each(?))
                             RETURNING id, hash";
            let removed: Vec<(BookId, String)> =
                sql.all(statement, params![Time::now(), id_list(ids)], |row| row.try_into())?;
            expect_all(ids, removed.iter().map(|(id, _)| *id))?;
            let hashes: Vec<&String> = removed.iter().map(|(_, hash)| hash).collect();
            let statement = "INSERT OR REPLACE INTO discards SELECT value, ? FROM json_each(?) ORDER BY value";
            sql.run(statement, params![Time::now(), Json(hashes)])
        })?;
        self.0.background.wake();
        Ok(())
    }

    /// Undoes [`remove`](Self::remove). If the book's file has gone meanwhile, it comes back as missing.
    pub fn restore(&self, id: BookId) -> Result<()> {
        self.restore_books(&[id])
    }

    /// Undoes [`remove_books`](Self::remove_books): for all of them, or for none.
    pub fn restore_books(&self, ids: &[BookId]) -> Result<()> {
        let chosen = "id IN (SELECT value FROM json_each(?1))";
        let holdings = self.0.catalogue.read(|sql| Holding::select(sql, chosen, [id_list(ids)]))?;
        // The disk is asked before the transaction, since a network drive can be slow to answer.
        let missing = id_list(holdings.iter().filter(|book| !self.file_of(book).exists()).map(|book| &book.id));
        self.0.catalogue.write_much(|sql| {
            let statement = format!(
                "UPDATE books SET removed = NULL, missing = id IN (SELECT value FROM json_each(?2)) WHERE {chosen} RETURNING id"
            );
            expect_all(ids, sql.all(&statement, params![id_list(ids), missing], |row| row.get(0))?)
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
        let catalogue = &self.0.catalogue;
        catalogue.expect_to_write()?;
        let marks = catalogue
            .read(|sql| sql.all::<i64>("SELECT id FROM marks WHERE deleted <= ?", [Time(until)], |row| row.get(0)))?;
        catalogue.write_each(marks, |sql, id| {
            sql.run("DELETE FROM marks WHERE id = ? AND deleted <= ?", params![id, Time(until)]).map(drop)
        })?;
        let copies = catalogue
            .read(|sql| sql.all("SELECT hash FROM discards WHERE since <= ?", [Time(until)], |row| row.get(0)))?;
        catalogue.write_each(copies, |sql, hash| self.delete_discard(sql, hash, until))
    }

    /// The file goes inside the transaction, so that no import can take it into use meanwhile.
    fn delete_discard(&self, sql: &Sql, hash: Hash, until: SystemTime) -> Result<(), Fault> {
        if sql.run("DELETE FROM discards WHERE hash = ? AND since <= ?", params![hash, Time(until)])? == 0 {
            return Ok(());
        }
        let path = self.0.copies.path(hash);
        let users = Holding::select(sql, "hash = ? AND removed IS NULL", [hash])?;
        if users.is_empty() {
            self.clear_cache(hash);
        }
        if users.iter().any(|user| self.file_of(user) == path) {
            return Ok(());
        }
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(at(&path)(error).into()),
            _ => Ok(()),
        }
    }
}

/// Fails, and so undoes the transaction, unless it changed every book that was asked for.
fn expect_all(asked: &[BookId], changed: impl IntoIterator<Item = BookId>) -> Result<(), Fault> {
    let changed: HashSet<BookId> = changed.into_iter().collect();
    match asked.iter().find(|id| !changed.contains(id)) {
        Some(id) => Err(Error::NoSuchBook(*id).into()),
        None => Ok(()),
    }
}

/// Starts the countdown for a book's copy and cache.
pub(crate) fn discard(sql: &Sql, holding: &Holding) -> Result<(), Fault> {
    sql.run("INSERT OR REPLACE INTO discards VALUES (?, ?)", params![holding.hash, Time::now()]).map(drop)
}
