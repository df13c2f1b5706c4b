//! The reader's edits to what a book says of itself.
//!
//! They are kept apart from what the book or calibre says, so they outlast any change to that.

use octavo_publication::{Author, Series, limits, one_line};
use rusqlite::params;

use crate::catalogue::Json;
use crate::{BookId, Error, Library, Result, languages};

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

/// What a book is about, and what language it is in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Redescription {
    /// Its blurb, with a line feed between paragraphs. It may be blank.
    pub description: String,
    /// A BCP 47 tag, or the English name of a common language. It may be blank.
    pub language: String,
    /// Its subjects. Blank ones are left out.
    pub subjects: Vec<String>,
}

impl Library {
    /// Saves more of the reader's edits. A field that is as the book has it follows the book.
    pub fn redescribe(&self, id: BookId, edits: &Redescription) -> Result<()> {
        let old_language = self.book(id)?.language.unwrap_or_default();
        let language = match one_line(&edits.language) {
            typed if typed.is_empty() || typed == old_language => typed,
            typed => languages::tag(&typed).ok_or(Error::UnknownLanguage(typed))?,
        };
        let lines = edits.description.lines().map(|line| line.replace(char::is_control, " ").trim().to_owned());
        let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
        let description: String = lines.join("\n").chars().take(limits::DESCRIPTION_CHARS).collect();
        let mut subjects = Vec::new();
        for subject in edits.subjects.iter().take(limits::NAMES).map(|subject| one_line(subject)) {
            if !subject.is_empty() && !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        let statement = "
            INSERT OR REPLACE INTO redescriptions
            SELECT id, nullif(?2, coalesce(description, '')), nullif(?3, coalesce(language, '')), nullif(?4, subjects)
            FROM books WHERE id = ?1";
        self.0.catalogue.write(|sql| sql.run(statement, params![id, description, language, Json(&subjects)]))?;
        if language != old_language {
            // Its words are hyphenated otherwise, so its pages must be counted again.
            self.clear_cache(self.holding(id)?.hash);
        }
        Ok(())
    }

    pub(crate) fn corrected_language(&self, id: BookId) -> Result<Option<String>> {
        let query = "SELECT language FROM redescriptions WHERE book = ? AND language NOT NULL";
        self.0.catalogue.read(|sql| sql.first(query, [id], |row| row.get(0)))
    }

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
