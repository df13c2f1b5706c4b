//! A PDF as a publication.

use std::path::Path;

use octavo_publication::Cause;

use crate::Opened;

/// See [`Format::conversion`](crate::Format::conversion).
pub(crate) const CONVERSION: u32 = 1;

pub(crate) fn open(_path: &Path, _password: Option<&str>) -> Result<Opened, Cause> {
    Err(Cause::Pdf)
}
