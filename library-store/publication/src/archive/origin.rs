//! Where an open book came from, and whether that is still as it was.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder::{self, Loose};

/// What changes when a file is written to, or another takes its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    pub size: u64,
    modified: Option<SystemTime>,
    inode: u64,
}

impl Stamp {
    pub(super) fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(metadata);
        #[cfg(not(unix))]
        let inode = 0;
        Self { size: metadata.len(), modified: metadata.modified().ok(), inode }
    }
}

/// When anything was last done to a file. A program can put a file's date back, but not this.
pub(super) fn last_touched(metadata: &Metadata) -> impl PartialEq + use<> {
    #[cfg(unix)]
    return (std::os::unix::fs::MetadataExt::ctime(metadata), std::os::unix::fs::MetadataExt::ctime_nsec(metadata));
    #[cfg(not(unix))]
    return metadata.modified().ok();
}

pub(super) enum Origin {
    Memory,
    File { path: PathBuf, stamp: Stamp },
    Folder { path: PathBuf, digest: u64 },
}

impl Origin {
    pub(super) fn folder(path: &Path, files: &[Loose]) -> Self {
        Self::Folder { path: path.to_owned(), digest: digest(files) }
    }

    pub(super) fn has_changed(&self) -> bool {
        match self {
            Self::Memory => false,
            Self::File { path, stamp } => !fs::metadata(path).is_ok_and(|now| Stamp::of(&now) == *stamp),
            Self::Folder { path, digest: before } => !folder::list(path).is_ok_and(|now| digest(&now) == *before),
        }
    }
}

fn digest(files: &[Loose]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for file in files {
        (&file.name, file.stamp).hash(&mut hasher);
    }
    hasher.finish()
}

/// Why a read failed, when the fault is not the book's own.
#[derive(Debug, Clone)]
pub(super) enum Disturbance {
    Changed,
    /// With the system's message.
    Unreadable(String),
}
