//! What opening a book gives.

use std::sync::Arc;

use octavo_pdf::Pdf;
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
    /// What draws its pages, if it is a PDF.
    pub pdf: Option<Arc<Pdf>>,
}

impl Opened {
    pub(crate) fn new(publication: Publication, format: Format) -> Self {
        Self { publication, format, pdf: None }
    }
}
