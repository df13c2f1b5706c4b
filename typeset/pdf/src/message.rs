//! What goes to the decoder, and what comes back.

use std::ffi::OsString;
use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Area, PdfError};

/// The last byte of a reply. It is last so that pixels need not be moved to take it off.
const ANSWERED: u8 = 0;
const REFUSED: u8 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub file: PdfFile,
    pub job: Job,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// Answered with a [`Catalogue`](crate::Catalogue).
    Describe,
    /// Answered with [`PageContents`](crate::PageContents).
    Read { page: usize },
    /// Answered with RGBA pixels, less their [white runs](crate::white_runs).
    Draw { page: usize, area: Area, pixels: [u16; 2] },
}

/// A file as it was when it was opened. Each request names it, since any worker may get the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PdfFile {
    path: OsString,
    stamp: Stamp,
    pub password: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Stamp {
    size: u64,
    /// A file can be dated before 1970, which has no encoding.
    modified: Option<std::time::Duration>,
}

impl PdfFile {
    pub fn at(path: &Path, password: &str) -> io::Result<Self> {
        Ok(Self { path: std::path::absolute(path)?.into(), stamp: Stamp::at(path)?, password: password.into() })
    }

    pub fn path(&self) -> &Path {
        self.path.as_ref()
    }

    pub fn confirm(&self) -> Result<(), PdfError> {
        if Stamp::at(self.path())? == self.stamp { Ok(()) } else { Err(PdfError::Changed) }
    }
}

impl Stamp {
    fn at(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        Ok(Self { size: metadata.len(), modified })
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, PdfError> {
    postcard::to_allocvec(value).map_err(|cause| PdfError::Unavailable(cause.to_string()))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, PdfError> {
    postcard::from_bytes(bytes)
        .map_err(|cause| PdfError::Unavailable(format!("its decoder was not understood: {cause}")))
}

pub(crate) fn seal(outcome: Result<Vec<u8>, PdfError>) -> Vec<u8> {
    let (mut reply, end) = match outcome {
        Ok(answer) => (answer, ANSWERED),
        Err(error) => (encode(&error).unwrap_or_default(), REFUSED),
    };
    reply.reserve_exact(1);
    reply.push(end);
    reply
}

pub(crate) fn unseal(mut reply: Vec<u8>) -> Result<Vec<u8>, PdfError> {
    if reply.pop() == Some(ANSWERED) { Ok(reply) } else { Err(decode(&reply)?) }
}
