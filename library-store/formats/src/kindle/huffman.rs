//! Mobipocket's stronger compression: Huffman codes for the phrases of a dictionary, which may be packed themselves.

use super::header::{Field, Header};
use super::records::{Records, number};
use crate::sandbox::{Fault, damaged};

/// Phrases within phrases go no deeper, which also stops one that holds itself.
const DEEPEST: usize = 32;

/// No record or phrase is longer when it is unpacked. Real ones have 4 KiB at most.
const LONGEST: usize = 64 << 10;

/// The phrases that have been unpacked take no more, together.
const MOST_KEPT: usize = 64 << 20;

pub(super) struct Huffman {
    /// For each first byte of a code: its least length, whether that is its length, and if so the highest such code.
    by_first_byte: Vec<usize>,
    /// For each length from 1 to 32: the lowest and the highest code.
    by_length: Vec<usize>,
    phrases: Vec<Phrase>,
    kept: usize,
}

enum Phrase {
    Plain(Vec<u8>),
    Packed(Vec<u8>),
    /// It is being unpacked, or could not be.
    Unusable,
}

impl Huffman {
    pub(super) fn read(records: &Records, header: &Header) -> Result<Self, Fault> {
        let broken = || damaged("the dictionary that its text is packed with is lost");
        let first = header.record(Field::Huffman).ok_or_else(broken)?;
        let codes = records.read(first)?;
        let table = |field: usize, count: usize| -> Option<Vec<usize>> {
            let table = codes.get(number(&codes, field, 4)?..).filter(|_| codes.starts_with(b"HUFF"))?;
            (0..count).map(|index| number(table, 4 * index, 4)).collect()
        };
        let (by_first_byte, by_length) = table(8, 256).zip(table(12, 64)).ok_or_else(broken)?;
        let mut huffman = Self { by_first_byte, by_length, phrases: Vec::new(), kept: 0 };
        for index in (first..).take(header.field(Field::HuffmanCount).unwrap_or(0)).skip(1) {
            huffman.add_phrases(&records.read(index)?).ok_or_else(broken)?;
        }
        Ok(huffman)
    }

    fn add_phrases(&mut self, record: &[u8]) -> Option<()> {
        let left = number(record, 8, 4)?.checked_sub(self.phrases.len())?;
        let table = record.get(16..).filter(|_| record.starts_with(b"CDIC"))?;
        for index in 0..left.min(1 << number(record, 12, 4)?.min(16)) {
            let start = number(table, 2 * index, 2)?;
            let length = number(table, start, 2)?;
            let bytes = table.get(start + 2..)?.get(..length & 0x7fff)?.to_vec();
            self.keep(bytes.len())?;
            self.phrases.push(if length & 0x8000 == 0 { Phrase::Packed(bytes) } else { Phrase::Plain(bytes) });
        }
        Some(())
    }

    fn keep(&mut self, bytes: usize) -> Option<()> {
        self.kept += bytes + size_of::<Phrase>();
        (self.kept <= MOST_KEPT).then_some(())
    }

    /// `None` if the record is damaged.
    pub(super) fn unpack(&mut self, packed: &[u8], text: &mut Vec<u8>) -> Option<()> {
        self.unpack_within(packed, text, DEEPEST)
    }

    fn unpack_within(&mut self, packed: &[u8], text: &mut Vec<u8>, levels: usize) -> Option<()> {
        let mut position = 0;
        while position < packed.len() * 8 {
            let byte = |nth: usize| u64::from(packed.get(position / 8 + nth).copied().unwrap_or(0));
            let window = (0..5).fold(0, |window, nth| window << 8 | byte(nth));
            let (length, index) = self.look_up((window >> (8 - position % 8)) as u32 as usize)?;
            position += length;
            if position > packed.len() * 8 {
                break;
            }
            text.extend_from_slice(self.phrase(index?, levels)?);
            if text.len() > LONGEST {
                return None;
            }
        }
        Some(())
    }

    /// The length of the code that 32 bits start with, and its phrase.
    fn look_up(&self, bits: usize) -> Option<(usize, Option<usize>)> {
        let entry = self.by_first_byte[bits >> 24];
        let least = Some(entry & 0x1f).filter(|length| *length > 0)?;
        let code = |length: usize| bits >> (32 - length);
        if entry & 0x80 != 0 {
            return Some((least, (entry >> 8).checked_sub(code(least))));
        }
        let length = (least..=32).find(|length| code(*length) >= self.by_length[2 * length - 2])?;
        Some((length, self.by_length[2 * length - 1].checked_sub(code(length))))
    }

    fn phrase(&mut self, index: usize, levels: usize) -> Option<&[u8]> {
        if let Phrase::Packed(packed) = self.phrases.get_mut(index)? {
            let packed = std::mem::take(packed);
            self.phrases[index] = Phrase::Unusable;
            let mut plain = Vec::new();
            self.unpack_within(&packed, &mut plain, levels.checked_sub(1)?)?;
            self.keep(plain.len())?;
            self.phrases[index] = Phrase::Plain(plain);
        }
        match &self.phrases[index] {
            Phrase::Plain(plain) => Some(plain),
            _ => None,
        }
    }
}
