//! The reader's own groups of books. A collection exists while it has a book.

use octavo_publication::one_line;
use rusqlite::params;

use crate::book::Holding;
use crate::{BookId, Error, Library, Result};

impl Library {
    /// Puts books in a collection: all of them, or none. A name that differs only in case is the same collection.
    pub fn add_to_collection(&self, name: &str, ids: &[BookId]) -> Result<()> {
        let name = one_line(name);
        if name.is_empty() {
            return Err(Error::Blank("a collection's name"));
        }
        let key = name.to_lowercase();
        self.0.catalogue.write(|sql| {
            let query = "SELECT name FROM collected JOIN books ON id = book WHERE key = ? AND removed IS NULL";
            let name = sql.first(query, [&key], |row| row.get(0))?.unwrap_or(name);
            // Removed books keep their collections, and must come back to the same spelling.
            sql.run("UPDATE collected SET name = ?1 WHERE key = ?2 AND name != ?1", [&name, &key])?;
            for id in ids {
                let values = params![Holding::of(sql, *id)?.id, key, name];
                sql.run("INSERT OR IGNORE INTO collected VALUES (?, ?, ?)", values)?;
            }
            Ok(())
        })
    }

    /// Takes books out of a collection. Those that are not in it are passed over.
    pub fn remove_from_collection(&self, name: &str, ids: &[BookId]) -> Result<()> {
        let key = one_line(name).to_lowercase();
        self.0.catalogue.write(|sql| {
            for id in ids {
                sql.run("DELETE FROM collected WHERE book = ? AND key = ?", params![id, key])?;
            }
            Ok(())
        })
    }
}
