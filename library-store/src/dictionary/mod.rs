//! Offline dictionaries in the StarDict format.

mod articles;
mod fields;
mod headwords;
mod stems;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use octavo_publication::{decode_text, fold, one_line};
use walkdir::WalkDir;

use crate::error::{at, invalid};
use crate::{Error, Result};
use articles::Articles;
use headwords::Headwords;

/// Of a list of headwords or synonyms, inflated: room for the most words that it may have.
const MOST_LIST_BYTES: u64 = 512 << 20;

/// Of the `.ifo` file, which is a dozen lines.
const MOST_FACT_BYTES: u64 = 1 << 20;

/// Articles that one dictionary gives for one word.
const MOST_ARTICLES: usize = 20;

/// Archives are often unpacked into a folder of their own inside another.
const FOLDER_DEPTH: usize = 4;

/// The dictionaries in a folder.
#[derive(Default)]
pub struct Dictionaries {
    opened: Vec<Dictionary>,
    problems: Vec<Error>,
}

/// What one dictionary says of a word. None of it has control characters, but for line feeds in the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Definition {
    /// The dictionary's name.
    pub dictionary: String,
    /// The word as the dictionary files it.
    pub headword: String,
    /// The article, as plain text.
    pub text: String,
}

impl Dictionaries {
    /// Opens every dictionary in and below a folder, in name order, and reads their headwords into memory.
    pub fn open(folder: &Path) -> Self {
        let mut all = Self::default();
        let entries = WalkDir::new(folder).max_depth(FOLDER_DEPTH).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.ends_with(".ifo") && !name.starts_with('.') {
                match Dictionary::open(entry.path()) {
                    Ok(dictionary) => all.opened.push(dictionary),
                    Err(error) => all.problems.push(error),
                }
            }
        }
        all
    }

    /// Whether there is none to look in.
    pub fn is_empty(&self) -> bool {
        self.opened.is_empty()
    }

    /// Why some could not be opened.
    pub fn problems(&self) -> &[Error] {
        &self.problems
    }

    /// What each dictionary says of a word, or failing that of its stem, ignoring what [`fold`] does.
    ///
    /// The closest matches come first. A damaged article is an error only if nothing else was found.
    pub fn look_up(&self, word: &str) -> Result<Vec<Definition>> {
        let word = one_line(word);
        let forms = stems::forms(&fold(&word));
        let spelling = word.trim_matches(|c: char| !c.is_alphanumeric());
        let mut found = Vec::new();
        let mut failure = None;
        for dictionary in &self.opened {
            let mut tries = forms.iter().map(|form| dictionary.headwords.find(form)).enumerate();
            let Some((rank, mut entries)) = tries.find(|(_, entries)| !entries.is_empty()) else { continue };
            entries.sort_by_key(|entry| (entry.word != spelling, entry.word != spelling.to_lowercase()));
            for entry in entries.into_iter().take(MOST_ARTICLES) {
                match dictionary.define(entry) {
                    Ok(definition) => found.push((rank, definition)),
                    Err(error) => failure = Some(error),
                }
            }
        }
        found.sort_by_key(|(rank, _)| *rank);
        let found: Vec<_> = found.into_iter().map(|(_, found)| found).filter(|found| !found.text.is_empty()).collect();
        failure.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }
}

struct Dictionary {
    name: String,
    /// The types of every article's fields, or empty if each field says its own.
    types: String,
    headwords: Headwords,
    articles: Articles,
}

impl Dictionary {
    fn open(path: &Path) -> Result<Self> {
        let text = decode_text(read_within(path, MOST_FACT_BYTES)?);
        if !text.trim_start().starts_with("StarDict's dict ifo file") {
            return Err(at(path)(invalid("it does not describe a StarDict dictionary")));
        }
        let pairs = text.split(['\r', '\n']).filter_map(|line| line.split_once('='));
        let facts: HashMap<&str, &str> = pairs.map(|(key, value)| (key.trim(), value.trim())).collect();
        let fact = |key| facts.get(key).copied().unwrap_or_default();

        let needed = |part| beside(path, part).ok_or_else(|| at(path)(invalid(format!("its .{part} file is missing"))));
        let index = needed("idx")?;
        let articles = needed("dict")?;
        let offset_bytes = if fact("idxoffsetbits") == "64" { 8 } else { 4 };
        let synonyms =
            beside(path, "syn").map(|path| read_within(&path, MOST_LIST_BYTES)).transpose()?.unwrap_or_default();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: one_line(if fact("bookname").is_empty() { &stem } else { fact("bookname") }),
            types: fact("sametypesequence").to_owned(),
            headwords: Headwords::new(read_within(&index, MOST_LIST_BYTES)?, offset_bytes, &synonyms)
                .map_err(at(&index))?,
            articles: Articles::open(&articles).map_err(at(&articles))?,
        })
    }

    fn define(&self, entry: headwords::Headword) -> Result<Definition> {
        let article = self.articles.read(entry.offset, entry.size).map_err(at(&self.articles.path))?;
        let headword = one_line(&entry.word);
        let text = fields::text(&article, &self.types);
        // Many articles start by repeating their headword.
        let rest = text.strip_prefix(&headword).and_then(|rest| rest.strip_prefix('\n'));
        Ok(Definition { dictionary: self.name.clone(), text: rest.unwrap_or(&text).to_owned(), headword })
    }
}

/// The file of a dictionary that has an extension, compressed or not.
fn beside(ifo: &Path, extension: &str) -> Option<PathBuf> {
    let endings = ["", ".dz", ".gz"].map(|packing| format!("{extension}{packing}"));
    let endings = endings.into_iter().flat_map(|ending| [ending.clone(), ending.to_uppercase()]);
    endings.map(|ending| ifo.with_extension(ending)).find(|path| path.is_file())
}

fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dz") || ending.eq_ignore_ascii_case("gz"))
}

fn read_within(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || -> io::Result<_> {
        let file = File::open(path)?;
        let stored_size = file.metadata()?.len();
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if is_packed(path) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        if stored_size > limit || source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(invalid(format!("it is over the limit of {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(at(path))
}
