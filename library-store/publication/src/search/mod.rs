//! Finding text in a book: the tree is read as prose, the prose is folded, and matches are mapped back to offsets.

mod folded;
mod haystack;
mod letters;
mod loose;
mod mapped;
mod query;
mod quotation;
mod squeezed;
mod words;

use std::ops::Range;

use crate::{CharOffset, Document, ItemIndex, Locator, Publication, one_line};
use folded::Case;
use mapped::Mapped;
pub use query::{Likeness, Match, Query};
pub use quotation::{Quotation, Quotations};
pub use words::{Closeness, Words};

/// About a line of a list of hits on each side.
const CONTEXT_CHARS: usize = 50;

/// A place where words were found. Its three strings are parts of one line, and can be joined as they are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    /// Its first character.
    pub start: Locator,
    /// Just past its last character, in the same item.
    pub end: CharOffset,
    /// The words that lead up to it.
    pub before: String,
    /// Its words as the book has them.
    pub text: String,
    /// The words that follow it.
    pub after: String,
}

impl Publication {
    /// Every place in an item where a phrase is, in order, even inside a word.
    ///
    /// It ignores what [`fold`](crate::fold()) does, and markup, ruby annotations and hyphens at the ends of lines.
    pub fn find(&self, item: ItemIndex, words: &str) -> Vec<Hit> {
        let phrase = folded::folded(&one_line(words), Case::Ignored).text;
        if phrase.is_empty() {
            return Vec::new();
        }
        let document = self.document(item);
        let prose = Prose::new(item, &document, document.reading().collect(), Case::Ignored);
        prose.hits(folded::matches(&prose.folded.text, &phrase, |found| Some(found.end)))
    }
}

/// An item, ready to be searched.
struct Prose<'a> {
    item: ItemIndex,
    document: &'a Document,
    /// Made from the document's text.
    reading: Mapped,
    /// Made from the reading.
    folded: Mapped,
}

impl<'a> Prose<'a> {
    fn new(item: ItemIndex, document: &'a Document, reading: Mapped, case: Case) -> Self {
        Self { item, folded: folded::folded(&reading.text, case), reading, document }
    }

    fn hits(&self, ranges: impl Iterator<Item = Range<usize>>) -> Vec<Hit> {
        ranges.filter_map(self.hit_maker()).collect()
    }

    /// Makes the hits for ranges of the folded text, which come in order, so that characters are counted only once.
    fn hit_maker(&self) -> impl FnMut(Range<usize>) -> Option<Hit> {
        let text = self.document.text();
        let reading = self.reading.text.as_str();
        let mut counted = 0;
        let mut offset = 0;
        move |range| {
            let read = self.folded.source_range(range, reading);
            let bytes = self.reading.source_range(read.clone(), text);
            offset += text.get(counted..bytes.start)?.chars().count() as u32;
            counted = bytes.start;
            Some(Hit {
                start: Locator::at_byte(self.item, self.document, CharOffset(offset), bytes.start),
                end: CharOffset(offset + text[bytes].chars().count() as u32),
                before: context(reading[..read.start].chars().rev()).chars().rev().collect(),
                text: line(reading[read.clone()].chars()).collect(),
                after: context(reading[read.end..].chars()),
            })
        }
    }
}

/// The start of some text, cut between words if it has any.
fn context(characters: impl Iterator<Item = char>) -> String {
    // The bound on what is looked at keeps a hit cheap, however much blank space is near it.
    let mut line = line(characters.take(CONTEXT_CHARS * 8));
    let text: String = line.by_ref().take(CONTEXT_CHARS).collect();
    let is_in_word = line.next().is_some_and(|next| next != ' ' && !folded::is_unspaced(next));
    let end = text.rfind(' ').filter(|space| is_in_word && *space > text.len() / 2);
    text[..end.unwrap_or(text.len())].trim_end().to_owned()
}

/// Text with single spaces, and nothing that would steer a terminal or stands for a picture.
fn line(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let mut after_space = false;
    characters
        .map(|c| if c.is_whitespace() || c == '\u{fffc}' { ' ' } else { c })
        .filter(|c| !c.is_control() && !matches!(c, '\u{ad}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'))
        .filter(move |c| !(std::mem::replace(&mut after_space, *c == ' ') && *c == ' '))
}
