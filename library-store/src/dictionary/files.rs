//! Finds a dictionary's files, and reads them within limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use walkdir::{DirEntry, WalkDir};

use crate::Result;
use crate::error::{at, invalid};

/// Of a list of headwords or synonyms, inflated: room for the most words that it may have.
pub(super) const MOST_LIST_BYTES: u64 = 512 << 20;

/// Where a dictionary is unpacked until it is known to be sound.
pub(super) const DRAFT_FOLDER: &str = ".adding";

/// Archives are often unpacked into a folder of their own inside another.
const FOLDER_DEPTH: usize = 4;

/// The file that each dictionary in and below a folder is known by, in name order.
pub(super) fn find(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).max_depth(FOLDER_DEPTH).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != DRAFT_FOLDER).flatten();
    let is_head = |entry: &DirEntry| {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_dictd = || ends_in(path, "index") && beside(path, "dict").is_some();
        entry.file_type().is_file() && !is_hidden && (ends_in(path, "ifo") || is_dictd())
    };
    entries.filter(is_head).map(DirEntry::into_path).collect()
}

/// The file of a dictionary that has an extension, compressed or not.
pub(super) fn beside(head: &Path, extension: &str) -> Option<PathBuf> {
    let endings = ["", ".dz", ".gz"].map(|packing| format!("{extension}{packing}"));
    let endings = endings.into_iter().flat_map(|ending| [ending.clone(), ending.to_uppercase()]);
    endings.map(|ending| head.with_extension(ending)).find(|path| path.is_file())
}

pub(super) fn needed(head: &Path, extension: &str) -> Result<PathBuf> {
    beside(head, extension).ok_or_else(|| at(head)(invalid(format!("its .{extension} file is missing"))))
}

pub(super) fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

pub(super) fn is_packed(path: &Path) -> bool {
    ends_in(path, "dz") || ends_in(path, "gz")
}

pub(super) fn read_within(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || -> io::Result<_> {
        let file = File::open(path)?;
        let stored_size = file.metadata()?.len();
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if is_packed(path) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        if stored_size > limit || source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(invalid(format!("it is over the limit of {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(at(path))
}
