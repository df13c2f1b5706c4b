//! What opening a book gives.

use octavo_publication::Publication;

use crate::Format;

/// An open book of any format.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// Its metadata, contents and text.
    pub publication: Publication,
    /// What its file turned out to be.
    pub format: Format,
}

impl Opened {
    pub(crate) fn new(publication: Publication, format: Format) -> Self {
        Self { publication, format }
    }
}
