//! RAR and 7z, as the worker reads them.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use octavo_publication::{decode_text, limits};
use octavo_worker::{Decoder, Host};
use rars::{ArchiveReadOptions, ArchiveReader, ErrorKind, ExtractionDecision};
use serde::{Deserialize, Serialize};
use sevenz_rust2::{BlockDecoder, Password};

use crate::sandbox::{self, Fault, damaged};

/// Room for the largest picture, and for the dictionary of either archiver's strongest usual setting.
const MEMORY: u64 = 1 << 30;

/// Lists a RAR or 7z archive, or unpacks one of its files.
pub static ARCHIVE: Decoder = Decoder::new("archive", serve, MEMORY, Duration::from_secs(20));

/// Unpacks the whole of a solid one.
pub static SOLID_ARCHIVE: Decoder = Decoder::new("solid archive", serve, MEMORY, Duration::from_secs(600));

/// The caller's answer to a file, if it wants no more.
pub(super) const STOP: &[u8] = b"stop";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Packing {
    Rar,
    SevenZip,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Archive {
    pub path: OsString,
    pub packing: Packing,
}

/// What is wanted of an archive. Files are sent to the caller as they come, each followed by its number.
#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    List,
    One(usize),
    All,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Listing {
    pub members: Vec<Member>,
    /// Whether a file can be reached only by unpacking those before it.
    pub is_solid: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    pub name: String,
    /// Zero for a folder or a link.
    pub size: u64,
    pub is_encrypted: bool,
}

/// The number and the bytes of a file that the worker has sent.
pub(super) fn received(message: &[u8]) -> Option<(usize, &[u8])> {
    let (bytes, number) = message.split_last_chunk()?;
    Some((u64::from_le_bytes(*number) as usize, bytes))
}

fn serve(request: &[u8], host: &Host) -> Vec<u8> {
    let send = |number: usize, mut bytes: Vec<u8>| {
        bytes.extend((number as u64).to_le_bytes());
        host.ask(&bytes) != STOP
    };
    sandbox::serve(request, |(archive, order): (Archive, Order)| match archive.packing {
        Packing::Rar => rar(Path::new(&archive.path), order, &send),
        Packing::SevenZip => seven_zip(Path::new(&archive.path), order, &send),
    })
}

/// Gives the caller a file, and says whether it wants more.
type Send<'a> = dyn Fn(usize, Vec<u8>) -> bool + 'a;

fn rar(path: &Path, order: Order, send: &Send) -> Result<Listing, Fault> {
    let options = ArchiveReadOptions::new().with_max_member_output_bytes(limits::RESOURCE_BYTES);
    let archive = ArchiveReader::read_path_with_options(path, options)?;
    match order {
        Order::List => {
            let member = |rars::ArchiveMember { meta, .. }| Member {
                size: if meta.is_directory || meta.is_redirection { 0 } else { meta.unpacked_size },
                is_encrypted: meta.is_encrypted,
                name: decode_text(meta.name),
            };
            return listing(archive.members().map(member), archive.is_solid());
        }
        Order::One(number) => {
            send(number, archive.read_member_at_with_options(number, options)?.unwrap_or_default());
        }
        Order::All => {
            // A file is known to be whole once the next is asked about.
            let buffer = Buffer::default();
            let mut started = 0_usize;
            let send_last = |started: usize| started.checked_sub(1).is_none_or(|last| send(last, buffer.0.take()));
            let outcome = archive.extract_with_control(options, |_| {
                let goes_on = send_last(started);
                started += 1;
                Ok(if goes_on {
                    ExtractionDecision::Extract(Box::new(buffer.clone()))
                } else {
                    ExtractionDecision::Stop
                })
            })?;
            if outcome == rars::ExtractionOutcome::Complete {
                send_last(started);
            }
        }
    }
    Ok(Listing::default())
}

fn seven_zip(path: &Path, order: Order, send: &Send) -> Result<Listing, Fault> {
    let mut file = BufReader::new(File::open(path)?);
    let password = Password::empty();
    let archive = sevenz_rust2::Archive::read(&mut file, &password)?;
    let block_of = |number: usize| archive.stream_map.file_block_index.get(number).copied().flatten();
    let blocks = match order {
        Order::List => {
            let cipher = sevenz_rust2::EncoderMethod::ID_AES256_SHA256;
            let is_locked =
                |block: usize| archive.blocks[block].coders.iter().any(|coder| coder.encoder_method_id() == cipher);
            let member = |(number, entry): (usize, &sevenz_rust2::ArchiveEntry)| Member {
                name: entry.name.clone(),
                size: entry.size,
                is_encrypted: block_of(number).is_some_and(is_locked),
            };
            return listing(archive.files.iter().enumerate().map(member), archive.is_solid);
        }
        Order::One(number) => block_of(number).map_or(0..0, |block| block..block + 1),
        Order::All => 0..archive.blocks.len(),
    };
    for block in blocks {
        let mut number = archive.stream_map.block_first_file_index[block];
        let goes_on =
            BlockDecoder::new(1, block, &archive, &password, &mut file).for_each_entries(&mut |_, reader| {
                let mut bytes = Vec::new();
                reader.take(limits::RESOURCE_BYTES).read_to_end(&mut bytes)?;
                number += 1;
                Ok(send(number - 1, bytes))
            })?;
        if !goes_on {
            break;
        }
    }
    Ok(Listing::default())
}

fn listing(members: impl Iterator<Item = Member>, is_solid: bool) -> Result<Listing, Fault> {
    let members: Vec<Member> = members.take(limits::ENTRIES + 1).collect();
    if members.len() > limits::ENTRIES { Err(Fault::TooManyEntries) } else { Ok(Listing { members, is_solid }) }
}

/// A writer that `rars` can own while its bytes stay ours.
#[derive(Clone, Default)]
struct Buffer(Rc<RefCell<Vec<u8>>>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl From<rars::Error> for Fault {
    fn from(error: rars::Error) -> Self {
        let message = error.to_string();
        match error.kind() {
            ErrorKind::PasswordRequired | ErrorKind::BadPassword => Self::Password,
            ErrorKind::UnsupportedFeature if message.contains("crypt") => Self::Password,
            ErrorKind::ChecksumMismatch => damaged("its checksum is wrong"),
            ErrorKind::Io if message.contains("os error") => Self::Unavailable(message),
            _ => Self::Damaged(format!("the RAR archive is cut short or broken ({message})")),
        }
    }
}

impl From<sevenz_rust2::Error> for Fault {
    fn from(error: sevenz_rust2::Error) -> Self {
        use sevenz_rust2::Error::*;
        match error {
            PasswordRequired | MaybeBadPassword(_) => Self::Password,
            UnsupportedCompressionMethod(method) if method.contains("AES") => Self::Password,
            UnsupportedCompressionMethod(method) => Self::Unsupported(format!("a 7z archive packed with {method}")),
            Io(error, _) if error.raw_os_error().is_some() => error.into(),
            _ => damaged("the 7z archive is cut short or broken"),
        }
    }
}
