//! Bookmarks, highlights and notes.

use std::time::SystemTime;

use octavo_publication::{Locator, Publication};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::catalogue::{Json, Time};
use crate::original::Hash;
use crate::{BookId, Library, Result};

/// The library's name for a mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MarkId(pub(crate) i64);

/// Something that the reader left in a book.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Where it is, or where it starts.
    pub start: Locator,
    /// What it is.
    pub kind: MarkKind,
    /// The reader's own words. Empty if there are none.
    pub note: String,
}

/// What a mark is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// A place to come back to.
    Bookmark,
    /// A coloured passage.
    Highlight {
        /// Just past its last character.
        end: Locator,
        /// Its words when it was made.
        text: String,
        /// Red, green and blue.
        color: [u8; 3],
    },
}

/// A mark in the catalogue.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedMark {
    /// The library's name for it.
    pub id: MarkId,
    /// The mark, placed in the book's present text.
    pub mark: Mark,
    /// Whether its words are gone from a revised book. It keeps its old locators, so list it but do not draw it.
    pub adrift: bool,
    /// When it was made.
    pub created: SystemTime,
}

impl Library {
    /// Saves a new mark.
    pub fn add_mark(&self, book: BookId, mark: &Mark) -> Result<MarkId> {
        self.0.catalogue.write(|sql| {
            let values = params![book, self.hash_in_hand(sql, book)?, Json(mark), Time::now()];
            sql.run("INSERT INTO marks (book, hash, mark, created) VALUES (?, ?, ?, ?)", values)?;
            Ok(MarkId(sql.0.last_insert_rowid()))
        })
    }

    /// Overwrites a mark, and says whether it still existed.
    pub fn update_mark(&self, id: MarkId, mark: &Mark) -> Result<bool> {
        let statement = "UPDATE marks SET mark = ? WHERE id = ? AND deleted IS NULL";
        self.0.catalogue.write(|sql| Ok(sql.run(statement, params![Json(mark), id.0])? > 0))
    }

    /// Deletes a mark. For thirty days, or until the trash is emptied, it can be restored.
    pub fn delete_mark(&self, id: MarkId) -> Result<()> {
        let statement = "UPDATE marks SET deleted = ? WHERE id = ?";
        self.0.catalogue.write(|sql| sql.run(statement, params![Time::now(), id.0]).map(drop))
    }

    /// Undoes [`delete_mark`](Self::delete_mark), and says whether there was such a mark to bring back.
    pub fn restore_mark(&self, id: MarkId) -> Result<bool> {
        let statement = "UPDATE marks SET deleted = NULL WHERE id = ? AND deleted NOT NULL";
        self.0.catalogue.write(|sql| Ok(sql.run(statement, [id.0])? > 0))
    }

    /// A book's marks in reading order, even if its file is missing. After a revision they are found again by their
    /// words.
    pub fn marks(&self, book: BookId) -> Result<Vec<SavedMark>> {
        let query = "SELECT id, mark, adrift, created, hash FROM marks WHERE book = ? AND deleted IS NULL";
        let mut marks: Vec<(SavedMark, Hash)> = self.0.catalogue.read(|sql| {
            sql.all(query, [book], |row| {
                let (id, Json(mark), adrift, Time(created), hash) = row.try_into()?;
                Ok((SavedMark { id: MarkId(id), mark, adrift, created }, hash))
            })
        })?;
        if let Ok((file, hash)) = self.locate_quickly(book)
            && marks.iter().any(|(_, made_in)| *made_in != hash)
            && let Ok(publication) = Publication::open(&file)
        {
            for (saved, _) in marks.iter_mut().filter(|(_, made_in)| *made_in != hash) {
                self.reanchor(saved, &publication, hash);
            }
        }
        let mut marks: Vec<SavedMark> = marks.into_iter().map(|(saved, _)| saved).collect();
        marks.sort_by_key(|saved| (saved.mark.start.item, saved.mark.start.offset, saved.id));
        Ok(marks)
    }

    fn reanchor(&self, saved: &mut SavedMark, publication: &Publication, hash: Hash) {
        let found = find(&saved.mark, publication);
        saved.adrift = found.is_none();
        let new = found.unwrap_or_else(|| saved.mark.clone());
        let old = std::mem::replace(&mut saved.mark, new);
        // Saving only spares the next search. It must not undo an edit made meanwhile, and it may fail.
        let statement = "UPDATE marks SET mark = ?, adrift = ?, hash = ? WHERE id = ? AND mark = ?";
        let values = params![Json(&saved.mark), saved.adrift, hash, saved.id.0, Json(old)];
        let _ = self.0.catalogue.write(|sql| sql.run(statement, values));
    }
}

fn find(mark: &Mark, publication: &Publication) -> Option<Mark> {
    let (start, kind) = match &mark.kind {
        MarkKind::Bookmark => (mark.start.find_in(publication)?, MarkKind::Bookmark),
        MarkKind::Highlight { end, text, color } => {
            let (start, end) = Locator::find_range(&mark.start, end, text, publication)?;
            (start, MarkKind::Highlight { end, text: text.clone(), color: *color })
        }
    };
    Some(Mark { start, kind, note: mark.note.clone() })
}
