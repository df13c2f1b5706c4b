//! Adds a dictionary to the library's own, from its archive, its folder or any one of its files.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use octavo_formats::Format;

use super::files::{DRAFT_FOLDER, beside, ends_in, is_packed};
use super::tar::{self, Packing};
use super::{Dictionaries, DictionaryFacts, dictd, stardict};
use crate::error::{at, invalid};
use crate::{Error, Library, Result, file_name_for};

/// The files that dictionaries are made of. Pictures, sounds and anything else in an archive are left out.
const PARTS: [&str; 5] = ["ifo", "idx", "syn", "dict", "index"];

/// All that an archive may unpack to. The English Wiktionary takes about a tenth.
const MOST_BYTES: u64 = 4 << 30;

/// The files that are taken from one archive.
const MOST_PARTS: usize = 1_000;

/// The files of a dictionary on their way in. An archive's own paths are never used, so none can lead outside.
struct Draft {
    folder: PathBuf,
    /// The folders of the archive, each of which gets a numbered one here.
    sources: Vec<String>,
    parts: usize,
    room: u64,
    hasher: blake3::Hasher,
}

/// Whether a file that starts with these bytes, or a folder, is for [`Library::add_dictionary`].
pub(crate) fn is_dictionary(path: &Path, start: &[u8]) -> bool {
    if path.is_dir() {
        let files = files_in(path);
        let is_book = |file: &PathBuf| Format::of_name(file).is_some_and(|format| !format.is_loose_text());
        return !files.iter().any(is_book) && files.iter().any(|file| is_part(file) && head_of(file).is_some());
    }
    if start.starts_with(b"PK") {
        let Some(zip) = File::open(path).ok().and_then(|file| zip::ZipArchive::new(file).ok()) else { return false };
        let has = |part: &str| zip.file_names().flatten().any(|name| ends_in(&unpacked_name(Path::new(&*name)), part));
        return has("dict") && (has("ifo") || has("index"));
    }
    let is_ifo = String::from_utf8_lossy(start).trim_start_matches('\u{feff}').starts_with(stardict::SIGNATURE);
    let is_head = is_ifo || (ends_in(path, "index") && dictd::is_index(start));
    let is_archive = Packing::of(start).is_some() && Format::of_name(&unpacked_name(path)).is_none();
    is_head || is_archive || (is_part(path) && head_of(path).is_some())
}

impl Library {
    /// Copies the dictionaries in a zip or tar archive or a folder, or the one that a file is part of, into the library.
    ///
    /// They appear whole or not at all. Adding the same files again changes nothing.
    pub fn add_dictionary(&self, path: &Path) -> Result<Vec<DictionaryFacts>> {
        let home = self.0.folders.dictionaries();
        let folder = home.join(DRAFT_FOLDER);
        let lock = File::create(home.with_extension("lock")).and_then(|lock| lock.lock().map(|()| lock));
        let _turn = lock.map_err(at(&home))?;
        let _left_by_a_kill_if_there = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).map_err(at(&home))?;
        let draft = Draft {
            folder: folder.clone(),
            sources: Vec::new(),
            parts: 0,
            room: MOST_BYTES,
            hasher: blake3::Hasher::new(),
        };
        let outcome = draft.fill(path).map_err(|cause| blame(path, cause)).and_then(|draft| draft.keep(path, &home));
        let _gone_if_it_was_kept = fs::remove_dir_all(&folder);
        outcome
    }
}

