//! The books that the shelf knows of.

use std::collections::HashMap;
use std::ops::Index;

use octavo_library_store::{Book, BookId};
use octavo_publication::fold;
use octavo_reader_fsm::Volume;

use super::look::{Dye, Look};

pub struct Entry {
    pub book: Book,
    pub dye: Option<Dye>,
    pub look: Look,
    pub filing: Filing,
    /// A removed book keeps its entry, so that no [`Volume`] ever dangles.
    pub is_removed: bool,
    changed: Moment,
}

/// A book's words, folded for sorting and finding.
pub struct Filing {
    pub title: String,
    pub author: String,
    pub series: String,
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    Reading,
    Unread,
    Finished,
}

/// Counts changes, so that a catalogue that was read before one does not undo it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Moment(u64);

/// What a new record did to an old one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    Record,
    Jacket,
}

#[derive(Default)]
pub struct Stock {
    entries: Vec<Entry>,
    volumes: HashMap<BookId, Volume>,
    pub now: Moment,
}

impl Entry {
    pub fn new(book: Book, dye: Option<Dye>) -> Self {
        let series = book.series.as_ref().map_or("", |series| &series.name);
        let mut words = [&book.title, series].join(" ");
        for more in book.authors.iter().chain(&book.subjects).chain(&book.collections) {
            words.extend([" ", more]);
        }
        let [title, author, series, words] = [&book.sort_title, &book.sort_author, series, &words].map(fold);
        let series = ["the ", "a ", "an "].iter().find_map(|article| series.strip_prefix(article)).unwrap_or(&series);
        let look = Look::of(&book, dye);
        let filing = Filing { title: padded(&title), author, series: padded(series), words };
        Self { book, dye, look, filing, is_removed: false, changed: Moment::default() }
    }

    pub fn status(&self) -> Status {
        match self.book.progress {
            _ if self.book.finished => Status::Finished,
            ..=0.0 => Status::Unread,
            _ => Status::Reading,
        }
    }

    pub fn dye_with(&mut self, dye: Option<Dye>) {
        self.dye = dye;
        self.look = Look::of(&self.book, dye);
    }
}

/// Numbers get leading zeros, so that volume 9 comes before volume 10.
fn padded(words: &str) -> String {
    let mut padded = Vec::with_capacity(words.len());
    for run in words.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = if run[0].is_ascii_digit() { 6_usize.saturating_sub(run.len()) } else { 0 };
        padded.extend(std::iter::repeat_n(b'0', zeros).chain(run.iter().copied()));
    }
    String::from_utf8(padded).unwrap_or_default()
}

impl Stock {
    /// Adds a book, or brings the one that is there up to date.
    pub fn put(&mut self, mut entry: Entry) -> (Volume, Change) {
        self.now.0 += 1;
        entry.changed = self.now;
        let volume = *self.volumes.entry(entry.book.id).or_insert(Volume(self.entries.len() as u32));
        let Some(old) = self.entries.get_mut(volume.0 as usize) else {
            self.entries.push(entry);
            return (volume, Change::Record);
        };
        let was = &old.book;
        let is = &entry.book;
        let is_same_text = (was.length, was.has_cover) == (is.length, is.has_cover);
        // Neither the time of reading nor a warning shows on the shelf.
        let shown = Book { last_read: was.last_read, warnings: was.warnings.clone(), ..is.clone() };
        let change = match () {
            () if !is_same_text || (&was.title, &was.authors) != (&is.title, &is.authors) => Change::Jacket,
            () if *was != shown || old.is_removed => Change::Record,
            () => Change::None,
        };
        if is_same_text && entry.dye.is_none() && old.dye.is_some() {
            entry.dye_with(old.dye);
        }
        *old = entry;
        (volume, change)
    }

    /// Takes the whole catalogue, as it was read at `read_at` or later, and tells `changed` of each book.
    pub fn restock(&mut self, entries: Vec<Entry>, read_at: Moment, mut changed: impl FnMut(Volume, Change)) {
        self.volumes.reserve(entries.len().saturating_sub(self.volumes.len()));
        for entry in entries {
            if self.find(entry.book.id).is_none_or(|volume| self[volume].changed <= read_at) {
                let (volume, change) = self.put(entry);
                changed(volume, change);
            }
        }
        for (volume, entry) in (0..).map(Volume).zip(&mut self.entries) {
            if entry.changed <= read_at && !std::mem::replace(&mut entry.is_removed, true) {
                changed(volume, Change::Record);
            }
        }
    }

    /// For a change that a catalogue on its way may not know of.
    pub fn amend(&mut self, volume: Volume) -> &mut Entry {
        self.now.0 += 1;
        let entry = &mut self.entries[volume.0 as usize];
        entry.changed = self.now;
        entry
    }

    pub fn dye(&mut self, volume: Volume, dye: Option<Dye>) {
        self.entries[volume.0 as usize].dye_with(dye);
    }

    pub fn find(&self, id: BookId) -> Option<Volume> {
        self.volumes.get(&id).copied()
    }

    /// The books that have not been removed.
    pub fn iter(&self) -> impl Iterator<Item = (Volume, &Entry)> {
        (0..).map(Volume).zip(&self.entries).filter(|(_, entry)| !entry.is_removed)
    }
}

impl Index<Volume> for Stock {
    type Output = Entry;

    fn index(&self, volume: Volume) -> &Entry {
        &self.entries[volume.0 as usize]
    }
}
