//! Whole words, as a full-text index sees them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::folded::{Case, JOINT, folded, is_unspaced, match_at, matches};
use super::{Hit, Prose};
use crate::{ItemIndex, Publication, fold, one_line};

/// Words are near each other within about two lines of print.
const NEAR_BYTES: usize = 160;

/// What was typed, as folded words with no punctuation. A run of Chinese or Japanese is one word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Words(Vec<String>);

/// How [`Words`] have to stand in the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Closeness {
    /// In order, with only spaces and punctuation between.
    Phrase,
    /// All within a couple of lines, in any order.
    Near,
}

impl Words {
    /// The words of any text.
    pub fn new(typed: &str) -> Self {
        let typed = fold(&one_line(typed));
        Self(typed.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// Each word as the [tokens](Publication::tokens) that an item must have, one after another, to have that word.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = String> {
        self.0.iter().map(|word| tokens(word))
    }

    fn in_order(&self, text: &str, most: usize) -> Vec<Range<usize>> {
        let Some((first, others)) = self.0.split_first() else { return Vec::new() };
        let follow = |end: usize, word: &String| {
            let end = match_at(text, end + text[end..].find(is_letter)?, word)?;
            is_edge(text, end).then_some(end)
        };
        matches(text, first, |found| others.iter().try_fold(whole(text, found)?, follow)).take(most).collect()
    }

    fn together(&self, text: &str, most: usize) -> Vec<Range<usize>> {
        let places = |(index, word)| matches(text, word, |found| whole(text, found)).map(move |found| (found, index));
        let words: BTreeSet<&str> = self.0.iter().map(String::as_str).collect();
        if words.iter().map(|word| word.len()).sum::<usize>() > NEAR_BYTES {
            return Vec::new();
        }
        let mut places: Vec<_> = words.iter().copied().enumerate().flat_map(places).collect();
        places.sort_by_key(|(found, _)| found.end);
        let mut latest = vec![None; words.len()];
        let close = |(found, index): (Range<usize>, usize)| {
            latest[index] = Some(found.start);
            let start = latest.iter().copied().min()?.filter(|start| found.end - start <= NEAR_BYTES)?;
            latest.fill(None);
            Some(start..found.end)
        };
        places.into_iter().filter_map(close).take(most).collect()
    }
}

impl Publication {
    /// An item's text for an index: folded letters and digits, with spaces between words.
    ///
    /// In a script without spaces each character is a token, so that a word of any length is a run of them.
    pub fn tokens(&self, item: ItemIndex) -> String {
        let reading: String = self.document(item).reading().map(|(_, character)| character).collect();
        let text = folded(&reading, Case::Ignored).text;
        let mut all = tokens(&text);
        // A word that a line's end may have split is there in halves. Add it whole, with the words round it.
        let joints: Vec<usize> = memchr::memchr_iter(JOINT, text.as_bytes()).collect();
        for run in joints.chunk_by(|joint, next| next - joint < NEAR_BYTES) {
            let around = text.floor_char_boundary(run[0].saturating_sub(NEAR_BYTES / 2))
                ..text.ceil_char_boundary(run[run.len() - 1] + NEAR_BYTES / 2);
            all.extend([" ", &tokens(&text[around].replace(char::from(JOINT), ""))]);
        }
        all
    }

    /// The first places in an item that have all of some whole words.
    pub fn find_words(&self, item: ItemIndex, words: &Words, closeness: Closeness, most: usize) -> Vec<Hit> {
        let document = self.document(item);
        let prose = Prose::new(item, &document, document.reading().collect(), Case::Ignored);
        let ranges = match closeness {
            Closeness::Phrase => words.in_order(&prose.folded.text, most),
            Closeness::Near => words.together(&prose.folded.text, most),
        };
        prose.hits(ranges.into_iter())
    }
}

fn tokens(folded: &str) -> String {
    let mut tokens = String::with_capacity(folded.len());
    for character in folded.chars() {
        match character {
            _ if !is_letter(character) => tokens.push(' '),
            _ if is_unspaced(character) => tokens.extend([' ', character, ' ']),
            _ => tokens.push(character),
        }
    }
    tokens
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || fold::is_mark(character)
}

/// The end of a match, unless it is only part of a word.
fn whole(text: &str, found: Range<usize>) -> Option<usize> {
    (is_edge(text, found.start) && is_edge(text, found.end)).then_some(found.end)
}

/// Whether a word can start or end at a byte.
pub(super) fn is_edge(text: &str, at: usize) -> bool {
    let joins = |side: Option<char>| side.is_some_and(|character| is_letter(character) && !is_unspaced(character));
    !(joins(text[..at].chars().next_back()) && joins(text[at..].chars().next()))
}
