//! Typed calls of this crate's decoders, which run in a worker.

use octavo_publication::{Cause, Unread, one_line};
use octavo_worker::{Answerer, Decoder, Failure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Why a decoder could not do its work, in a form that can leave the worker.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Fault {
    Damaged(String),
    /// The same call may work later.
    Unavailable(String),
    /// With the name of the kind of file.
    Unsupported(String),
    Password,
    TooManyEntries,
    TooMuchText,
}

pub(crate) fn damaged(cause: &str) -> Fault {
    Fault::Damaged(cause.to_owned())
}

pub(crate) fn call<Reply: DeserializeOwned>(
    decoder: &Decoder,
    request: &impl Serialize,
    answerer: &Answerer,
) -> Result<Reply, Fault> {
    let reply = decoder.call(&postcard::to_allocvec(request).unwrap_or_default(), answerer)?;
    postcard::from_bytes(&reply).unwrap_or_else(|_| Err(damaged("its decoder gave no answer")))
}

/// The decoder's side of a [`call`].
pub(crate) fn serve<Request: DeserializeOwned, Reply: Serialize>(
    request: &[u8],
    work: impl FnOnce(Request) -> Result<Reply, Fault>,
) -> Vec<u8> {
    let reply = postcard::from_bytes(request).map_err(|_| damaged("its decoder was asked amiss")).and_then(work);
    postcard::to_allocvec(&reply).unwrap_or_default()
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Unavailable(_) => Self::Unavailable(failure.to_string()),
            _ => Self::Damaged(failure.to_string()),
        }
    }
}

/// An error of the system's is of the moment. Any other comes from what the file holds.
impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => damaged("it is cut short"),
            std::io::ErrorKind::InvalidInput => damaged("it points outside itself"),
            _ if error.raw_os_error().is_some() => Self::Unavailable(error.to_string()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Damaged(cause) => Self::Damaged(one_line(&cause)),
            Fault::Unavailable(cause) => Self::Io(std::io::Error::other(cause)),
            Fault::Unsupported(kind) => Self::Unsupported(one_line(&kind)),
            Fault::Password => Self::Password,
            Fault::TooManyEntries => Self::TooManyEntries,
            Fault::TooMuchText => Self::TooMuchText,
        }
    }
}

impl From<Fault> for Unread {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Unavailable(cause) => Self::Unavailable(cause),
            Fault::Damaged(cause) => Self::Damaged(cause),
            other => Self::Damaged(Cause::from(other).to_string()),
        }
    }
}
