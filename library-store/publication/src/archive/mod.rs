//! The files of a book, from a zip, a folder or a converter, found by forgiving paths and read within limits.

mod folder;
mod member;
mod names;
mod origin;
mod salvage;
mod source;

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use percent_encoding::percent_decode_str;

use crate::href::{self, Href};
use crate::{Cause, MediaType, ReadError, Unread, Warning, encoding, limits};
use folder::Loose;
use member::{Member, Packing};
use names::Spellings;
use origin::{Disturbance, Origin, Stamp};
pub(crate) use source::Source;

pub(crate) struct Archive {
    /// The zip's bytes. Empty for a folder.
    source: Source,
    entries: HashMap<Href, StoredFile>,
    spellings: Spellings,
    /// The folder that holds `META-INF`, where absolute paths start. Not empty if the book was zipped from above it.
    root: String,
    warnings: Mutex<BTreeSet<Warning>>,
    origin: Origin,
    /// Of the reads that failed through no fault of the book's: the first, and how many.
    first_failure: OnceLock<ReadError>,
    failures: AtomicUsize,
}

enum StoredFile {
    Packed(Member),
    Loose(Loose),
    Held(Vec<u8>),
    Lazy { size: u64, read: Box<LazyRead> },
}

type LazyRead = dyn Fn() -> Result<Vec<u8>, Unread> + Send + Sync;

/// Why a file was not read whole.
enum Failure {
    Damage(io::Error),
    Disturbance(Disturbance),
}

impl Archive {
    pub(crate) fn open(path: &Path) -> Result<Self, Cause> {
        let metadata = fs::metadata(path)?;
        if metadata.is_file() {
            let file = File::open(path)?;
            let metadata = file.metadata()?;
            let origin = Origin::File { path: std::path::absolute(path)?, stamp: Stamp::of(&metadata) };
            return match Self::zip(Source::file(file, metadata)) {
                Ok(archive) => Ok(Self { origin, ..archive }),
                Err(_) if origin.has_changed() => Err(Cause::Changing),
                Err(cause) => Err(cause),
            };
        }
        if !metadata.is_dir() {
            return Err(Cause::NotAnArchive);
        }
        let path = std::path::absolute(path)?;
        let files = folder::list(&path)?;
        let origin = Origin::folder(&path, &files);
        let entries = files.into_iter().map(|file| (file.name.clone().into_bytes(), StoredFile::Loose(file)));
        Ok(Self { origin, ..Self::index(Source::memory(Vec::new()), entries) })
    }

    /// One with no files yet, which are to be made from the file at a path.
    pub(crate) fn empty(path: &Path) -> Result<Self, Cause> {
        let origin = Origin::File { path: std::path::absolute(path)?, stamp: Stamp::of(&fs::metadata(path)?) };
        Ok(Self { origin, ..Self::index(Source::memory(Vec::new()), std::iter::empty()) })
    }

    pub(crate) fn add_held(&mut self, name: &str, bytes: Vec<u8>) -> Href {
        self.add(name, StoredFile::Held(bytes))
    }

    pub(crate) fn add_lazy(&mut self, name: &str, size: u64, read: Box<LazyRead>) -> Href {
        self.add(name, StoredFile::Lazy { size, read })
    }

