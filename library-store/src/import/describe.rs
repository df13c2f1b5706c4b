//! What the catalogue records of a book's own bytes.

use std::path::Path;

use octavo_formats::{Format, title_from_name};
use octavo_publication::{Cause, Direction, Item, Layout, Metadata, OpenError, Publication};
use rusqlite::params;

use crate::catalogue::{Fault, Json, Sql};
use crate::library::confirm_reads;
use crate::{BookId, Result, calibre};

/// Characters on a typical printed page, which is what a page of pictures counts as.
pub(crate) const PAGE_CHARS: u64 = 1_800;

/// A chapter larger than this is too slow to parse just for an estimate.
const SAMPLE_BYTES: u64 = 2 << 20;

/// The pages that a locked book is taken to have, so that it has some thickness.
const LOCKED_PAGES: u64 = 150;

pub(crate) struct Description {
    pub format: Format,
    /// Whether its end is missing, as that of a download in progress is.
    pub is_incomplete: bool,
    metadata: Metadata,
    has_cover: bool,
    length: u64,
    warnings: Vec<String>,
}

impl Description {
    /// Reads a file. If it has no title it takes `title`, or else its name. One that needs a password has no more.
    pub(crate) fn read(path: &Path, title: Option<&str>) -> Result<Self> {
        let title = title.filter(|title| !title.is_empty());
        let mut book = match octavo_formats::open(path, None) {
            Err(OpenError { cause: Cause::PasswordNeeded, .. }) => {
                return Ok(Self::locked(title.map_or_else(|| title_from_name(path), str::to_owned)));
            }
            outcome => outcome?,
        };
        book.publication.name_if_untitled(title.unwrap_or_default());
        let description = Self { is_incomplete: book.is_cut_short, ..Self::of(&book.publication, book.format) };
        confirm_reads(&book.publication, path)?;
        Ok(description)
    }

    pub(crate) fn of(book: &Publication, format: Format) -> Self {
        let has_cover = book.cover().is_some();
        let length = length(book);
        let metadata = book.metadata().clone();
        Self { format, is_incomplete: false, metadata, has_cover, length, warnings: warnings(book) }
    }

    fn locked(title: String) -> Self {
        let mut metadata = Metadata::default();
        metadata.title = title;
        let length = LOCKED_PAGES * PAGE_CHARS;
        Self { format: Format::Pdf, is_incomplete: false, metadata, has_cover: false, length, warnings: Vec::new() }
    }

    /// Writes it to a book's row, under whatever calibre says of that book.
    pub(crate) fn store(&self, sql: &Sql, id: BookId) -> Result<(), Fault> {
        let book = &self.metadata;
        let statement = "
            UPDATE books SET title = ?, sort_title = ?, authors = ?, sort_author = ?, language = ?, rtl = ?, series = ?,
                series_index = ?, subjects = ?, published = ?, has_cover = ?, length = ?, warnings = ?, identifier = ?,
                publisher = ?, description = ?, examined = 0
            WHERE id = ?";
        let values = params![
            book.title,
            book.sort_title.as_ref().unwrap_or(&book.title),
            Json(book.authors.iter().map(|author| &author.name).collect::<Vec<_>>()),
            book.authors.first().map_or("", |author| &author.sort_name),
            book.language,
            book.direction == Direction::Rtl,
            book.series.as_ref().map(|series| &series.name),
            book.series.as_ref().and_then(|series| series.index),
            Json(&book.subjects),
            book.published,
            self.has_cover,
            self.length as i64,
            Json(&self.warnings),
            book.identifier,
            book.publisher,
            book.description,
            id,
        ];
        sql.run(statement, values)?;
        calibre::overrule(sql, id)
    }

    /// Whether new bytes at a book's old path are that book still, and not another saved over it.
    ///
    /// An edit can change the title, or the identifier and the authors, but seldom both. Tools give many books one
    /// identifier, so that alone proves nothing.
    pub(crate) fn resembles(&self, sql: &Sql, id: BookId) -> Result<bool, Fault> {
        let query = "SELECT title = ?1
                         OR (identifier IS ?2 AND ?3 > '' AND sort_author = ?3 AND abs(length - ?4) * 20 <= ?4)
                     FROM books WHERE id = ?5";
        let Metadata { title, identifier, authors, .. } = &self.metadata;
        let author = authors.first().map_or("", |author| &author.sort_name);
        let values = params![title, identifier, author, self.length as i64, id];
        Ok(sql.first(query, values, |row| row.get(0))?.unwrap_or(false))
    }

    /// The latest book on the shelf with the same title and identifier.
    pub(crate) fn namesake(&self, sql: &Sql) -> Result<Option<BookId>, Fault> {
        let query = "SELECT id FROM books WHERE title = ? AND identifier = ? AND removed IS NULL AND NOT builtin ORDER BY id DESC";
        sql.first(query, params![self.metadata.title, self.metadata.identifier], |row| row.get(0))
    }
}

pub(crate) fn warnings(book: &Publication) -> Vec<String> {
    book.warnings().iter().map(ToString::to_string).collect()
}

/// The chapters' bytes, scaled by the share of text in the chapters at the quarter points.
fn length(book: &Publication) -> u64 {
    let is_page = |item: &Item| item.media_type.is_picture() || item.layout == Layout::Fixed;
    let (pages, chapters): (Vec<_>, Vec<_>) =
        book.item_indices().zip(book.reading_order()).partition(|(_, item)| is_page(item));
    let bytes: u64 = chapters.iter().map(|(_, item)| item.size).sum();
    let mut passed = 0;
    let mut sampled_bytes = 0;
    let mut sampled_chars = 0;
    for (index, item) in chapters {
        let span = passed..passed + item.size;
        passed = span.end;
        if item.size <= SAMPLE_BYTES && (1..4).any(|quarter| span.contains(&(bytes * quarter / 4))) {
            let document = book.document(index);
            let pictures = document.nodes().filter(|node| node.name() == "img").count() as u64;
            sampled_chars += u64::from(document.end().0) + pictures * PAGE_CHARS / 4;
            sampled_bytes += item.size;
        }
    }
    let share = if sampled_bytes == 0 { 0.9 } else { sampled_chars as f64 / sampled_bytes as f64 };
    (bytes as f64 * share) as u64 + pages.len() as u64 * PAGE_CHARS
}
