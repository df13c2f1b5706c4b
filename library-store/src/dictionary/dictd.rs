//! A dictd dictionary's `.index` file: a line for each word, with the start and size of its article in base 64.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use octavo_publication::decode_text;

use super::articles::Articles;
use super::files::{MOST_LIST_BYTES, read_within};
use super::headwords::Headwords;
use crate::Result;
use crate::error::at;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The entries that describe a dictionary start with `00`, and so are sorted into about this many bytes of its index.
const FRONT_BYTES: u64 = 64 << 10;

struct Line<'a> {
    word: &'a [u8],
    offset: u64,
    size: u32,
}

/// Whether some bytes start as an index does.
pub(super) fn is_index(start: &[u8]) -> bool {
    start.split(|byte| *byte == b'\n').next().and_then(Line::parse).is_some()
}

/// What the dictionary calls itself.
pub(super) fn name(index: &Path, articles: &Articles) -> Option<String> {
    let mut front = Vec::new();
    File::open(index).ok()?.take(FRONT_BYTES).read_to_end(&mut front).ok()?;
    let line = lines(&front).find(|line| matches!(line.word, b"00-database-short" | b"00databaseshort"))?;
    let article = decode_text(articles.read(line.offset, line.size.into()).ok()?);
    article.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("00")).map(str::to_owned)
}

/// The index is put into StarDict's form, with offsets of eight bytes.
pub(super) fn headwords(index: &Path) -> Result<Headwords> {
    let mut list = Vec::new();
    for Line { word, offset, size } in lines(&read_within(index, MOST_LIST_BYTES)?) {
        list.extend([word, &[0], &offset.to_be_bytes(), &size.to_be_bytes()].concat());
    }
    Headwords::new(list, size_of::<u64>(), &[]).map_err(at(index))
}

/// A damaged line costs only its word.
fn lines(index: &[u8]) -> impl Iterator<Item = Line<'_>> {
    index.split(|byte| *byte == b'\n').filter_map(Line::parse)
}

impl<'a> Line<'a> {
    /// A fourth field has the word as it is written, where the first has it as it is sorted.
    fn parse(line: &'a [u8]) -> Option<Self> {
        let mut fields = line.trim_ascii_end().split(|byte| *byte == b'\t');
        let sorted = fields.next()?;
        let offset = number(fields.next()?)?;
        let size = number(fields.next()?)?.try_into().ok()?;
        let word = fields.next().unwrap_or(sorted);
        (!word.contains(&0)).then_some(Self { word, offset, size })
    }
}

fn number(digits: &[u8]) -> Option<u64> {
    let value = |digit: &u8| DIGITS.iter().position(|known| known == digit).map(|value| value as u64);
    digits.iter().try_fold(0_u64, |number, digit| number.checked_mul(64)?.checked_add(value(digit)?))
}