    fn add(&mut self, name: &str, file: StoredFile) -> Href {
        let href = Href::new(&href::join("", name));
        self.spellings.add(&href, name.as_bytes());
        self.entries.insert(href.clone(), file);
        href
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Href> {
        self.entries.keys()
    }

    /// Opens a zip, or the one book that it wraps.
    pub(crate) fn zip(source: Source) -> Result<Self, Cause> {
        let archive = Self::plain_zip(source)?;
        match archive.with_extension("epub").as_slice() {
            [inner] if archive.with_extension("opf").is_empty() => {
                Self::plain_zip(Source::memory(archive.read(inner, limits::RESOURCE_BYTES)?))
            }
            _ => Ok(archive),
        }
    }

    fn plain_zip(source: Source) -> Result<Self, Cause> {
        let (members, salvaged) = match member::listed(&source).filter(|members| is_plausible(&source, members)) {
            Some(members) => (members, false),
            None => match foreign_kind(&source)? {
                Some(cause) => return Err(cause),
                None => (salvage::members(&source), true),
            },
        };
        // A directory that could not be read says nothing about the book.
        match source.disturbance().filter(|_| salvaged) {
            Some(Disturbance::Changed) => return Err(Cause::Changing),
            Some(Disturbance::Unreadable(cause)) => return Err(io::Error::other(cause).into()),
            None => {}
        }
        match members.len() {
            0 if salvaged => return Err(Cause::NotAnArchive),
            count if count > limits::ENTRIES => return Err(Cause::TooManyEntries),
            _ => {}
        }
        let entries = members.into_iter().map(|member| (member.name.clone(), StoredFile::Packed(member)));
        let archive = Self::index(source, entries);
        if salvaged {
            archive.warn(Warning::DirectoryLost);
        }
        Ok(archive)
    }

    fn index(source: Source, named: impl Iterator<Item = (Vec<u8>, StoredFile)>) -> Self {
        let mut entries = HashMap::new();
        let mut spellings = Spellings::default();
        for (raw_name, entry) in named.filter(|(name, _)| !name.ends_with(b"/") && name.len() <= limits::PATH_BYTES) {
            let name = match str::from_utf8(&raw_name) {
                Ok(name) => href::join("", name),
                Err(_) => href::join("", &encoding_rs::mem::decode_latin1(&raw_name)),
            };
            let href = Href::new(&name);
            // The Finder adds a twin of each file, holding its attributes.
            if !href.file_name().starts_with("._") && !href.is_data() {
                spellings.add(&href, &raw_name);
                entries.insert(href, entry);
            }
        }
        let mut archive = Self {
            source,
            entries,
            spellings,
            root: String::new(),
            warnings: Mutex::default(),
            origin: Origin::Memory,
            first_failure: OnceLock::new(),
            failures: AtomicUsize::new(0),
        };
        let container = archive.with_suffix("META-INF/container.xml").into_iter().next();
        archive.root = container.map(|container| href::join(container.folder(), "..")).unwrap_or_default();
        archive
    }

    /// The files with this extension, the shallowest first.
    pub(crate) fn with_extension(&self, extension: &str) -> Vec<Href> {
        self.with_suffix(&format!(".{extension}"))
    }

    fn with_suffix(&self, suffix: &str) -> Vec<Href> {
        let ends = |path: &str| {
            let start = path.len().checked_sub(suffix.len());
            start.is_some_and(|start| path.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()))
        };
        let mut found: Vec<Href> = self.entries.keys().filter(|href| ends(href.as_str())).cloned().collect();
        found.sort_by_cached_key(|href| (href.as_str().matches('/').count(), href.clone()));
        found
    }

    /// The file at a path from the book's root.
    pub(crate) fn at_root(&self, path: &str) -> Option<Href> {
        self.find(&self.root, path)
    }

    /// The file that a reference made in `folder` names, under any spelling of its path.
    pub(crate) fn find(&self, folder: &str, reference: &str) -> Option<Href> {
        self.paths(folder, reference).find_map(|path| {
            let exact = |path: &str| self.entries.get_key_value(&Href::new(path)).map(|(href, _)| href);
            let decoded = percent_decode_str(&path).decode_utf8_lossy();
            exact(&decoded).or_else(|| exact(&path)).or_else(|| self.spellings.by_path(&path)).cloned()
        })
    }

    /// The only file of the name that a reference ends in, for a reference that has its folders wrong.
    pub(crate) fn find_stray(&self, reference: &str) -> Option<Href> {
        self.paths("", reference).find_map(|path| self.spellings.by_file_name(&path).cloned())
    }

