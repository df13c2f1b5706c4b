//! The Palm database that a Kindle book is: a table of records, which are read one at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use octavo_publication::limits;

use crate::sandbox::{Fault, damaged};

const HEADER_BYTES: u64 = 78;

pub(super) struct Records {
    file: File,
    /// Where each record starts, and last the length of the file.
    starts: Vec<u64>,
    /// The database's name, which is at most the start of a title.
    pub name: Vec<u8>,
}

impl Records {
    pub(super) fn open(path: &Path) -> Result<Self, Fault> {
        let file = File::open(path)?;
        let header = read_span(&file, 0..HEADER_BYTES)?;
        let count = number(&header, 76, 2).unwrap_or(0) as u64;
        let table = read_span(&file, HEADER_BYTES..HEADER_BYTES + 8 * count)?;
        let mut starts: Vec<u64> = table.chunks(8).filter_map(|entry| Some(number(entry, 0, 4)? as u64)).collect();
        starts.push(file.metadata()?.len());
        Ok(Self { file, starts, name: header[..32].split(|byte| *byte == 0).next().unwrap_or_default().to_vec() })
    }

    pub(super) fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether the table lists a record beyond the end of the file.
    pub(super) fn is_cut_short(&self) -> bool {
        matches!(self.starts[..], [.., last, length] if last > length)
    }

    /// As much of a record as the file has. `None` if that is nothing.
    pub(super) fn span(&self, index: usize) -> Option<Range<u64>> {
        let [start, end, ..] = *self.starts.get(index..)? else { return None };
        let span = start..end.min(*self.starts.last()?);
        (!span.is_empty() && span.end - start <= limits::RESOURCE_BYTES).then_some(span)
    }

    pub(super) fn read(&self, index: usize) -> Result<Vec<u8>, Fault> {
        self.read_start(index, u64::MAX)
    }

    pub(super) fn read_start(&self, index: usize, most: u64) -> Result<Vec<u8>, Fault> {
        let span = self.span(index).ok_or_else(|| damaged("it is cut short"))?;
        read_span(&self.file, span.start..span.end.min(span.start.saturating_add(most)))
    }
}

pub(super) fn read_span(mut file: &File, span: Range<u64>) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![0; (span.end - span.start) as usize];
    file.seek(SeekFrom::Start(span.start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// A big-endian number of up to four bytes.
pub(super) fn number(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    Some(bytes.get(at..)?.get(..length)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
}
