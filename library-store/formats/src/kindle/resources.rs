//! A Kindle book's pictures and fonts, which are a record each.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use flate2::read::ZlibDecoder;
use octavo_publication::limits;
use serde::{Deserialize, Serialize};

use super::header::{Field, Header};
use super::records::{Records, number, read_span};
use crate::sandbox::{Fault, damaged};

const KINDS: [(&[u8], &str); 5] =
    [(b"\xff\xd8\xff", "jpg"), (b"\x89PNG", "png"), (b"GIF8", "gif"), (b"RIFF", "webp"), (b"FONT", "ttf")];

/// How much of a font is scrambled.
const SCRAMBLED_BYTES: usize = 1040;

/// By the numbers that the text knows them by, from 1.
#[derive(Serialize, Deserialize)]
pub(super) struct Resources(pub BTreeMap<usize, Resource>);

#[derive(Serialize, Deserialize)]
pub(super) struct Resource {
    pub name: String,
    pub span: Range<u64>,
}

impl Resources {
    /// Both halves of a combined file use those that follow the first header.
    pub(super) fn list(records: &Records, first_header: &Header) -> Self {
        let first = first_header.record(Field::FirstResource).unwrap_or(first_header.text_records().end() + 1);
        let resource = |(number, index): (usize, usize)| {
            let start = records.read_start(index, 4).ok()?;
            let (_, ending) = KINDS.iter().find(|(signature, _)| start.starts_with(signature))?;
            Some((number, Resource { name: format!("resource{number}.{ending}"), span: records.span(index)? }))
        };
        Self((1..).zip(first..records.count()).filter_map(resource).collect())
    }

    pub(super) fn name(&self, number: usize) -> Option<&str> {
        Some(&self.0.get(&number)?.name)
    }
}

pub(super) fn read(path: &Path, span: Range<u64>) -> Result<Vec<u8>, Fault> {
    let record = read_span(&File::open(path)?, span)?;
    if record.starts_with(b"FONT") {
        font(&record).ok_or_else(|| damaged("the font cannot be unpacked"))
    } else {
        Ok(record)
    }
}

/// A font may be deflated, and its start scrambled with a key that is in the record.
fn font(record: &[u8]) -> Option<Vec<u8>> {
    let field = |at| number(record, at, 4);
    let flags = field(8)?;
    let mut bytes = record.get(field(12)?..)?.to_vec();
    if flags & 2 != 0 {
        let key = record.get(field(20)?..)?.get(..field(16)?)?;
        for (byte, mask) in bytes.iter_mut().take(SCRAMBLED_BYTES).zip(key.iter().cycle()) {
            *byte ^= mask;
        }
    }
    if flags & 1 == 0 {
        return Some(bytes);
    }
    let mut font = Vec::new();
    ZlibDecoder::new(bytes.as_slice()).take(limits::TEXT_BYTES.min(field(4)? as u64)).read_to_end(&mut font).ok()?;
    Some(font)
}