    /// What a reference means as a URL, and then as a path whose `#` or `?` should have been escaped.
    fn paths<'a>(&'a self, folder: &'a str, reference: &'a str) -> impl Iterator<Item = String> {
        let reference = reference.trim();
        let is_remote = href::is_remote(reference);
        let folder = if reference.starts_with(['/', '\\']) { &self.root } else { folder };
        let as_url = reference.split(['#', '?']).next().unwrap_or_default();
        let before_fragment = reference.rsplit_once('#').map_or(reference, |(path, _)| path);
        let paths = [as_url, reference, before_fragment].into_iter().filter(move |_| !is_remote && !as_url.is_empty());
        paths.map(move |path| href::join(folder, path.trim_start_matches(['/', '\\'])))
    }

    /// The inflated size that the archive states for a file. Only a lazy one can yield more.
    pub(crate) fn size(&self, href: &Href) -> u64 {
        match self.entries.get(href) {
            Some(StoredFile::Packed(member)) => member.size,
            Some(StoredFile::Loose(file)) => file.stamp.size,
            Some(StoredFile::Held(bytes)) => bytes.len() as u64,
            Some(StoredFile::Lazy { size, .. }) => *size,
            None => 0,
        }
    }

    /// Says, without reading it, why a file cannot be read.
    pub(crate) fn check(&self, href: &Href, limit: u64) -> Result<(), ReadError> {
        let name = || href.to_string();
        match self.entries.get(href) {
            None => Err(ReadError::Missing { name: name() }),
            Some(StoredFile::Packed(Member { packing: Packing::Encrypted, .. })) => {
                Err(ReadError::Encrypted { name: name() })
            }
            Some(StoredFile::Packed(Member { packing: Packing::Unknown, .. })) => {
                Err(ReadError::Compression { name: name() })
            }
            Some(_) if self.size(href) > limit => Err(ReadError::TooLarge { name: name(), limit }),
            Some(_) => Ok(()),
        }
    }

    /// Reads a file. Of a damaged one it gives what is left, with a warning, but of one that has changed nothing.
    pub(crate) fn read(&self, href: &Href, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.check(href, limit)?;
        let is_lazy = matches!(self.entries.get(href), Some(StoredFile::Lazy { .. }));
        let mut bytes = Vec::with_capacity(if is_lazy { 0 } else { self.size(href) as usize });
        match self.unpack(href, limit, &mut bytes) {
            Ok(()) => {}
            Err(Failure::Disturbance(disturbance)) => return Err(self.record(href, disturbance)),
            Err(Failure::Damage(error)) if bytes.is_empty() => {
                return Err(ReadError::Damaged { name: href.to_string(), cause: error.to_string() });
            }
            Err(Failure::Damage(_)) => self.warn(Warning::PartlyRead(href.to_string())),
        }
        Ok(bytes)
    }

    /// The first bytes of a file as text, for telling what it is.
    pub(crate) fn read_start(&self, href: &Href, length: u64) -> String {
        let mut bytes = self.first_bytes(href, length);
        bytes.truncate(length as usize);
        encoding::decode_text(bytes)
    }

    /// A lazy file has to be made whole, and so is given whole.
    pub(crate) fn first_bytes(&self, href: &Href, length: u64) -> Vec<u8> {
        let is_lazy = matches!(self.entries.get(href), Some(StoredFile::Lazy { .. }));
        let most = if is_lazy { limits::RESOURCE_BYTES } else { length };
        let mut bytes = Vec::new();
        if let Err(Failure::Disturbance(disturbance)) = self.unpack(href, most, &mut bytes) {
            self.record(href, disturbance);
        }
        bytes
    }

    /// Bytes that match their checksum are the book's as it was opened, whatever has been done to the file since.
    fn unpack(&self, href: &Href, most: u64, bytes: &mut Vec<u8>) -> Result<(), Failure> {
        let stated = most.min(self.size(href));
        match self.entries.get(href) {
            Some(StoredFile::Packed(member)) => member
                .unpack(&self.source, stated, bytes)
                .map_err(|error| self.source.disturbance().map_or(Failure::Damage(error), Failure::Disturbance)),
            Some(StoredFile::Loose(file)) => file.read(stated, bytes).map_err(Failure::Disturbance),
            Some(StoredFile::Held(held)) => {
                bytes.extend_from_slice(&held[..stated as usize]);
                Ok(())
            }
            Some(StoredFile::Lazy { read, .. }) => {
                *bytes = self.make(read)?;
                bytes.truncate(usize::try_from(most).unwrap_or(usize::MAX));
                Ok(())
            }
            None => Err(Failure::Damage(io::ErrorKind::NotFound.into())),
        }
    }

    /// A lazy file has no checksum, so what it gives is believed only while the user's file is as it was.
    fn make(&self, read: &LazyRead) -> Result<Vec<u8>, Failure> {
        match read() {
            _ if self.origin.has_changed() => Err(Failure::Disturbance(Disturbance::Changed)),
            Ok(bytes) => Ok(bytes),
            Err(Unread::Damaged(cause)) => Err(Failure::Damage(io::Error::other(crate::one_line(&cause)))),
            Err(Unread::Unavailable(cause)) => Err(Failure::Disturbance(Disturbance::Unreadable(cause))),
        }
    }

    fn record(&self, href: &Href, disturbance: Disturbance) -> ReadError {
        let name = href.to_string();
        let error = match disturbance {
            Disturbance::Changed => ReadError::Changed { name },
            Disturbance::Unreadable(cause) => ReadError::Unavailable { name, cause },
        };
        self.first_failure.get_or_init(|| error.clone());
        self.failures.fetch_add(1, Ordering::SeqCst);
        error
    }

    pub(crate) fn first_failure(&self) -> Option<&ReadError> {
        self.first_failure.get()
    }

    pub(crate) fn failures(&self) -> usize {
        self.failures.load(Ordering::SeqCst)
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.origin.has_changed()
    }

    pub(crate) fn read_text(&self, href: &Href, limit: u64) -> Result<String, ReadError> {
        self.read(href, limit).map(encoding::decode_text)
    }

    pub(crate) fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        warnings.insert(warning);
        if warnings.len() > limits::WARNINGS {
            warnings.pop_last();
        }
    }

    pub(crate) fn warnings(&self) -> Vec<Warning> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

