//! What opening a book gives.

use std::sync::Arc;

use octavo_pdf::Pdf;
use octavo_publication::{Publication, Warning};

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
    /// Whether the end of its file is missing, as that of a download in progress is.
    pub is_cut_short: bool,
}

impl Opened {
    pub(crate) fn new(publication: Publication, format: Format) -> Self {
        let lacks_end = |warning: &Warning| matches!(warning, Warning::DirectoryLost | Warning::CutShort);
        Self { is_cut_short: publication.warnings().iter().any(lacks_end), publication, format, pdf: None }
    }
}
