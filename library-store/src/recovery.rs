//! What the reader is told when the catalogue had to be rebuilt.

use std::fmt;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::calendar;
use crate::error::shown;

/// A catalogue was missing, empty or damaged, and has been rebuilt. Its `Display` says so to the reader.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recovery {
    /// What was wrong, for a log.
    pub cause: String,
    /// When the backup that it started from was made. `None` if there was no sound backup.
    pub backup_date: Option<SystemTime>,
    /// Where the damaged file is kept. `None` if it was missing.
    pub damaged_file: Option<PathBuf>,
    /// Whether every place and mark could still be read from the damaged file, so that none is lost.
    pub is_complete: bool,
}

impl fmt::Display for Recovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.damaged_file.is_some() { "damaged" } else { "missing" };
        write!(f, "The library's catalogue was {state}, and has been ")?;
        match self.backup_date {
            Some(date) => write!(f, "restored from the backup of {}.", calendar::for_people(date))?,
            None => f.write_str("rebuilt from what was left, since there was no sound backup.")?,
        }
        f.write_str(match (self.is_complete, self.backup_date) {
            (true, _) => " No place or note was lost.",
            (false, Some(_)) => " Later places and notes may be lost.",
            (false, None) => " Places and notes may be lost.",
        })?;
        match &self.damaged_file {
            Some(path) => write!(f, " The damaged file is kept at {}.", shown(path)),
            None => Ok(()),
        }
    }
}