/// Whether a directory describes this file, and not a zip stored inside it or the file before an edit shifted it.
fn is_plausible(source: &Source, members: &[Member]) -> bool {
    let is_there = |member: &Member| member::LocalHeader::read(&mut source.at(member.header_start)).is_ok();
    let first = members.iter().min_by_key(|member| member.header_start);
    let last = members.iter().max_by_key(|member| member.header_start);
    let has_chapter = |member: &Member| MediaType::of("", &String::from_utf8_lossy(&member.name)).can_be_shown();
    let starts_late = first.is_some_and(|member| member.header_start > 0);
    first.into_iter().chain(last).all(is_there) && (!starts_late || members.iter().any(has_chapter))
}

/// Recognises the things that people mistake for an EPUB.
fn foreign_kind(source: &Source) -> Result<Option<Cause>, Cause> {
    let mut start = Vec::new();
    source.at(0).take(1024).read_to_end(&mut start)?;
    if start.starts_with(member::SIGNATURE) {
        return Ok(None);
    }
    let text = encoding::decode_text(start).to_ascii_lowercase();
    let is_web_page = ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| text.contains(tag));
    Ok(if text.is_empty() {
        Some(Cause::Empty)
    } else if text.contains("%pdf-") {
        Some(Cause::Pdf)
    } else if text.contains("bookmobi") {
        Some(Cause::Kindle)
    } else {
        is_web_page.then_some(Cause::WebPage)
    })
}
