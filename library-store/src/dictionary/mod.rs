//! Offline dictionaries, in the StarDict and dictd formats.

mod adding;
mod article;
mod articles;
mod dictd;
mod fields;
mod files;
mod headwords;
mod installed;
mod irregular;
mod marked_up;
mod one;
mod stardict;
mod stems;
mod tar;
mod typed;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use octavo_publication::one_line;

use crate::{Error, Result};
pub(crate) use adding::is_dictionary;
pub use article::{Article, Paragraph, Run, Style};
pub(crate) use installed::Installed;
pub use installed::system_dictionary_folders;
use one::Dictionary;

/// Some dictionaries, in the order in which they are asked.
#[derive(Default)]
pub struct Dictionaries {
    opened: Vec<Arc<Dictionary>>,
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

/// A dictionary, as a list of them shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DictionaryFacts {
    /// What it calls itself.
    pub name: String,
    /// The language of its headwords, if that can be told.
    pub language: Option<String>,
    /// Its `.ifo` or `.index` file.
    pub path: PathBuf,
}

impl Dictionaries {
    /// Opens every dictionary in and below a folder, in name order, and reads their headwords into memory.
    pub fn open(folder: &Path) -> Self {
        let mut all = Self::default();
        for path in files::find(folder) {
            match Dictionary::open(&path).and_then(Dictionary::loaded) {
                Ok(dictionary) => all.opened.push(Arc::new(dictionary)),
                Err(error) => all.problems.push(error),
            }
        }
        all
    }

    /// Whether there is none to look in.
    pub fn is_empty(&self) -> bool {
        self.opened.is_empty()
    }

    /// Whether any is, or may be, a dictionary of a language.
    pub fn may_cover(&self, language: Option<&str>) -> bool {
        self.opened.iter().any(|dictionary| dictionary.may_cover(language))
    }

    /// Those that there are.
    pub fn list(&self) -> Vec<DictionaryFacts> {
        self.opened.iter().map(|dictionary| dictionary.facts.clone()).collect()
    }

    /// Why some could not be opened.
    pub fn problems(&self) -> &[Error] {
        &self.problems
    }

    /// What each dictionary says of a word, or failing that of its stem, ignoring what
    /// [`fold`](octavo_publication::fold()) does.
    ///
    /// The closest matches come first. A damaged article is an error only if nothing else was found.
    pub fn look_up(&self, word: &str) -> Result<Vec<Definition>> {
        let plain = |Article { dictionary, headword, text, .. }| Definition { dictionary, headword, text };
        Ok(self.articles(word, None)?.into_iter().map(plain).collect())
    }

    /// As [`look_up`](Self::look_up), with the articles' formatting, for a word from a book in some language.
    ///
    /// The dictionaries of that language come first, and then those of no known language. The rest are asked only if
    /// none of these has the word.
    pub fn articles(&self, word: &str, language: Option<&str>) -> Result<Vec<Article>> {
        let word = one_line(word);
        let (likely, others): (Vec<_>, Vec<_>) = self.opened.iter().partition(|it| it.may_cover(language));
        let mut found = Vec::new();
        let mut failure = None;
        for dictionaries in [likely, others] {
            for dictionary in dictionaries {
                let is_unsure = language.is_some() && dictionary.facts.language.is_none();
                for outcome in dictionary.look_up(&word) {
                    match outcome {
                        Ok((closeness, article)) => found.push(((is_unsure, closeness), article)),
                        Err(error) => failure = Some(error),
                    }
                }
            }
            found.retain(|(_, article)| !article.text.is_empty());
            if !found.is_empty() {
                found.sort_by_key(|(rank, _)| *rank);
                return Ok(found.into_iter().map(|(_, article)| article).collect());
            }
        }
        failure.map_or(Ok(Vec::new()), Err)
    }
}
