//! A StarDict dictionary's `.ifo` file, and the lists of words that it describes.

use std::collections::HashMap;
use std::path::Path;

use octavo_publication::decode_text;

use super::files::{MOST_LIST_BYTES, beside, needed, read_within};
use super::headwords::Headwords;
use crate::Result;
use crate::error::{at, invalid};

/// How every `.ifo` file starts.
pub(super) const SIGNATURE: &str = "StarDict's dict ifo file";

/// Of the `.ifo` file, which is a dozen lines.
const MOST_FACT_BYTES: u64 = 1 << 20;

/// Whatever the file does not say is empty.
pub(super) struct Ifo {
    pub name: String,
    /// Such as `fr-en`.
    pub languages: String,
    /// The types of every article's fields, unless each field says its own.
    pub types: String,
    offset_bytes: usize,
}

impl Ifo {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = decode_text(read_within(path, MOST_FACT_BYTES)?);
        if !text.trim_start().starts_with(SIGNATURE) {
            return Err(at(path)(invalid("it does not describe a StarDict dictionary")));
        }
        let pairs = text.split(['\r', '\n']).filter_map(|line| line.split_once('='));
        let facts: HashMap<&str, &str> = pairs.map(|(key, value)| (key.trim(), value.trim())).collect();
        let fact = |key| facts.get(key).copied().unwrap_or_default().to_owned();
        needed(path, "idx")?;
        let offset_bytes = if fact("idxoffsetbits") == "64" { 8 } else { 4 };
        Ok(Self { name: fact("bookname"), languages: fact("lang"), types: fact("sametypesequence"), offset_bytes })
    }

    pub(super) fn headwords(&self, path: &Path) -> Result<Headwords> {
        let index = needed(path, "idx")?;
        let synonyms = beside(path, "syn").map(|path| read_within(&path, MOST_LIST_BYTES)).transpose()?;
        let words = read_within(&index, MOST_LIST_BYTES)?;
        Headwords::new(words, self.offset_bytes, &synonyms.unwrap_or_default()).map_err(at(&index))
    }
}
