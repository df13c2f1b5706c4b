//! The tables in which a Kindle book keeps its contents, its guide and the pieces of its files.

use super::header::{Field, Header};
use super::records::{Records, number};

/// Far more than the pieces of the longest book.
const MOST_ENTRIES: usize = 1 << 20;

/// No tag that is read has more values.
const MOST_VALUES: usize = 2;

#[derive(Default)]
pub(super) struct Index {
    pub entries: Vec<Entry>,
    /// The records of strings that entries point into.
    strings: Vec<Vec<u8>>,
}

pub(super) struct Entry {
    pub name: Vec<u8>,
    tags: Vec<(u8, Vec<usize>)>,
}

impl Index {
    /// `None` if the book has no such table, or it cannot be read whole.
    pub(super) fn read(records: &Records, header: &Header, field: Field) -> Option<Self> {
        let first = header.record(field)?;
        let indexed = |index| records.read(index).ok().filter(|record| record.starts_with(b"INDX"));
        let head = indexed(first)?;
        let scheme = head.get(number(&head, 4, 4)?..).filter(|scheme| scheme.starts_with(b"TAGX"))?;
        let control_bytes = number(scheme, 8, 4)?;
        let tags = scheme.get(12..number(scheme, 4, 4)?.min(12 + 4 * 64))?;
        let count = number(&head, 24, 4)?;
        let mut entries = Vec::new();
        for index in (first + 1..).take(count) {
            let record = indexed(index)?;
            let table = record.get(number(&record, 20, 4)?..)?;
            for nth in 0..number(&record, 24, 4)?.min(MOST_ENTRIES - entries.len()) {
                entries.push(Entry::read(record.get(number(table, 4 + 2 * nth, 2)?..)?, control_bytes, tags)?);
            }
        }
        let strings = (first + 1 + count..).take(number(&head, 52, 4)?).map_while(|index| records.read(index).ok());
        Some(Self { entries, strings: strings.collect() })
    }

    pub(super) fn string(&self, place: usize) -> Option<&[u8]> {
        let mut rest = self.strings.get(place >> 16)?.get(place & 0xffff..)?;
        let length = take_number(&mut rest)?;
        rest.get(..length.min(4 * octavo_publication::limits::LABEL_CHARS))
    }
}

impl Entry {
    /// After its name come control bytes, whose bits say how many values each tag has, and then the values.
    fn read(bytes: &[u8], control_bytes: usize, scheme: &[u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first()?;
        let (name, rest) = rest.split_at_checked(usize::from(*length))?;
        let (mut control, mut rest) = rest.split_at_checked(control_bytes)?;
        let mut extents = Vec::new();
        for &[tag, values, mask, ends_byte] in scheme.as_chunks().0 {
            if ends_byte == 1 {
                control = control.get(1..)?;
                continue;
            }
            match control.first()? & mask {
                0 => {}
                bits if bits == mask && mask.count_ones() > 1 => {
                    extents.push((tag, Extent::Bytes(take_number(&mut rest)?)))
                }
                bits => extents
                    .push((tag, Extent::Values(usize::from(bits >> mask.trailing_zeros()) * usize::from(values)))),
            }
        }
        let mut tags = Vec::new();
        for (tag, extent) in extents {
            let mut values: Vec<usize> = match extent {
                Extent::Values(count) => (0..count).map(|_| take_number(&mut rest)).collect::<Option<_>>()?,
                Extent::Bytes(count) => {
                    let mut own = rest.split_off(..count)?;
                    std::iter::from_fn(|| take_number(&mut own)).take(MOST_VALUES).collect()
                }
            };
            values.truncate(MOST_VALUES);
            tags.push((tag, values));
        }
        Some(Self { name: name.to_vec(), tags })
    }

    pub(super) fn value(&self, tag: u8) -> Option<usize> {
        self.values(tag).first().copied()
    }

    pub(super) fn pair(&self, tag: u8) -> Option<[usize; 2]> {
        self.values(tag).try_into().ok()
    }

    fn values(&self, tag: u8) -> &[usize] {
        self.tags.iter().find(|(found, _)| *found == tag).map_or(&[], |(_, values)| values)
    }
}

enum Extent {
    Values(usize),
    Bytes(usize),
}

/// Seven bits to a byte, and the top bit set in the last.
fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(5).position(|byte| byte & 0x80 != 0)? + 1;
    Some(bytes.split_off(..length)?.iter().fold(0_u32, |number, byte| number << 7 | u32::from(byte & 0x7f)) as usize)
}
