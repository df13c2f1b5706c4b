//! calibre libraries, which are linked and never written to. What calibre says of a book beats what the book says.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use octavo_formats::Format;
use octavo_publication::{limits, one_line, plain_text};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::book::Holding;
use crate::catalogue::{Fault, Json, RawPath, Sql, untouched};
use crate::error::at;
use crate::import::Request;
use crate::original::Original;
use crate::{BookId, Error, Library, Result};

const DATABASE: &str = "metadata.db";

/// One book of a calibre library.
#[derive(Debug, Clone)]
pub(crate) struct CalibreBook {
    library: String,
    id: i64,
    folder: PathBuf,
    record: Record,
}

/// What calibre knows of a book.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The best of its files, from the library's folder.
    file: String,
    title: String,
    sort_title: String,
    authors: Vec<String>,
    sort_author: String,
    series: Option<String>,
    series_index: Option<f64>,
    tags: Vec<String>,
    published: Option<String>,
    description: Option<String>,
    /// When `cover.jpg` was last changed, if there is one.
    cover: Option<i64>,
}

/// What a calibre library holds.
pub(crate) struct Contents {
    pub entries: Vec<CalibreBook>,
    pub without_epub: usize,
}

pub(crate) fn is_library(folder: &Path) -> bool {
    folder.join(DATABASE).is_file()
}

pub(crate) fn read(folder: &Path) -> Result<Contents> {
    let path = folder.join(DATABASE);
    let contents = untouched(&path).map_err(Fault::from).and_then(|connection| contents(&Sql(&connection), folder));
    contents.map_err(|fault| match fault {
        Fault::Other(error) => error,
        fault => Error::Database { path, cause: format!("calibre's catalogue cannot be read: {}", fault.cause()) },
    })
}

fn contents(sql: &Sql, folder: &Path) -> Result<Contents, Fault> {
    let library: String = sql.first("SELECT uuid FROM library_id", [], |row| row.get(0))?.unwrap_or_default();
    let query = "
        SELECT b.id,
            (SELECT json_group_array(b.path || '/' || name || '.' || lower(format)) FROM data WHERE book = b.id),
            b.title, coalesce(b.sort, b.title),
            (SELECT json_group_array(json_array(a.name, coalesce(a.sort, a.name)) ORDER BY l.id)
                FROM books_authors_link l JOIN authors a ON a.id = l.author WHERE l.book = b.id),
            (SELECT s.name FROM books_series_link l JOIN series s ON s.id = l.series WHERE l.book = b.id),
            CAST(b.series_index AS REAL),
            (SELECT json_group_array(t.name ORDER BY t.name)
                FROM books_tags_link l JOIN tags t ON t.id = l.tag WHERE l.book = b.id),
            substr(b.pubdate, 1, 10),
            (SELECT text FROM comments WHERE book = b.id)
        FROM books b ORDER BY b.id";
    let entries = sql.all(query, [], |row| {
        let Json(files): Json<Vec<Option<String>>> = row.get(1)?;
        let Some(file) = best(files.into_iter().flatten()) else { return Ok(None) };
        let line = |column| row.get(column).map(|text: Option<String>| text.as_deref().map(one_line));
        let Json(authors): Json<Vec<[String; 2]>> = row.get(4)?;
        let Json(tags): Json<Vec<String>> = row.get(7)?;
        // calibre writes a comma in a name as a bar.
        let name = |name: &String| one_line(&name.replace('|', ","));
        let series = line(5)?;
        let record = Record {
            title: line(2)?.unwrap_or_default(),
            sort_title: line(3)?.unwrap_or_default(),
            authors: authors.iter().map(|[shown, _]| name(shown)).collect(),
            sort_author: authors.first().map(|[_, filed]| name(filed)).unwrap_or_default(),
            series_index: row.get::<_, Option<f64>>(6)?.filter(|index| series.is_some() && index.is_finite()),
            series,
            tags: tags.iter().map(|tag| one_line(tag)).collect(),
            // It dates a book of unknown date to the year 101.
            published: line(8)?.filter(|date| date.as_str() > "0102"),
            description: row.get::<_, Option<String>>(9)?.as_deref().map(plain_text),
            cover: cover_path(folder, &file).and_then(|path| Original::at(&path).ok()).map(|cover| cover.modified),
            file,
        };
        Ok(Some(CalibreBook { library: library.clone(), id: row.get(0)?, folder: folder.to_owned(), record }))
    })?;
    let total = entries.len();
    let entries: Vec<CalibreBook> =
        entries.into_iter().flatten().filter(|entry| stays_inside(&entry.record.file)).collect();
    Ok(Contents { without_epub: total - entries.len(), entries })
}

