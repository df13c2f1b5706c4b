//! One file inside a zip: listed from the central directory, and unpacked within its stated size.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::source::Source;

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Stored,
    Deflated,
    Encrypted,
    Unknown,
}

#[derive(Debug)]
pub(super) struct Member {
    pub name: Vec<u8>,
    pub header_start: u64,
    pub packing: Packing,
    pub size: u64,
    pub crc: u32,
}

/// The members that the central directory lists, or `None` if there is no usable directory.
pub(super) fn listed(source: &Source) -> Option<Vec<Member>> {
    let zip = ZipArchive::new(source.at(0)).ok()?;
    let member = |index| {
        let entry = zip.by_index_data(index).ok()?;
        let packing = match entry.compression() {
            _ if entry.encrypted() => Packing::Encrypted,
            CompressionMethod::Stored => Packing::Stored,
            CompressionMethod::Deflated => Packing::Deflated,
            _ => Packing::Unknown,
        };
        let name = entry.name_raw().to_vec();
        Some(Member { name, header_start: entry.header_start(), packing, size: entry.size(), crc: entry.crc32() })
    };
    (0..zip.len()).map(member).collect()
}

impl Member {
    /// Appends as much of the member as can be read, up to `most` bytes. Only the whole has a checksum.
    pub(super) fn unpack(&self, source: &Source, most: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut reader = source.at(self.header_start);
        LocalHeader::read(&mut reader)?;
        match self.packing {
            // Deflate never grows data this much, but a stream of empty blocks could be read for ever.
            Packing::Deflated => DeflateDecoder::new(reader.take(most * 4 + 4096)).take(most).read_to_end(bytes)?,
            _ => reader.take(most).read_to_end(bytes)?,
        };
        if most < self.size && bytes.len() as u64 == most {
            return Ok(());
        }
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        if crc.sum() == self.crc { Ok(()) } else { Err(io::Error::other("its checksum is wrong")) }
    }
}

/// The record that precedes a member's data.
pub(super) struct LocalHeader {
    pub name: Vec<u8>,
    pub packing: Packing,
    pub crc: u32,
    /// Packed and unpacked sizes, unless the writer left them for after the data.
    pub sizes: Option<(u64, u64)>,
    /// Bytes from the signature to the data.
    pub length: u64,
}

impl LocalHeader {
    /// Reads a header, and leaves the reader at the data.
    pub(super) fn read(reader: &mut impl Read) -> io::Result<Self> {
        let mut fixed = [0; 30];
        reader.read_exact(&mut fixed)?;
        if !fixed.starts_with(SIGNATURE) {
            return Err(io::Error::other("it is not where the archive's directory says"));
        }
        let short = |at: usize| u16::from_le_bytes([fixed[at], fixed[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let flags = short(6);
        let name_length = usize::from(short(26));
        let extra_length = usize::from(short(28));
        let mut name = vec![0; name_length + extra_length];
        reader.read_exact(&mut name)?;
        let length = (fixed.len() + name.len()) as u64;
        name.truncate(name_length);
        let packing = match short(8) {
            _ if flags & 1 != 0 => Packing::Encrypted,
            0 => Packing::Stored,
            8 => Packing::Deflated,
            _ => Packing::Unknown,
        };
        let has_sizes = flags & 8 == 0 && long(18) != u32::MAX;
        let sizes = has_sizes.then(|| (long(18).into(), long(22).into()));
        Ok(Self { name, packing, crc: long(14), sizes, length })
    }
}
