//! Tells what a file is, and hands it to its format's reader.

use std::fs::File;
use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use octavo_publication::{Cause, OpenError, Publication};

use crate::{Format, Opened, pdf, title_from_name};

/// Opens a file or an unpacked EPUB. A book with no title takes a tidy one from the file's name.
///
/// Only a PDF uses the password. Without the right one it gives [`Cause::PasswordNeeded`] or [`Cause::WrongPassword`].
pub fn open(path: &Path, password: Option<&str>) -> Result<Opened, OpenError> {
    let outcome = catch_unwind(AssertUnwindSafe(|| open_by_content(path, password)));
    let outcome = outcome.unwrap_or_else(|_| Err(Cause::Damaged("it could not be parsed".to_owned())));
    let mut book = outcome.map_err(|cause| OpenError { path: path.to_owned(), cause })?;
    book.publication.name_if_untitled(&title_from_name(path));
    Ok(book)
}

fn open_by_content(path: &Path, password: Option<&str>) -> Result<Opened, Cause> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(1024).read_to_end(&mut start)?;
    }
    if start.starts_with(b"%PDF-") {
        return pdf::open(path, password);
    }
    match Publication::open(path).map_err(|error| error.cause) {
        Ok(book) => Ok(Opened::new(book, Format::Epub)),
        Err(Cause::Pdf) => pdf::open(path, password),
        Err(cause) => Err(cause),
    }
}
