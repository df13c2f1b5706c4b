//! A PDF as a publication. Each page is an item that holds its words, so search and marks need know nothing of PDF.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use octavo_pdf::{Catalogue, Pdf, PdfError};
use octavo_publication::{
    Assembly, Author, Cause, ContentsEntry, Direction, ItemIndex, Layout, PageMark, Target, Unread, Warning,
};

use crate::{Format, Opened};

/// See [`Format::conversion`](crate::Format::conversion). It covers how `octavo_pdf` orders and spaces a page's text.
pub(crate) const CONVERSION: u32 = 1;

/// What a page is taken to hold, since finding out would mean reading them all.
const PAGE_BYTES: u64 = 2_000;
/// In pixels.
const COVER_SIDE: f32 = 1_400.0;

/// A PDF's last line is looked for in so many bytes, since servers and mailers add to files.
const END_BYTES: u64 = 16 << 10;

pub(crate) fn open(path: &Path, password: Option<&str>) -> Result<Opened, Cause> {
    let mut book = Assembly::new(path)?;
    let pdf = Arc::new(Pdf::open(path, password).map_err(|error| match error {
        PdfError::Password if password.is_some() => Cause::WrongPassword,
        PdfError::Password => Cause::PasswordNeeded,
        PdfError::Drm => Cause::Drm,
        PdfError::Changed => Cause::Changing,
        PdfError::Unavailable(cause) => std::io::Error::other(cause).into(),
        other => Cause::Damaged(other.to_string()),
    })?);
    describe(pdf.catalogue(), &mut book);
    if !has_its_end(path) {
        book.warn(Warning::CutShort);
    }
    for page in 0..pdf.catalogue().sizes.len() {
        let pdf = pdf.clone();
        let markup = move || Ok(pdf.contents(page).map_err(unread)?.text.markup().into_bytes());
        let file = book.add_lazy_file(&format!("page {}.xhtml", page + 1), PAGE_BYTES, markup);
        book.add_item(file);
    }
    let source = pdf.clone();
    book.cover = Some(book.add_lazy_file("cover.png", 0, move || source.first_page_as_png(COVER_SIDE).map_err(unread)));
    Ok(Opened { pdf: Some(pdf), ..Opened::new(book.finish()?, Format::Pdf) })
}

fn describe(catalogue: &Catalogue, book: &mut Assembly) {
    let metadata = &mut book.metadata;
    metadata.layout = Layout::Fixed;
    metadata.title = catalogue.title.clone().unwrap_or_default();
    metadata.authors = catalogue.authors.iter().map(|name| Author::new(name)).collect();
    metadata.description.clone_from(&catalogue.subject);
    metadata.subjects.clone_from(&catalogue.keywords);
    metadata.language.clone_from(&catalogue.language);
    metadata.direction = if catalogue.is_right_to_left { Direction::Rtl } else { Direction::Ltr };
    let target = |page| Target { item: ItemIndex(page), fragment: None };
    let outline = catalogue.outline.iter();
    book.contents = outline
        .map(|entry| ContentsEntry { label: entry.label.clone(), depth: entry.depth, target: target(entry.page) })
        .collect();
    let labels = catalogue.labels.iter().enumerate();
    book.page_list = labels.map(|(page, label)| PageMark { label: label.clone(), target: target(page) }).collect();
}

/// A decoder makes what it can of half a PDF, and does not say so.
fn has_its_end(path: &Path) -> bool {
    let mut end = Vec::new();
    let read = File::open(path).and_then(|mut file| {
        let length = file.metadata()?.len();
        file.seek(SeekFrom::Start(length.saturating_sub(END_BYTES)))?;
        file.take(END_BYTES).read_to_end(&mut end)
    });
    read.is_ok() && memchr::memmem::find(&end, b"%%EOF").is_some()
}

fn unread(error: PdfError) -> Unread {
    if error.is_transient() { Unread::Unavailable(error.to_string()) } else { Unread::Damaged(error.to_string()) }
}