impl Draft {
    fn fill(mut self, path: &Path) -> io::Result<Self> {
        let head = head_of(path).filter(|_| is_part(path));
        if path.is_dir() || head.is_some() {
            let files = match head {
                Some(head) => PARTS.iter().filter_map(|part| beside(&head, part)).collect(),
                None => files_in(path),
            };
            for file in files.iter().filter(|file| is_part(file)) {
                self.take(&file.to_string_lossy(), &mut File::open(file)?)?;
            }
            return Ok(self);
        }
        let mut file = BufReader::new(File::open(path)?);
        if let Some(packing) = Packing::of(file.fill_buf()?) {
            let mut archive = packing.unpack(file)?.take(MOST_BYTES + 1);
            let outcome = tar::read(&mut archive, |name, bytes| self.take(name, bytes));
            return if archive.limit() == 0 { Err(too_large()) } else { outcome.map(|()| self) };
        }
        if !file.fill_buf()?.starts_with(b"PK") {
            return Err(invalid("it is not a zip or tar archive, nor part of a StarDict or dictd dictionary"));
        }
        let mut zip = zip::ZipArchive::new(file)?;
        let names: Vec<String> = zip.file_names().flatten().map(String::from).collect();
        for name in names.iter().filter(|name| is_part(Path::new(name))) {
            self.take(name, &mut zip.by_name(name)?)?;
        }
        Ok(self)
    }

    /// Copies a file, if it is part of a dictionary.
    fn take(&mut self, path: &str, bytes: &mut dyn Read) -> io::Result<()> {
        let (source, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
        if !is_part(Path::new(name)) || name.starts_with('.') {
            return Ok(());
        }
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(invalid(format!("it is over the limit of {MOST_PARTS} dictionary files")));
        }
        let number = self.sources.iter().position(|known| known == source).unwrap_or(self.sources.len());
        if number == self.sources.len() {
            self.sources.push(source.to_owned());
        }
        let folder = self.folder.join((number + 1).to_string());
        let target = folder.join(name.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !".-".contains(c), "_"));
        fs::create_dir_all(&folder)?;
        let mut file = File::create(&target)?;
        let copied = io::copy(&mut bytes.take(self.room + 1), &mut file)?;
        self.room = self.room.checked_sub(copied).ok_or_else(too_large)?;
        file.sync_all()?;
        self.hasher.update_reader(File::open(target)?).map(drop)
    }

    /// The folder is named after its contents, so it never takes the place of another.
    fn keep(self, source: &Path, home: &Path) -> Result<Vec<DictionaryFacts>> {
        let found = Dictionaries::open(&self.folder);
        let mut added = found.list();
        if let Some(problem) = found.problems.into_iter().next() {
            let Error::File { path, cause } = problem else { return Err(problem) };
            return Err(at(source)(invalid(format!("{}: {cause}", path.file_name().unwrap_or_default().display()))));
        }
        let first = added.first().ok_or_else(|| at(source)(invalid("it holds no StarDict or dictd dictionary")))?;
        let target = home.join(format!("{} {}", file_name_for(&first.name), &self.hasher.finalize().to_hex()[..8]));
        if !target.exists() {
            fs::rename(&self.folder, &target).map_err(at(&target))?;
        }
        for dictionary in &mut added {
            dictionary.path = target.join(dictionary.path.strip_prefix(&self.folder).unwrap_or(&dictionary.path));
        }
        Ok(added)
    }
}

/// An unpacker's own words say little to a reader.
fn blame(path: &Path, cause: io::Error) -> Error {
    let is_cut_short = cause.kind() == io::ErrorKind::UnexpectedEof;
    at(path)(if is_cut_short {
        invalid("the archive is cut short; it may not have finished downloading")
    } else {
        cause
    })
}

fn too_large() -> io::Error {
    invalid(format!("it is over the limit of {} GiB for a dictionary", MOST_BYTES >> 30))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

fn unpacked_name(path: &Path) -> PathBuf {
    if is_packed(path) { path.with_extension("") } else { path.to_owned() }
}

fn is_part(path: &Path) -> bool {
    PARTS.iter().any(|part| ends_in(&unpacked_name(path), part))
}

/// The `.ifo` or `.index` file beside a file of the same name, if there are articles too.
fn head_of(part: &Path) -> Option<PathBuf> {
    let part = unpacked_name(part);
    beside(&part, "dict").and(beside(&part, "ifo").or_else(|| beside(&part, "index")))
}
