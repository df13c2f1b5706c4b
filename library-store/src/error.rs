//! What can go wrong with a library, in words for its owner.

use std::io;
use std::path::{Path, PathBuf};

use octavo_publication::OpenError;

use crate::BookId;

/// The result of a call on a library.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, whose message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the description")]
pub enum Error {
    #[error(transparent)]
    Book(#[from] OpenError),
    #[error("{}: {cause}", shown(path))]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: {cause}", shown(path))]
    Database { path: PathBuf, cause: String },
    #[error(
        "{}: this library was made by a newer Octavo (format {found}; this one reads up to {known}). \
         Nothing was changed. Update Octavo, or use another library folder",
        shown(path)
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error(
        "{}: the catalogue is corrupt ({cause}). Nothing was changed. Move it away, with any \"-wal\" file beside \
         it. Then put a copy from the \"backups\" folder in its place, or let Octavo list the copied books afresh",
        shown(path)
    )]
    Corrupt { path: PathBuf, cause: String },
    #[error("{}: the library is read-only or its disk is full, so nothing can be saved", shown(path))]
    ReadOnly { path: PathBuf },
    #[error("{}: the search index was damaged, and will be made again; search again later", shown(path))]
    IndexDamaged { path: PathBuf },
    #[error("the library has no book with the id {0}")]
    NoSuchBook(BookId),
    #[error("{0} cannot be blank")]
    Blank(&'static str),
    #[error(
        "{}: the book's file is missing; import it from where it is now to get back its place and notes",
        shown(path)
    )]
    Missing { path: PathBuf },
    #[error("{}: the file changed while it was being read; try again once it is complete", shown(path))]
    Changing { path: PathBuf },
    #[error("{}: the archive is incomplete and may still be downloading; import it by hand to salvage it", shown(path))]
    Incomplete { path: PathBuf },
}

/// A path that is safe to print: a file's name can hold a terminal's escape codes.
pub(crate) fn shown(path: &Path) -> String {
    path.display().to_string().replace(char::is_control, "\u{fffd}")
}

/// For `map_err`: blames an I/O error on a file.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::File { path: path.to_owned(), cause }
}

/// The cause of a failure that lies in what a file holds.
pub(crate) fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
