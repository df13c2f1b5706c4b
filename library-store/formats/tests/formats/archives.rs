//! Writes zip, RAR and 7z archives.

use std::io::{Cursor, Write};

use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};

pub type Entries<'a> = [(&'a str, &'a [u8])];

pub fn zip(entries: &Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// RAR 4, with its files stored.
pub fn rar(entries: &Entries, is_locked: bool) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        crc.sum().to_le_bytes()
    };
    let block = |kind: u8, flags: u16, fields: &[u8]| {
        let header = [&[kind][..], &flags.to_le_bytes(), &(fields.len() as u16 + 7).to_le_bytes(), fields].concat();
        [&crc(&header)[..2], &header].concat()
    };
    let mut archive = [&b"Rar!\x1a\x07\0"[..], &block(0x73, 0, &[0; 6])].concat();
    for (name, bytes) in entries {
        let size = (bytes.len() as u32).to_le_bytes();
        let system_and_checksum = [&[2][..], &crc(bytes)].concat();
        let time_version_and_method = [0, 0, 0x21, 0x40, 29, 0x30];
        let name_length = (name.len() as u16).to_le_bytes();
        let fields = [
            &size[..],
            &size,
            &system_and_checksum,
            &time_version_and_method,
            &name_length,
            &[0x20, 0, 0, 0],
            name.as_bytes(),
        ];
        archive.extend(block(0x74, 0x8000 | u16::from(is_locked) << 2, &fields.concat()));
        archive.extend(*bytes);
    }
    archive.extend(block(0x7b, 0x4000, &[]));
    archive
}

pub fn seven_zip(entries: &Entries, is_solid: bool) -> Vec<u8> {
    let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for block in entries.chunks(if is_solid { entries.len() } else { 1 }) {
        let names = block.iter().map(|(name, _)| ArchiveEntry::new_file(name)).collect();
        archive
            .push_archive_entries(names, block.iter().map(|(_, bytes)| SourceReader::new(*bytes)).collect())
            .unwrap();
    }
    archive.finish().unwrap().into_inner()
}
