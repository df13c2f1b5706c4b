//! Tells what a file is, and hands it to its format's reader.

use std::fs::File;
use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use octavo_publication::{
    Assembly, Cause, Href, OpenError, Publication, ReadError, decode_text, is_placeholder_title, limits,
};

use crate::comic::{self, Packing};
use crate::sniff::{self, Signature};
use crate::{Format, Opened, fb2, html, kindle, markdown, pdf, text, title_from_name};

/// Text with less than this, under the name of an EPUB or the like, is what a server said in place of the book.
const SHORTEST_MISNAMED_TEXT: u64 = 8 << 10;

/// Opens a file or an unpacked EPUB. A book with no title takes a tidy one from the file's name.
///
/// Only a PDF uses the password. Without the right one it gives [`Cause::PasswordNeeded`] or [`Cause::WrongPassword`].
pub fn open(path: &Path, password: Option<&str>) -> Result<Opened, OpenError> {
    let outcome = catch_unwind(AssertUnwindSafe(|| open_by_content(path, password)));
    let outcome = outcome.unwrap_or_else(|_| Err(Cause::Damaged("it could not be parsed".to_owned())));
    let mut book = outcome.map_err(|cause| OpenError { path: path.to_owned(), cause })?;
    if book.format != Format::Epub && is_placeholder_title(&book.publication.metadata().title) {
        book.publication.disown_title();
    }
    book.publication.name_if_untitled(&title_from_name(path));
    Ok(book)
}

fn open_by_content(path: &Path, password: Option<&str>) -> Result<Opened, Cause> {
    let start = if path.is_file() { read(path, sniff::START_BYTES)? } else { Vec::new() };
    let claimed = Format::of_name(path);
    let is_named_comic = matches!(claimed, Some(Format::Cbz | Format::Cbr | Format::Cb7));
    let packed = |packing, format| Ok(Opened::new(comic::open_packed(path, packing, is_named_comic)?, format));
    match sniff::signature(&start) {
        Some(Signature::Pdf) => return pdf::open(path, password),
        Some(Signature::Kindle) => return kindle::open(path),
        Some(Signature::Rar) => return packed(Packing::Rar, Format::Cbr),
        Some(Signature::SevenZip) => return packed(Packing::SevenZip, Format::Cb7),
        Some(Signature::Locked) => return Err(Cause::Drm),
        Some(Signature::Foreign(kind)) => return Err(Cause::Unsupported(kind.to_owned())),
        None => {}
    }
    // An EPUB can have anything before its zip, so only trying tells.
    let cause = match Publication::open(path) {
        Ok(book) => return Ok(Opened::new(book, Format::Epub)),
        Err(error) => error.cause,
    };
    match cause {
        _ if !path.is_file() => Err(cause),
        Cause::NoPackage | Cause::NoChapters | Cause::Unreadable(ReadError::Missing { .. }) => {
            open_zip(path, cause, is_named_comic)
        }
        Cause::Pdf if sniff::has_pdf_header(&start) => pdf::open(path, password),
        Cause::NotAnArchive if start.starts_with(b"PK") && claimed != Some(Format::Epub) => {
            Err(Cause::Damaged("the zip archive is cut short or broken".to_owned()))
        }
        Cause::NotAnArchive | Cause::WebPage | Cause::Pdf | Cause::Kindle => open_text(path, start, claimed),
        _ => Err(cause),
    }
}

/// A zip that did not open as an EPUB, for some cause.
fn open_zip(path: &Path, cause: Cause, is_named_comic: bool) -> Result<Opened, Cause> {
    let book = Assembly::of_zip(path)?;
    let ending_in = |ending: &str| -> Vec<Href> {
        let has_it =
            |href: &&Href| href.as_str().to_ascii_lowercase().ends_with(ending) && !comic::is_junk(href.as_str());
        book.files().map(|(href, _)| href).filter(has_it).cloned().collect()
    };
    match ending_in(".fb2").as_slice() {
        [] => {}
        [only] => {
            let bytes = book.read(only, limits::RESOURCE_BYTES).map_err(|error| match error {
                ReadError::Encrypted { .. } => Cause::Password,
                error => error.into(),
            })?;
            return Ok(Opened::new(fb2::convert(book, &decode_text(bytes))?.finish()?, Format::ZippedFb2));
        }
        _ => return Err(Cause::Unsupported("an archive of several books".to_owned())),
    }
    // What is left of an EPUB is no comic, however many pictures it has.
    let is_epub = ["container.xml", "mimetype", ".xhtml"].iter().any(|ending| !ending_in(ending).is_empty());
    if is_epub && !is_named_comic {
        return Err(cause);
    }
    match comic::assemble(book, is_named_comic) {
        Err(Cause::Unsupported(_)) if Format::of_name(path) == Some(Format::Epub) => Err(cause),
        outcome => Ok(Opened::new(outcome?, Format::Cbz)),
    }
}

fn open_text(path: &Path, start: Vec<u8>, claimed: Option<Format>) -> Result<Opened, Cause> {
    let unknown = if claimed == Some(Format::Epub) { Cause::NotAnArchive } else { Cause::UnknownFormat };
    let book = Assembly::new(path)?;
    let size = path.metadata()?.len();
    let is_misnamed = claimed.is_some_and(|format| !format.is_loose_text());
    let format = match sniff::kind_of_text(start, claimed) {
        Some(Format::Html) if is_misnamed => return Err(Cause::WebPage),
        Some(Format::Text | Format::Markdown) if is_misnamed && size < SHORTEST_MISNAMED_TEXT => return Err(unknown),
        Some(format) => format,
        None => return Err(unknown),
    };
    let limit = if format == Format::Fb2 { limits::RESOURCE_BYTES } else { limits::TEXT_BYTES };
    if size > limit {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        return Err(ReadError::TooLarge { name, limit }.into());
    }
    let text = decode_text(read(path, limit)?);
    let (book, format) = match format {
        _ if text.trim().is_empty() => return Err(Cause::Empty),
        Format::Fb2 => (fb2::convert(book, &text)?, format),
        Format::Html => (html::convert(book, text), format),
        Format::Text if !markdown::is_likely(&text) => (text::convert(book, &text), format),
        _ => (markdown::convert(book, &text), Format::Markdown),
    };
    Ok(Opened::new(book.finish()?, format))
}

fn read(path: &Path, most: u64) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
