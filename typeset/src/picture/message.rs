//! What passes to and from the sandbox: a line of JSON, after any bytes that go with it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{LetterBox, View};
use crate::fonts::Generic;

/// What is wanted of the picture whose bytes go with it.
#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Pixels(View),
    /// Where these words stand in a drawing whose height over its width is `aspect`.
    Letters {
        words: String,
        aspect: f32,
    },
}

/// What a drawing may ask for.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Question {
    /// Each of these three is answered with a number for what was found, if anything was.
    File {
        reference: String,
    },
    Face {
        generic: Generic,
        weight: u16,
        italic: bool,
    },
    FaceWith(char),
    /// Answered with the bytes of a numbered thing, and a face's index among them.
    Content(usize),
}

/// What a drawing came to. The pixels go with it.
#[derive(Serialize, Deserialize)]
pub(super) enum Outcome {
    Drawn,
    Letters(Vec<Vec<LetterBox>>),
    UnknownFormat,
    TooLarge,
    Damaged(String),
}

/// The line goes last, so that megabytes of pixels need not be moved.
pub(super) fn pack(value: &impl Serialize, mut bytes: Vec<u8>) -> Vec<u8> {
    let line = serde_json::to_vec(value).unwrap_or_default();
    bytes.reserve_exact(line.len() + 1);
    bytes.push(b'\n');
    bytes.extend(line);
    bytes
}

pub(super) fn unpack<T: DeserializeOwned>(message: &[u8]) -> Option<(T, &[u8])> {
    let end = message.iter().rposition(|byte| *byte == b'\n')?;
    Some((serde_json::from_slice(&message[end + 1..]).ok()?, &message[..end]))
}

pub(super) fn unpack_owned<T: DeserializeOwned>(mut message: Vec<u8>) -> Option<(T, Vec<u8>)> {
    let (value, bytes) = unpack(&message)?;
    message.truncate(bytes.len());
    Some((value, message))
}
