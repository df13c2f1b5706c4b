//! The `.dict` file, plain or compressed.
//!
//! dictzip is gzip whose header lists points, a fixed number of inflated bytes apart, at which inflating can start.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::bufread::{DeflateDecoder, GzDecoder};

use super::files::is_packed;
use crate::error::invalid;

/// What is read of one article. Only pictures and sounds make one larger.
const MOST_BYTES: u64 = 4 << 20;

pub(super) struct Articles {
    pub path: PathBuf,
    chunks: Option<Chunks>,
}

struct Chunks {
    /// Inflated bytes in each.
    length: u64,
    /// Where each starts in the file. Plain gzip has one.
    starts: Vec<u64>,
}

impl Articles {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { path: path.to_owned(), chunks: is_packed(path).then(|| Chunks::read(file)).transpose()? })
    }

    pub(super) fn read(&self, offset: u64, size: u64) -> io::Result<Vec<u8>> {
        let damaged = || invalid("the dictionary is damaged or cut short");
        let mut file = BufReader::new(File::open(&self.path)?);
        let source: Box<dyn Read> = match &self.chunks {
            None => Box::new(file.seek(SeekFrom::Start(offset)).map(|_| file)?),
            Some(Chunks { length, starts }) => {
                file.seek(SeekFrom::Start(*starts.get((offset / length) as usize).ok_or_else(damaged)?))?;
                let mut inflated = DeflateDecoder::new(file);
                io::copy(&mut inflated.by_ref().take(offset % length), &mut io::sink()).map_err(|_| damaged())?;
                Box::new(inflated)
            }
        };
        let size = size.min(MOST_BYTES);
        let mut article = Vec::new();
        let read = source.take(size).read_to_end(&mut article);
        if read.is_ok_and(|bytes| bytes as u64 == size) { Ok(article) } else { Err(damaged()) }
    }
}

impl Chunks {
    fn read(file: File) -> io::Result<Self> {
        let gzip = GzDecoder::new(BufReader::new(file));
        let header = gzip.header().ok_or_else(|| invalid("it is not compressed with dictzip or gzip"))?;
        let table = header.extra().and_then(table).unwrap_or_default();
        let mut starts = vec![gzip.into_inner().stream_position()?];
        let [_version, length @ 1..=u64::MAX, _count, ref sizes @ ..] = table[..] else {
            return Ok(Self { length: u64::MAX, starts });
        };
        for (chunk, size) in sizes.iter().enumerate() {
            starts.push(starts[chunk] + size);
        }
        Ok(Self { length, starts })
    }
}

/// The 16-bit numbers in the `RA` field of a gzip header.
fn table(mut fields: &[u8]) -> Option<Vec<u64>> {
    loop {
        let ([name @ .., low, high], rest) = fields.split_first_chunk::<4>()?;
        let (field, rest) = rest.split_at_checked(u16::from_le_bytes([*low, *high]).into())?;
        if name == b"RA" {
            return Some(field.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair).into()).collect());
        }
        fields = rest;
    }
}
