//! Remembers which pictures cannot be drawn, for all typesetters, since each try can take seconds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex};

use image::RgbaImage;

use super::View;
use super::error::{DecodeError, PictureError, damaged};
use crate::cache::{Cache, lock};

const BYTES: usize = 4 << 20;
const RECORD_BYTES: usize = 160;

static RECORDS: LazyLock<Cache<u64, Arc<Mutex<Record>>>> = LazyLock::new(|| Cache::new(BYTES));

#[derive(Default)]
struct Record {
    /// In pixels. A picture that fails when it is enlarged is still drawn at the sizes that have worked.
    largest_drawn: u64,
    failure: Option<PictureError>,
}

/// Tries of one picture take turns, so that a slow one fills one worker and not all of them.
pub(super) fn unless_known_to_fail(
    picture: impl Hash,
    view: View,
    draw: impl FnOnce() -> Result<RgbaImage, DecodeError>,
) -> Result<RgbaImage, DecodeError> {
    let mut hasher = DefaultHasher::new();
    picture.hash(&mut hasher);
    let record = RECORDS.get_or_make(&hasher.finish(), || (Arc::default(), RECORD_BYTES));
    let mut record = lock(&record);
    let [width, height] = view.whole.map(u64::from);
    if let Some(failure) = record.failure.as_ref().filter(|_| width * height > record.largest_drawn) {
        return Err(copy(failure).into());
    }
    let outcome = draw();
    match &outcome {
        Ok(_) => record.largest_drawn = record.largest_drawn.max(width * height),
        Err(DecodeError::Picture(failure)) => {
            record.largest_drawn = record.largest_drawn.min((width * height).saturating_sub(1));
            record.failure = Some(copy(failure));
        }
        Err(DecodeError::Unavailable(_)) => {}
    }
    outcome
}

fn copy(error: &PictureError) -> PictureError {
    match error {
        PictureError::UnknownFormat => PictureError::UnknownFormat,
        PictureError::TooLarge => PictureError::TooLarge,
        PictureError::Damaged(cause) => damaged(cause),
    }
}
