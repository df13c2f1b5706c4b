//! The reader's own groups of books. A collection exists while it has a book.

use octavo_publication::one_line;
use rusqlite::params;

use crate::book::{expect_shelved, id_list};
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
            expect_shelved(sql, ids)?;
            let statement = "INSERT OR IGNORE INTO collected SELECT value, ?, ? FROM json_each(?)";
            sql.run(statement, params![key, name, id_list(ids)]).map(drop)
        })
    }

    /// Takes books out of a collection in one step. Those that are not in it are passed over.
    pub fn remove_from_collection(&self, name: &str, ids: &[BookId]) -> Result<()> {
        let key = one_line(name).to_lowercase();
        let statement = "DELETE FROM collected WHERE key = ? AND book IN (SELECT value FROM json_each(?))";
        self.0.catalogue.write(|sql| sql.run(statement, params![key, id_list(ids)]).map(drop))
    }
}
