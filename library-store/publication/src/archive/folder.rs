//! The files of an unpacked book.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Cause, limits};

pub(super) struct Loose {
    pub name: String,
    pub path: PathBuf,
    pub size: u64,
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
                files.push(Loose { name, path: entry.path(), size: metadata.len() });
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
