//! The files of an unpacked book.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::origin::{Disturbance, Stamp};
use crate::{Cause, limits};

pub(super) struct Loose {
    pub name: String,
    pub path: PathBuf,
    pub stamp: Stamp,
}

impl Loose {
    /// Reads up to `most` bytes, if the file is still the one that was listed.
    pub(super) fn read(&self, most: u64, bytes: &mut Vec<u8>) -> Result<(), Disturbance> {
        let mut read = || -> io::Result<Stamp> {
            let file = File::open(&self.path)?;
            (&file).take(most).read_to_end(bytes)?;
            Ok(Stamp::of(&file.metadata()?))
        };
        match read() {
            Ok(stamp) if stamp == self.stamp => Ok(()),
            Ok(_) => Err(Disturbance::Changed),
            Err(error) => Err(Disturbance::Unreadable(error.to_string())),
        }
    }
}

/// Every plain file below `root`, by name. Symbolic links are passed over, since they can lead out of the book.
pub(super) fn list(root: &Path) -> Result<Vec<Loose>, Cause> {
    let mut files = Vec::new();
    let mut seen = 0;
    let mut pending = vec![(root.to_owned(), String::new())];
    while let Some((folder, prefix)) = pending.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            let metadata = entry.metadata()?;
            if metadata.is_dir() {
                pending.push((entry.path(), name + "/"));
            } else if metadata.is_file() {
                files.push(Loose { name, path: entry.path(), stamp: Stamp::of(&metadata) });
            }
            seen += 1;
            if seen > limits::ENTRIES {
                return Err(Cause::TooManyEntries);
            }
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
