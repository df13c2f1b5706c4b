//! The bytes of a zip file, read at any position by many threads.

use std::fs::{File, Metadata};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::origin::{Disturbance, Stamp, last_touched};

/// A file or a block of memory.
pub(crate) struct Source {
    bytes: Bytes,
    length: u64,
    /// The first failure of the file itself.
    failure: OnceLock<Disturbance>,
}

enum Bytes {
    Memory(Vec<u8>),
    /// The lock is held for one raw read, never while inflating.
    File {
        file: Mutex<File>,
        when_opened: Metadata,
    },
}

impl Source {
    pub(super) fn file(file: File, when_opened: Metadata) -> Self {
        let length = when_opened.len();
        Self { bytes: Bytes::File { file: Mutex::new(file), when_opened }, length, failure: OnceLock::new() }
    }

    pub(crate) fn memory(bytes: Vec<u8>) -> Self {
        Self { length: bytes.len() as u64, bytes: Bytes::Memory(bytes), failure: OnceLock::new() }
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// A reader with a position of its own.
    pub(super) fn at(&self, position: u64) -> BufReader<Reader<'_>> {
        BufReader::with_capacity(16 << 10, Reader { source: self, position })
    }

    /// What has happened to the file, if anything, that would explain bytes that make no sense.
    pub(super) fn disturbance(&self) -> Option<Disturbance> {
        let Bytes::File { file, when_opened } = &self.bytes else { return None };
        let now = file.lock().unwrap_or_else(PoisonError::into_inner).metadata();
        match now {
            Ok(now) if Stamp::of(&now) != Stamp::of(when_opened) => Some(Disturbance::Changed),
            Ok(now) if last_touched(&now) != last_touched(when_opened) => Some(Disturbance::Changed),
            Ok(_) => self.failure.get().cloned(),
            Err(error) => Some(Disturbance::Unreadable(error.to_string())),
        }
    }

    fn read_at(&self, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        if position >= self.length || buffer.is_empty() {
            return Ok(0);
        }
        let mut file = match &self.bytes {
            Bytes::Memory(bytes) => return (&bytes[position as usize..]).read(buffer),
            Bytes::File { file, .. } => file.lock().unwrap_or_else(PoisonError::into_inner),
        };
        let outcome = file.seek(SeekFrom::Start(position)).and_then(|_| file.read(buffer));
        let failure = match &outcome {
            Ok(0) => Disturbance::Changed,
            Err(error) if error.kind() != io::ErrorKind::Interrupted => Disturbance::Unreadable(error.to_string()),
            _ => return outcome,
        };
        self.failure.get_or_init(|| failure);
        outcome
    }
}

pub(super) struct Reader<'a> {
    source: &'a Source,
    position: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read_at(self.position, buffer)?;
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
