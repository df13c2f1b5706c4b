//! Small strings that the app keeps for each book, such as its own settings. Unlike the cache, they last.

use rusqlite::params;

use crate::book::Holding;
use crate::{BookId, Library, Result};

impl Library {
    /// What was last saved for a book under a key.
    pub fn book_value(&self, id: BookId, key: &str) -> Option<String> {
        self.try_book_value(id, key).ok()?
    }

    /// As [`book_value`](Self::book_value), but a value that cannot be read is an error, so that it is not saved over.
    pub fn try_book_value(&self, id: BookId, key: &str) -> Result<Option<String>> {
        let query = "SELECT value FROM book_values WHERE book = ? AND key = ?";
        self.0.catalogue.read(|sql| sql.first(query, params![id, key], |row| row.get(0)))
    }

    /// Every book that has a value under a key, and that value.
    pub fn book_values(&self, key: &str) -> Result<Vec<(BookId, String)>> {
        let query = "SELECT book, value FROM book_values WHERE key = ?";
        self.0.catalogue.read(|sql| sql.all(query, params![key], |row| Ok((row.get(0)?, row.get(1)?))))
    }

    /// Saves a value, or with `None` forgets it. A revision of the book leaves it as it is.
    pub fn set_book_value(&self, id: BookId, key: &str, value: Option<&str>) -> Result<()> {
        self.0.catalogue.write(|sql| {
            Holding::of(sql, id)?;
            match value {
                Some(value) => sql.run("INSERT OR REPLACE INTO book_values VALUES (?, ?, ?)", params![id, key, value]),
                None => sql.run("DELETE FROM book_values WHERE book = ? AND key = ?", params![id, key]),
            }
            .map(drop)
        })
    }
}
