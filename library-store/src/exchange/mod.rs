//! Marks on their way out to other programs, and in from them.

mod cfi;
mod incoming;
mod markdown;
mod placing;
mod web;

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use octavo_publication::Publication;
use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::{Json, Time};
use crate::{BookId, Library, Mark, MarkKind, Result};

/// How marks are written out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportFormat {
    /// For people, under the headings of the book's chapters.
    Markdown,
    /// A W3C Web Annotation collection, which can be imported again.
    WebAnnotation,
}

impl ExportFormat {
    /// The usual ending of such a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::WebAnnotation => "json",
        }
    }
}

/// How an import of marks ended. Its `Display` is a one-line summary.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MarksImported {
    /// The marks that are new.
    pub added: usize,
    /// Those that the book had already, in the same place and with the same note.
    pub already_there: usize,
    /// A line for each that has no place in the book, with its words and its note.
    pub unplaced: Vec<String>,
}

impl fmt::Display for MarksImported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} added", self.added)?;
        let others = [(self.already_there, "already there"), (self.unplaced.len(), "not placed")];
        for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
            write!(f, ", {count} {what}")?;
        }
        Ok(())
    }
}

impl Library {
    /// A book's highlights, notes and bookmarks in reading order, even if its file is missing.
    pub fn export_marks(&self, id: BookId, format: ExportFormat) -> Result<String> {
        let publication = self.peek(id).ok().map(|(publication, _)| publication);
        let book = self.book(id)?;
        let marks = self.marks(id)?;
        match format {
            ExportFormat::Markdown => Ok(markdown::write(&book, &marks, publication.as_ref())),
            ExportFormat::WebAnnotation => self.0.catalogue.read(|sql| {
                let query = "SELECT strftime('%Y-%m-%dT%H:%M:%fZ', ? / 1000.0, 'unixepoch')";
                let dates = marks.iter().map(|saved| sql.first(query, [Time(saved.created)], |row| row.get(0)));
                let dates: Vec<Option<String>> =
                    dates.map(|date| date.map(Option::flatten)).collect::<Result<_, _>>()?;
                Ok(web::write(&book, Holding::of(sql, id)?.hash, marks.iter().zip(dates), publication.as_ref()))
            }),
        }
    }

    /// Adds the marks in a file of Web Annotations, or of calibre's or Foliate's, placing them by their words.
    pub fn import_marks(&self, id: BookId, file: &Path) -> Result<MarksImported> {
        let (path, hash) = self.locate(id)?;
        let (placed, unplaced) = placing::place_all(incoming::read(file)?, &Publication::open(&path)?);
        let present = self.marks(id)?.into_iter().filter(|saved| !saved.adrift);
        let mut known: HashSet<_> = present.flat_map(|saved| likenesses(&saved.mark)).collect();
        let mut outcome = MarksImported { unplaced, ..MarksImported::default() };
        self.0.catalogue.write(|sql| {
            for (mark, created) in placed {
                let [bare, whole] = likenesses(&mark);
                if !known.insert(whole) {
                    outcome.already_there += 1;
                    continue;
                }
                known.insert(bare);
                let statement = "INSERT INTO marks (book, hash, mark, created)
                                 VALUES (?, ?, ?, coalesce(CAST(round(unixepoch(?, 'subsec') * 1000) AS INTEGER), ?))";
                outcome.added += sql.run(statement, params![id, hash, Json(mark), created, Time::now()])?;
            }
            Ok(outcome)
        })
    }
}

/// The marks that would add nothing to this one: those in its place with no note, and with its note.
fn likenesses(mark: &Mark) -> [impl std::hash::Hash + Eq + use<>; 2] {
    let end = match &mark.kind {
        MarkKind::Bookmark => None,
        MarkKind::Highlight { end, .. } => Some((end.item, end.offset)),
    };
    [String::new(), plain(&mark.note)].map(|note| (mark.start.item, mark.start.offset, end, note))
}

/// Text with line feeds between its lines, and nothing that would steer a terminal.
fn plain(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c| steers(c) && !matches!(c, '\n' | '\t'), "")
}

/// The words that a bookmark is on, without the last, which its quote may have cut short.
fn opening_words(mark: &Mark) -> String {
    let quote = mark.start.quote.after.replace('\u{fffc}', " ");
    let whole = quote.trim_start().rsplit_once(' ').filter(|_| quote.ends_with(char::is_alphanumeric));
    plain(whole.map_or(quote.as_str(), |(whole, _)| whole).trim())
}
