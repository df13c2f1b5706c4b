//! A book's text records as one run of bytes.

use octavo_publication::limits;

use super::header::{Field, Header};
use super::huffman::Huffman;
use super::records::Records;
use crate::sandbox::{Fault, damaged};

const STORED: usize = 1;
const PALMDOC: usize = 2;
const HUFFMAN: usize = 0x4448;

/// What a record holds once it is unpacked, as a rule.
const RECORD_BYTES: usize = 4096;

/// Half of an EPUB's limit, since the text is in memory several times over while it is converted.
const MOST_BYTES: usize = limits::BOOK_TEXT_BYTES as usize / 2;

pub(super) struct Unpacked {
    pub text: Vec<u8>,
    pub has_gaps: bool,
}

pub(super) fn text(records: &Records, header: &Header) -> Result<Unpacked, Fault> {
    let mut huffman = match header.compression() {
        STORED | PALMDOC => None,
        HUFFMAN => Some(Huffman::read(records, header)?),
        _ => return Err(damaged("its text is packed in an unknown way")),
    };
    let trailers = header.field(Field::Trailers).unwrap_or(0) & 0xffff;
    let mut unpacked = Unpacked { text: Vec::new(), has_gaps: false };
    for index in header.text_records() {
        if records.span(index).is_none() {
            unpacked.has_gaps = true;
            continue;
        }
        let record = records.read(index)?;
        let packed = without_trailers(&record, trailers);
        let mut piece = Vec::with_capacity(RECORD_BYTES);
        let outcome = match &mut huffman {
            Some(huffman) => huffman.unpack(packed, &mut piece),
            None if header.compression() == PALMDOC => palmdoc(packed, &mut piece),
            None => {
                piece.extend_from_slice(packed);
                Some(())
            }
        };
        if outcome.is_none() {
            // Links go by position, so the rest of the text must stay where it is.
            piece.resize(RECORD_BYTES, b' ');
            unpacked.has_gaps = true;
        }
        unpacked.text.append(&mut piece);
        if unpacked.text.len() > MOST_BYTES {
            return Err(Fault::TooMuchText);
        }
    }
    Ok(unpacked)
}

/// Each flag but the lowest stands for a trailer that ends in its own length. The lowest is for the rest of a character.
fn without_trailers(mut record: &[u8], flags: usize) -> &[u8] {
    for _ in 0..(flags >> 1).count_ones() {
        let end = &record[record.len().saturating_sub(4)..];
        let digits = &end[end.iter().rposition(|byte| byte & 0x80 != 0).unwrap_or(0)..];
        let length = digits.iter().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        record = &record[..record.len().saturating_sub(length)];
    }
    match record.last() {
        Some(last) if flags & 1 != 0 => &record[..record.len().saturating_sub(usize::from(last & 3) + 1)],
        _ => record,
    }
}

/// PalmDOC's LZ77. `None` if the record is damaged.
fn palmdoc(mut packed: &[u8], text: &mut Vec<u8>) -> Option<()> {
    while let Some((&code, rest)) = packed.split_first() {
        packed = rest;
        match code {
            1..=8 => {
                let (literal, rest) = packed.split_at(packed.len().min(code.into()));
                text.extend_from_slice(literal);
                packed = rest;
            }
            0 | 9..=0x7f => text.push(code),
            0x80..=0xbf => {
                let pair = usize::from(code & 0x3f) << 8 | usize::from(*packed.split_off_first()?);
                let start = text.len().checked_sub(pair >> 3)?;
                for index in start..start + (pair & 7) + 3 {
                    text.push(*text.get(index)?);
                }
            }
            0xc0.. => text.extend([b' ', code ^ 0x80]),
        }
    }
    Some(())
}
