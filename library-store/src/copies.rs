//! The library's own copies of books, each named by its hash. A copy appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use octavo_formats::Format;
use tempfile::TempPath;

use crate::Result;
use crate::error::at;
use crate::original::Hash;

pub(crate) struct Copies {
    books: PathBuf,
    guide: PathBuf,
    drafts: PathBuf,
}

/// A complete copy on the disk that is not yet in its place. Dropping it deletes it.
pub(crate) struct Draft {
    path: TempPath,
    /// Shared among the writers of drafts, and so a sign to other processes that the drafts are not litter.
    _lock: File,
}

impl Copies {
    pub(crate) fn new(data: &Path) -> Self {
        Self { books: data.join("books"), guide: data.join("guide"), drafts: data.join("drafts") }
    }

    /// Where the copy of some bytes is. The disk is asked for its ending, so that this holds with no catalogue too.
    pub(crate) fn path(&self, hash: Hash) -> PathBuf {
        self.path_for(hash, Format::Epub)
    }

    /// Where the copy of some bytes is, or else where it belongs.
    pub(crate) fn path_for(&self, hash: Hash, format: Format) -> PathBuf {
        let path = |format: Format| self.books.join(format!("{hash}.{}", format.name()));
        Format::all().map(path).find(|path| path.exists()).unwrap_or_else(|| path(format))
    }

    pub(crate) fn guide_path(&self, hash: Hash) -> PathBuf {
        self.guide.join(format!("{hash}.epub"))
    }

    /// The hashes of the copies that exist.
    pub(crate) fn list(&self) -> Vec<Hash> {
        let hash = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let (hash, ending) = name.to_str()?.split_once('.')?;
            Format::named(ending).and(Hash::parse(hash))
        };
        fs::read_dir(&self.books).into_iter().flatten().flatten().filter_map(hash).collect()
    }

    pub(crate) fn draft(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Draft> {
        let draft = || {
            let lock = self.lock_file()?;
            lock.lock_shared()?;
            fs::create_dir_all(&self.drafts)?;
            let (mut file, path) = tempfile::Builder::new().prefix("draft").tempfile_in(&self.drafts)?.into_parts();
            write(&mut file)?;
            file.sync_all()?;
            Ok(Draft { path, _lock: lock })
        };
        draft().map_err(at(&self.books))
    }

    /// Deletes what killed imports left behind, unless an import is running. A failure only leaves it for next time.
    pub(crate) fn clear_drafts(&self) {
        if let Ok(lock) = self.lock_file()
            && lock.try_lock().is_ok()
        {
            for entry in fs::read_dir(&self.drafts).into_iter().flatten().flatten() {
                if entry.file_name().as_encoded_bytes().starts_with(b"draft") {
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    fn lock_file(&self) -> io::Result<File> {
        File::create(self.drafts.with_extension("lock"))
    }
}

impl Draft {
    /// Moves it into place for good. Done inside the transaction that lists it, so that no deletion can come between.
    pub(crate) fn keep(self, target: &Path) -> Result<()> {
        let folder = target.parent().unwrap_or(target);
        let keep = || {
            fs::create_dir_all(folder)?;
            self.path.persist(target)?;
            // The new name is part of the folder, which has to reach the disk too.
            if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
        };
        keep().map_err(at(target))
    }
}
