//! Matching the words of a phrase in folded text, whatever punctuation either has.

use std::ops::Range;

use super::folded::{JOINT, is_unspaced};
use super::words::is_edge;

/// A folded phrase as its letters, each with what parts it from the one before.
pub(super) struct LoosePhrase {
    letters: Vec<(Gap, char)>,
    /// Whether punctuation follows the last letter, which must then end a word.
    is_closed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    None,
    /// One mark that may be within a word, as in "o'er", "to-morrow" and "1,000".
    Mark,
    Space,
}

impl LoosePhrase {
    pub(super) fn new(folded: &str) -> Self {
        let mut letters = Vec::new();
        let mut rest = folded;
        while let Some((gap, letter, after)) = next_letter(rest) {
            letters.push((gap, letter));
            rest = after;
        }
        Self { letters, is_closed: !rest.is_empty() }
    }

    /// In order. Each starts a word, or "e.g." would be found in "begin".
    pub(super) fn matches<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let mut resume = 0;
        let starts = self.letters.first().into_iter().flat_map(|(_, first)| text.match_indices(*first));
        starts.filter_map(move |(start, first)| {
            resume = (start >= resume && is_edge(text, start)).then(|| self.end_from(text, start + first.len()))??;
            Some(start..resume)
        })
    }

    /// Where it ends, if all but its first letter follow a byte.
    fn end_from(&self, text: &str, at: usize) -> Option<usize> {
        let mut rest = &text[at..];
        for &(typed, wanted) in &self.letters[1..] {
            let (gap, letter, after) = next_letter(rest)?;
            let is_parted_otherwise = matches!((typed, gap), (Gap::None, Gap::Space) | (Gap::Space, Gap::None));
            if letter != wanted || (is_parted_otherwise && !is_unspaced(letter)) {
                return None;
            }
            rest = after;
        }
        Some(text.len() - rest.len()).filter(|end| !self.is_closed || is_edge(text, *end))
    }
}

/// With what comes before it, and the text after it.
fn next_letter(text: &str) -> Option<(Gap, char, &str)> {
    let (at, letter) = text.char_indices().find(|(_, character)| !is_forgiven(*character))?;
    let gap = match text.as_bytes()[..at] {
        [] => Gap::None,
        [b'\'' | b'-' | b'.' | b',' | JOINT] => Gap::Mark,
        _ => Gap::Space,
    };
    Some((gap, letter, &text[at + letter.len_utf8()..]))
}

/// Spaces and the punctuation of sentences. Symbols count as letters, so that "C++" does not find every "c". A slash
/// is how the end of a line of verse is quoted.
fn is_forgiven(character: char) -> bool {
    character == char::from(JOINT)
        || matches!(character, ' ' | '.' | ',' | ';' | ':' | '!' | '?' | '\'' | '"' | '-' | '/' | '(' | ')' | '[' | ']')
        || matches!(character, '¡' | '¿' | '·' | '՝' | '։' | '׃' | '،' | '؛' | '؟' | '۔' | '।' | '॥' | '・')
        || matches!(character, '、' | '。' | '\u{3008}'..='\u{3011}' | '\u{3014}'..='\u{301f}')
}
