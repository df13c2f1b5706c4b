//! The bytes of a zip file, read at any position by many threads.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

/// A file or a block of memory. Its lock is held for one raw read, never while inflating.
pub(crate) struct Source {
    stream: Mutex<Box<dyn Stream>>,
    length: u64,
}

impl Source {
    pub(crate) fn file(file: File) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), stream: Mutex::new(Box::new(file)) })
    }

    pub(crate) fn memory(bytes: Vec<u8>) -> Self {
        Self { length: bytes.len() as u64, stream: Mutex::new(Box::new(Cursor::new(bytes))) }
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// A reader with a position of its own.
    pub(super) fn at(&self, position: u64) -> BufReader<Reader<'_>> {
        BufReader::with_capacity(16 << 10, Reader { source: self, position })
    }
}

pub(super) struct Reader<'a> {
    source: &'a Source,
    position: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut stream = self.source.stream.lock().unwrap_or_else(PoisonError::into_inner);
        stream.seek(SeekFrom::Start(self.position))?;
        let count = stream.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(delta) => self.source.length.checked_add_signed(delta),
            SeekFrom::Current(delta) => self.position.checked_add_signed(delta),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