/// The file in the format that reads best, under that format's usual name if there is a choice.
fn best(files: impl Iterator<Item = String>) -> Option<String> {
    let ranked = files.filter_map(|file| {
        let format = Format::of_name(Path::new(&file)).filter(|format| !format.is_loose_text())?;
        let is_unusual = !file.ends_with(&format!(".{}", format.name()));
        Some((Format::all().position(|other| other == format), is_unusual, file))
    });
    ranked.min().map(|(_, _, file)| file)
}

fn stays_inside(file: &str) -> bool {
    Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
}

fn cover_path(folder: &Path, file: &str) -> Option<PathBuf> {
    stays_inside(file).then(|| folder.join(file).with_file_name("cover.jpg"))
}

impl CalibreBook {
    pub(crate) fn path(&self) -> PathBuf {
        self.folder.join(&self.record.file)
    }

    /// Our book for this entry, and whether calibre's record is as it was last time.
    pub(crate) fn known(&self, sql: &Sql) -> Result<Option<(BookId, bool)>, Fault> {
        let query = "SELECT book, record = ? AND folder = ? FROM calibre_books WHERE library = ? AND calibre_id = ?";
        sql.first(query, params![Json(&self.record), RawPath(&self.folder), self.library, self.id], |row| {
            row.try_into()
        })
    }

    pub(crate) fn store(&self, sql: &Sql, book: BookId) -> Result<(), Fault> {
        let values = params![self.library, self.id, book, RawPath(&self.folder), Json(&self.record)];
        sql.run("INSERT OR REPLACE INTO calibre_books VALUES (?, ?, ?, ?, ?)", values).map(drop)
    }
}

/// Lays calibre's record of a book, if there is one, over the book's own description.
pub(crate) fn overrule(sql: &Sql, book: BookId) -> Result<(), Fault> {
    let Some((_, record)) = stored(sql, book)? else { return Ok(()) };
    let statement = "
        UPDATE books SET title = ?, sort_title = ?, authors = ?, sort_author = ?, series = ?, series_index = ?,
            subjects = ?, published = ?, description = coalesce(?, description), has_cover = has_cover OR ?
        WHERE id = ?";
    let values = params![
        record.title,
        record.sort_title,
        Json(&record.authors),
        record.sort_author,
        record.series,
        record.series_index,
        Json(&record.tags),
        record.published,
        record.description,
        record.cover.is_some(),
        book
    ];
    sql.run(statement, values).map(drop)
}

fn stored(sql: &Sql, book: BookId) -> Result<Option<(PathBuf, Record)>, Fault> {
    sql.first("SELECT folder, record FROM calibre_books WHERE book = ? ORDER BY calibre_id", [book], |row| {
        let (RawPath(folder), Json(record)) = row.try_into()?;
        Ok((folder, record))
    })
}

impl Library {
    pub(crate) fn calibre_cover(&self, book: BookId) -> Result<Option<Vec<u8>>> {
        let Some((folder, record)) = self.0.catalogue.read(|sql| stored(sql, book))? else { return Ok(None) };
        let Some(path) = cover_path(&folder, &record.file).filter(|path| path.is_file()) else { return Ok(None) };
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| file.take(limits::RESOURCE_BYTES).read_to_end(&mut bytes))
            .map_err(at(&path))?;
        Ok(Some(bytes))
    }

    /// Asks calibre where these books are now, since it renames a book's folder along with its title.
    pub(crate) fn follow_calibre(&self, books: &[Holding]) -> Result<()> {
        let wanted: HashSet<BookId> = books.iter().map(|book| book.id).collect();
        let mut folders = BTreeSet::new();
        for book in &wanted {
            folders.extend(self.0.catalogue.read(|sql| stored(sql, *book))?.map(|(folder, _)| folder));
        }
        for entry in folders.iter().filter_map(|folder| read(folder).ok()).flat_map(|contents| contents.entries) {
            if self.0.catalogue.read(|sql| entry.known(sql))?.is_some_and(|(book, _)| wanted.contains(&book)) {
                // A book that cannot be followed is marked as missing by the caller.
                let _ = self.admit(Request::calibre(entry));
            }
        }
        Ok(())
    }
}
