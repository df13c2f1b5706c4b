//! Finds the members of a zip whose central directory is lost or wrong, by their local headers.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;

use super::member::{LocalHeader, Member, Packing, SIGNATURE};
use super::source::Source;
use crate::limits;

/// What follows the data of a member whose sizes are not in its header.
const DESCRIPTOR: &[u8] = b"PK\x07\x08";

/// The members that can be found. Stops one past the limit on entries.
pub(super) fn members(source: &Source) -> Vec<Member> {
    let mut members = Vec::new();
    let mut position = 0;
    let mut budget = limits::SALVAGE_BYTES;
    while members.len() <= limits::ENTRIES
        && budget > 0
        && let Some(header_start) = find(source, position, &[SIGNATURE])
        && let Ok(header) = LocalHeader::read(&mut source.at(header_start))
    {
        let data_start = header_start + header.length;
        let (packed, size, crc) = match header.sizes {
            Some((packed, size)) => (packed, size, header.crc),
            None => {
                let (packed, size) = measure(source, data_start, header.packing, budget);
                budget = budget.saturating_sub(size);
                (packed, size, trailing_crc(source, data_start + packed).unwrap_or(header.crc))
            }
        };
        position = data_start + packed;
        members.push(Member { name: header.name, header_start, packing: header.packing, size, crc });
    }
    members
}

/// Packed and unpacked sizes of data whose header does not give them.
fn measure(source: &Source, start: u64, packing: Packing, budget: u64) -> (u64, u64) {
    if packing == Packing::Deflated {
        let mut decoder = DeflateDecoder::new(source.at(start));
        // An error ends the data: what came before it is still worth having.
        let _ = io::copy(&mut decoder.by_ref().take(budget), &mut io::sink());
        return (decoder.total_in(), decoder.total_out());
    }
    let size = find(source, start, &[DESCRIPTOR, SIGNATURE]).unwrap_or(source.length()).saturating_sub(start);
    (size, size)
}

fn trailing_crc(source: &Source, position: u64) -> Option<u32> {
    let mut words = [[0; 4]; 2];
    source.at(position).read_exact(words.as_flattened_mut()).ok()?;
    Some(u32::from_le_bytes(words[usize::from(words[0] == DESCRIPTOR)]))
}

/// The position of the first of these four-byte signatures at or after `start`.
fn find(source: &Source, start: u64, signatures: &[&[u8]]) -> Option<u64> {
    let mut window = [0; 4];
    let found = source.at(start).bytes().map_while(Result::ok).position(|byte| {
        window = [window[1], window[2], window[3], byte];
        window[0] == b'P' && signatures.contains(&&window[..])
    })?;
    Some(start + found as u64 - 3)
}
