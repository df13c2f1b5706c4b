//! Files that are mapped into memory, so that only what is used of them is read.
//!
//! One that another program cuts short ends the worker, which costs one call.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use filebuffer::FileBuffer;

static TOTAL: AtomicU64 = AtomicU64::new(0);

pub struct Mapped(FileBuffer);

/// The bytes of all that are open.
pub fn total() -> u64 {
    TOTAL.load(Relaxed)
}

impl Mapped {
    pub fn open(path: &Path) -> io::Result<Self> {
        let buffer = FileBuffer::open(path)?;
        TOTAL.fetch_add(buffer.len() as u64, Relaxed);
        Ok(Self(buffer))
    }
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        TOTAL.fetch_sub(self.0.len() as u64, Relaxed);
    }
}
