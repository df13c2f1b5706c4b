//! Why a picture cannot be shown.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The most pixels that a picture may have, which at four bytes each is 256 MB.
pub(super) const MAX_PIXELS: u64 = 64_000_000;

/// Why a picture cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it is not a JPEG, PNG, GIF, WebP, AVIF, JPEG XL or SVG picture")]
    UnknownFormat,
    #[error("the picture has more than {MAX_PIXELS} pixels")]
    TooLarge,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
}

/// Whether a failure lies with the picture, and so is worth remembering.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// The picture is not to blame, and a later try may work.
    #[error("{0}")]
    Unavailable(String),
}

/// The decoders are not ours, and the bytes may be anything.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, PictureError>) -> Result<T, PictureError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(damaged("its decoder gave up")))
}

pub(super) fn damaged(cause: impl ToString) -> PictureError {
    PictureError::Damaged(cause.to_string())
}
