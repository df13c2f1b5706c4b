//! Reads a tar archive from start to end, packed in any of the usual ways.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use crate::error::invalid;

const BLOCK: u64 = 512;

/// Of a name that is too long for its header, with whatever else is stated beside it.
const LONGEST_NAME: u64 = 64 << 10;

/// What xz's strongest setting needs, twice over, in KiB.
const XZ_MEMORY: u32 = 160 << 10;

#[derive(Clone, Copy)]
pub(super) enum Packing {
    None,
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Packing {
    /// By a file's first bytes.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => Some(Self::Bzip2),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            _ => start.get(257..).is_some_and(|rest| rest.starts_with(b"ustar")).then_some(Self::None),
        }
    }

    pub(super) fn unpack(self, file: BufReader<File>) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::None => Box::new(file),
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
            Self::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(file, true, XZ_MEMORY)),
            Self::Zstd => Box::new(ruzstd::decoding::StreamingDecoder::new(file).map_err(invalid)?),
        })
    }
}

/// Gives `take` the path and the bytes of each ordinary file. Links and devices are passed over.
pub(super) fn read(archive: impl Read, mut take: impl FnMut(&str, &mut dyn Read) -> io::Result<()>) -> io::Result<()> {
    let mut archive = BufReader::new(archive);
    let mut long_name = None;
    while !archive.fill_buf()?.is_empty() {
        let mut header = [0; BLOCK as usize];
        archive.read_exact(&mut header)?;
        if header[0] == 0 {
            break;
        }
        let size = u64::from_str_radix(text(&header[124..136]).trim(), 8);
        let size = size.map_err(|_| invalid("it is not a tar archive, or it is damaged"))?;
        let mut entry = archive.by_ref().take(size);
        match header[156] {
            b'0' | b'7' | 0 => take(&long_name.take().unwrap_or_else(|| name(&header)), &mut entry)?,
            kind @ (b'L' | b'x') => {
                let mut stated = Vec::new();
                entry.by_ref().take(LONGEST_NAME).read_to_end(&mut stated)?;
                let stated = text(&stated);
                let path = || Some(stated.lines().find_map(|line| line.split_once(" path="))?.1.to_owned());
                long_name = if kind == b'L' { Some(stated.clone()) } else { path() };
            }
            _ => long_name = None,
        }
        io::copy(&mut entry, &mut io::sink())?;
        if entry.limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        io::copy(&mut archive.by_ref().take(size.next_multiple_of(BLOCK) - size), &mut io::sink())?;
    }
    // The checksum of the packing comes last.
    io::copy(&mut archive, &mut io::sink()).map(drop)
}

fn name(header: &[u8]) -> String {
    let folder = if header[257..].starts_with(b"ustar\0") { text(&header[345..500]) } else { String::new() };
    format!("{folder}/{}", text(&header[..100]))
}

fn text(field: &[u8]) -> String {
    String::from_utf8_lossy(field.split(|byte| *byte == 0).next().unwrap_or_default()).into_owned()
}
