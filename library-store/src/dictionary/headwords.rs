//! The `.idx` and `.syn` files: lists of words, each ended by a zero and followed by big-endian numbers.
//!
//! Their own order ignores only the case of ASCII, and is often wrong, so they are sorted again by their folded words.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use octavo_publication::fold;

use crate::error::invalid;

/// The width of an article's size, and of the number of a synonym's entry.
const NUMBER_BYTES: usize = 4;

/// Headwords and synonyms of one dictionary together. Each takes 16 bytes, however short it is.
const MOST_WORDS: usize = 20_000_000;

/// Entries that are weighed for one word.
const MOST_ENTRIES: usize = 1_000;

pub(super) struct Headwords {
    index: Vec<u8>,
    offset_bytes: usize,
    /// The hash of each folded word or synonym, and where its entry starts in the index. Sorted.
    keys: Vec<(u64, usize)>,
}

/// A word, and where its article is.
pub(super) struct Headword<'a> {
    pub word: Cow<'a, str>,
    pub offset: u64,
    pub size: u64,
}

impl Headwords {
    pub(super) fn new(index: Vec<u8>, offset_bytes: usize, synonyms: &[u8]) -> io::Result<Self> {
        let words = records(&index, offset_bytes + NUMBER_BYTES).chain(records(synonyms, NUMBER_BYTES));
        let count = words.take(MOST_WORDS + 1).count();
        if count > MOST_WORDS {
            return Err(invalid(format!("it is over the limit of {MOST_WORDS} words")));
        }
        let mut keys = Vec::with_capacity(count);
        let mut start = 0;
        for (word, numbers) in records(&index, offset_bytes + NUMBER_BYTES) {
            keys.push((key(&fold(&String::from_utf8_lossy(word))), start));
            start += word.len() + 1 + numbers.len();
        }
        if keys.is_empty() || start < index.len() {
            return Err(invalid("the list of words is damaged or cut short"));
        }
        let entries = keys.len();
        for (word, entry) in records(synonyms, NUMBER_BYTES) {
            if let Some(&(_, start)) = keys[..entries].get(number(entry) as usize) {
                keys.push((key(&fold(&String::from_utf8_lossy(word))), start));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        Ok(Self { index, offset_bytes, keys })
    }

    /// The entries of a folded word, in the dictionary's order.
    pub(super) fn find(&self, folded: &str) -> Vec<Headword<'_>> {
        let wanted = key(folded);
        let from = self.keys.partition_point(|(key, _)| *key < wanted);
        let entry = |(_, start): &(u64, usize)| {
            let (word, numbers) = records(&self.index[*start..], self.offset_bytes + NUMBER_BYTES).next()?;
            let (offset, size) = numbers.split_at(self.offset_bytes);
            Some(Headword { word: String::from_utf8_lossy(word), offset: number(offset), size: number(size) })
        };
        self.keys[from..].iter().take_while(|(key, _)| *key == wanted).take(MOST_ENTRIES).filter_map(entry).collect()
    }
}

/// Each word, and the bytes that follow it.
fn records(mut list: &[u8], number_bytes: usize) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (word, rest) = list.split_at(list.iter().position(|byte| *byte == 0)?);
        let (numbers, rest) = rest[1..].split_at_checked(number_bytes)?;
        list = rest;
        Some((word, numbers))
    })
}

pub(super) fn number(big_endian: &[u8]) -> u64 {
    big_endian.iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

fn key(folded: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    folded.hash(&mut hasher);
    hasher.finish()
}
