//! What can go wrong with a book, in words for its reader.

use std::io;
use std::path::PathBuf;

use crate::limits;

/// A file that could not be opened as a book.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display().to_string().replace(char::is_control, "\u{fffd}"))]
pub struct OpenError {
    /// The file or folder.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Cause,
}

/// Why a file could not be opened as a book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the description")]
pub enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the file is empty; it may not have finished downloading")]
    Empty,
    #[error("this is a PDF, not an EPUB")]
    Pdf,
    #[error("this is a saved web page (HTML), not the book; the download may have asked for a sign-in")]
    WebPage,
    #[error("this is a Kindle (MOBI or AZW) book, not an EPUB")]
    Kindle,
    #[error("this is not an EPUB: it is neither a zip archive nor a folder")]
    NotAnArchive,
    #[error("this is not an EPUB, or its package file (.opf) is lost")]
    NoPackage,
    #[error("the book is locked with DRM, so only its seller's app can open it")]
    Drm,
    #[error("the archive is locked with a password")]
    Password,
    #[error("the book has no chapter that can be read")]
    NoChapters,
    #[error("the book is over the limit of {} files", limits::ENTRIES)]
    TooManyEntries,
    #[error("the book's text is over the size limit of {} MiB", limits::BOOK_TEXT_BYTES >> 20)]
    TooMuchText,
    #[error("{0}")]
    Unreadable(#[from] ReadError),
    #[error("the book is damaged: {0}")]
    Damaged(String),
    #[error("the file changed while it was being read; try again once it is complete")]
    Changing,
    #[error("the book needs a password")]
    PasswordNeeded,
    #[error("that is not the book's password")]
    WrongPassword,
    #[error("this is not a book in a format that Octavo reads")]
    UnknownFormat,
    #[error("this is {0}, which Octavo cannot read")]
    Unsupported(String),
}

impl Cause {
    /// Whether the fault lies with the moment and not with the book, so that the same file may open later.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Io(_) | Self::Changing | Self::Unreadable(ReadError::Changed { .. } | ReadError::Unavailable { .. })
        )
    }
}

/// A part of a book that could not be read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the description")]
pub enum ReadError {
    #[error("{name:?} is missing from the book")]
    Missing { name: String },
    #[error("{name:?} is over the size limit of {} MiB", limit >> 20)]
    TooLarge { name: String, limit: u64 },
    #[error("{name:?} is encrypted")]
    Encrypted { name: String },
    #[error("{name:?} is packed with a compression method that Octavo cannot unpack")]
    Compression { name: String },
    #[error("{name:?} cannot be read: {cause}")]
    Damaged { name: String, cause: String },
    #[error("{name:?} cannot be read, because the book's file has changed since it was opened")]
    Changed { name: String },
    #[error("{name:?} cannot be read just now: {cause}")]
    Unavailable { name: String, cause: String },
}

/// Something that was mended or left out of a book that still opens.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the description")]
pub enum Warning {
    #[error("the archive's directory is damaged, so its files were found by searching")]
    DirectoryLost,
    #[error("the package gives no usable reading order, so the chapters are in the order of its file list")]
    NoReadingOrder,
    #[error("the package file is lost, so the chapters are in the order of their names")]
    PackageLost,
    #[error("the reading order names {0:?}, which the package does not list")]
    UnlistedItem(String),
    #[error("{0:?} is of a kind that cannot be shown, and has no fallback")]
    UnsupportedItem(String),
    #[error("{0}")]
    LeftOut(ReadError),
    #[error("{0:?} is damaged, and part of it may be wrong or missing")]
    PartlyRead(String),
    #[error("{0:?} nests its markup past the limit of {depth} levels, and was flattened", depth = limits::MARKUP_DEPTH)]
    TooDeep(String),
    #[error("{0:?} is over the limit of {nodes} markup nodes, and its end was left out", nodes = limits::MARKUP_NODES)]
    TooManyNodes(String),
    #[error("the contents entry {0:?} leads nowhere")]
    DeadContentsEntry(String),
    #[error("the file is cut short, so the end of the book may be missing")]
    CutShort,
    /// A fault that only some other format can have, as one line.
    #[error("{}", crate::one_line(.0))]
    Other(String),
}
