//! The reader's edits to a book's title, authors and series.
//!
//! They are kept apart from what the book or calibre says, so they outlast any change to that.

use octavo_publication::{Author, Series, limits, one_line};
use rusqlite::params;

use crate::catalogue::Json;
use crate::{BookId, Error, Library, Result};

/// What a book should be called.
#[derive(Debug, Clone, PartialEq)]
pub struct Correction {
    /// Its title, which may not be blank.
    pub title: String,
    /// Its authors' names. Blank ones are left out.
    pub authors: Vec<String>,
    /// Its series. A blank name means none.
    pub series: Option<Series>,
}

impl Library {
    /// Saves the reader's edits. A field that is as the book has it keeps its filed form, and follows the book.
    pub fn correct(&self, id: BookId, correction: &Correction) -> Result<()> {
        let title = one_line(&correction.title);
        if title.is_empty() {
            return Err(Error::Blank("a book's title"));
        }
        let names = correction.authors.iter().map(|name| one_line(name)).filter(|name| !name.is_empty());
        let authors: Vec<String> = names.take(limits::NAMES).collect();
        let filed = authors.first().map(|name| Author::new(name).sort_name).unwrap_or_default();
        let series = correction.series.as_ref().map(|series| one_line(&series.name)).unwrap_or_default();
        let index = correction.series.as_ref().and_then(|series| series.index);
        let index = index.filter(|index| index.is_finite() && !series.is_empty());

        let statement = "
            INSERT OR REPLACE INTO corrections
            SELECT id, nullif(?2, title), nullif(?3, authors),
                CASE WHEN ?3 = authors THEN NULL WHEN ?3 ->> 0 = authors ->> 0 THEN sort_author ELSE ?4 END,
                CASE WHEN ?5 != coalesce(series, '') OR ?6 IS NOT series_index THEN ?5 END, ?6
            FROM books WHERE id = ?1 AND removed IS NULL";
        let values = params![id, title, Json(&authors), filed, series, index];
        match self.0.catalogue.write(|sql| sql.run(statement, values))? {
            0 => Err(Error::NoSuchBook(id)),
            _ => Ok(()),
        }
    }
}
