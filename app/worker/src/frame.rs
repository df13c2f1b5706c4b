//! What goes through the pipes: a byte for the kind, eight for the length, and the content.

use std::io::{self, Read, Write};

/// A program that was replaced by another version may not understand this one.
pub(crate) const GREETING: &[u8] = concat!("octavo-worker 1 ", env!("CARGO_PKG_VERSION")).as_bytes();

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// From a worker that has started.
    Greeting,
    /// To the worker: a decoder's name, and then its request.
    Name,
    Request,
    /// From the decoder, and back to it.
    Question,
    Answer,
    Reply,
    /// A reply from a worker that has grown too large to keep.
    LastReply,
}

pub(crate) fn write(pipe: &mut impl Write, kind: Kind, content: &[u8]) -> io::Result<()> {
    let mut header = [kind as u8; 9];
    header[1..].copy_from_slice(&(content.len() as u64).to_le_bytes());
    pipe.write_all(&header)?;
    pipe.write_all(content)?;
    pipe.flush()
}

pub(crate) fn read(pipe: &mut impl Read) -> io::Result<(Kind, Vec<u8>)> {
    use Kind::*;
    let mut header = [0; 9];
    pipe.read_exact(&mut header)?;
    let [code, length @ ..] = header;
    let kinds = [Greeting, Name, Request, Question, Answer, Reply, LastReply];
    let kind = kinds.into_iter().find(|kind| *kind as u8 == code).ok_or(io::ErrorKind::InvalidData)?;
    let length = u64::from_le_bytes(length);
    let mut content = Vec::new();
    content.try_reserve_exact(usize::try_from(length).unwrap_or(usize::MAX))?;
    if pipe.take(length).read_to_end(&mut content)? as u64 == length {
        Ok((kind, content))
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
