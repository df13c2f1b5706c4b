//! The formats, and the names that their files go by.

use std::path::Path;

use crate::pdf;

/// The kind of file that a book came in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// An EPUB, zipped or unpacked.
    Epub,
    /// A Kindle book in KF8, alone or beside an older copy of itself.
    Azw3,
    /// An older Kindle, Mobipocket or PalmDOC book.
    Mobi,
    /// A FictionBook.
    Fb2,
    /// A FictionBook in a zip.
    ZippedFb2,
    /// A comic in a zip.
    Cbz,
    /// A comic in a RAR archive.
    Cbr,
    /// A comic in a 7z archive.
    Cb7,
    /// A PDF.
    Pdf,
    /// One web page.
    Html,
    /// Markdown.
    Markdown,
    /// Text with no markup.
    Text,
}

impl Format {
    /// Every format, the best to read first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        use Format::*;
        [Epub, Azw3, Mobi, Fb2, ZippedFb2, Cbz, Cbr, Cb7, Pdf, Html, Markdown, Text].into_iter()
    }

    /// The endings that its files' names have, in lower case and without the first dot. The usual one is first.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Epub => &["epub", "kepub"],
            Self::Azw3 => &["azw3", "kf8"],
            Self::Mobi => &["mobi", "azw", "prc"],
            Self::Fb2 => &["fb2"],
            Self::ZippedFb2 => &["fb2.zip", "fbz"],
            Self::Cbz => &["cbz"],
            Self::Cbr => &["cbr"],
            Self::Cb7 => &["cb7"],
            Self::Pdf => &["pdf"],
            Self::Html => &["html", "htm", "xhtml"],
            Self::Markdown => &["md", "markdown"],
            Self::Text => &["txt", "text"],
        }
    }

    /// Its usual ending, by which it is also stored and printed.
    pub fn name(self) -> &'static str {
        self.endings()[0]
    }

    /// The format with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|format| format.name() == name)
    }

    /// The format that a file's name claims.
    pub fn of_name(path: &Path) -> Option<Self> {
        Self::with_ending(path).map(|(format, _)| format)
    }

    pub(crate) fn with_ending(path: &Path) -> Option<(Self, &'static str)> {
        let name = path.file_name()?.as_encoded_bytes().to_ascii_lowercase();
        let has = |ending: &&&str| name.strip_suffix(ending.as_bytes()).is_some_and(|stem| stem.ends_with(b"."));
        Self::all().find_map(|format| Some((format, *format.endings().iter().find(has)?)))
    }

    /// Whether most files of this format are not books, so that a folder's are left alone.
    pub fn is_loose_text(self) -> bool {
        matches!(self, Self::Html | Self::Markdown | Self::Text)
    }

    /// Whether its pages are always drawn as they are, and never set from text.
    pub fn has_fixed_pages(self) -> bool {
        matches!(self, Self::Cbz | Self::Cbr | Self::Cb7 | Self::Pdf)
    }

    /// The version of its conversion, which rises whenever the same file would give other items or offsets.
    ///
    /// An EPUB is not converted.
    pub fn conversion(self) -> Option<u32> {
        match self {
            Self::Epub => None,
            Self::Pdf => Some(pdf::CONVERSION),
            _ => Some(1),
        }
    }
}
