//! Small things worked out from a book, such as page counts and thumbnails. Any of it can be deleted at any time.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::book::Holding;
use crate::original::Hash;
use crate::{BookId, Library};

/// Room for a cover at a few sizes, and page counts for dozens of window sizes.
const BYTES_PER_BOOK: u64 = 4 << 20;
const ENTRIES_PER_BOOK: usize = 64;

impl Library {
    /// What was last cached under a key for the book's present bytes and conversion, if it is still there and undamaged.
    pub fn cached(&self, id: BookId, key: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.cache_entry(&self.holding(id).ok()?, key)).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
        (blake3::hash(&bytes) == checksum[..]).then_some(bytes)
    }

    /// Caches bytes if it can. A book has room for 64 entries and 4 MiB, and the oldest make way.
    ///
    /// Nothing is cached while the book's file, or the edition of it that was last opened, is not the catalogued one,
    /// nor for a book that has been [unlocked](Self::unlock).
    pub fn cache(&self, id: BookId, key: &str, bytes: &[u8]) {
        let Ok(holding) = self.holding(id) else { return };
        let in_hand = self.0.catalogue.read(|sql| self.edition_in_hand(sql, id));
        let is_current = in_hand.is_ok_and(|edition| edition == holding.edition());
        if is_current && self.password(id).is_none() && self.is_unchanged(&holding).unwrap_or(false) {
            // The caller can always work the bytes out again.
            let _ = store(&self.cache_entry(&holding, key), bytes);
        }
    }

    pub(crate) fn clear_cache(&self, hash: Hash) {
        let _ = fs::remove_dir_all(self.cache_folder(hash));
    }

    fn cache_folder(&self, hash: Hash) -> PathBuf {
        self.0.folders.cache.join("by-book").join(hash.to_string())
    }

    /// The key is hashed, so that it can be any text.
    fn cache_entry(&self, holding: &Holding, key: &str) -> PathBuf {
        let key = match holding.format.conversion() {
            Some(_) => &format!("{} {key}", holding.edition()),
            None => key,
        };
        self.cache_folder(holding.hash).join(Hash::of(key.as_bytes()).to_string())
    }
}

/// Entries are not flushed to the disk. Their checksums catch what a power cut does to them.
fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let _ = fs::remove_file(path);
    let room = BYTES_PER_BOOK.checked_sub((bytes.len() + blake3::OUT_LEN) as u64).ok_or(io::ErrorKind::FileTooLarge)?;
    fs::create_dir_all(folder)?;
    trim(folder, room)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.write_all(blake3::hash(bytes).as_bytes())?;
    draft.persist(path)?;
    Ok(())
}

/// Deletes the oldest entries until the rest fit in `room` bytes and leave space for one more.
fn trim(folder: &Path, room: u64) -> io::Result<()> {
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(describe).collect();
    entries.sort();
    let mut used = 0;
    for (newer, (_, size, path)) in entries.into_iter().rev().enumerate() {
        used += size;
        if used > room || newer + 1 >= ENTRIES_PER_BOOK {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}
