//! Why a PDF, or a page of it, could not be read.

use octavo_worker::Failure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PdfError {
    /// None was given, or the wrong one.
    #[error("it needs a password")]
    Password,
    #[error("it is locked with DRM")]
    Drm,
    #[error("{0}")]
    Damaged(String),
    #[error("the file has changed since it was opened")]
    Changed,
    /// The disk or the worker has failed, and the same call may work later.
    #[error("{0}")]
    Unavailable(String),
}

impl PdfError {
    /// Whether the fault lies with the moment, and not with the PDF.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Changed | Self::Unavailable(_))
    }

    pub(crate) fn damaged(cause: &str) -> Self {
        Self::Damaged(cause.into())
    }
}

impl From<Failure> for PdfError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Unavailable(_) => Self::Unavailable(failure.to_string()),
            _ => Self::Damaged(failure.to_string()),
        }
    }
}

impl From<std::io::Error> for PdfError {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}
