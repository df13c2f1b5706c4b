//! Places in a book that survive any change of layout, and most changes of text.

use serde::{Deserialize, Serialize};

use crate::{Document, Publication};

/// Characters quoted on each side of a place: enough to be unique in a novel.
const QUOTE_CHARS: usize = 40;

/// A side of a quote with fewer letters than this would match by chance.
pub(crate) const TELLING_LETTERS: usize = 12;

/// A position in the reading order, from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ItemIndex(pub usize);

/// A count of characters from the start of a [`Document`], which defines what counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CharOffset(pub u32);

impl CharOffset {
    /// A fragment for a place that has no id. It has a space, which an id may not.
    pub(crate) fn as_fragment(self) -> String {
        format!("offset {}", self.0)
    }

    pub(crate) fn from_fragment(fragment: &str) -> Option<Self> {
        fragment.strip_prefix("offset ")?.parse().ok().map(Self)
    }
}

/// The text on both sides of a place, with white space collapsed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quote {
    /// What leads up to it.
    pub before: String,
    /// What starts at it.
    pub after: String,
}

impl Quote {
    /// The letters to look for, the surest first, each with the byte in it at which the place lies.
    pub(crate) fn patterns(&self) -> Vec<(String, usize)> {
        let before = letters(&self.before);
        let after = letters(&self.after);
        let mut patterns = vec![(format!("{before}{after}"), before.len())];
        let sides = [(after, 0), (before.clone(), before.len())];
        patterns.extend(sides.into_iter().filter(|(side, _)| side.chars().count() >= TELLING_LETTERS));
        patterns.retain(|(pattern, _)| !pattern.is_empty());
        patterns
    }

    /// Where the place falls in the gap between two letters: still after a word, or before an opening quotation mark.
    pub(crate) fn spot_in(&self, start: usize, end: usize) -> usize {
        let lead = self.after.chars().position(char::is_alphanumeric);
        let trail = self.before.chars().rev().position(char::is_alphanumeric);
        match (trail, lead) {
            (Some(trail @ 0), _) | (Some(trail), None) => (start + trail).min(end),
            (_, lead) => end.saturating_sub(lead.unwrap_or(end)).max(start),
        }
    }
}

/// A place in a book.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Locator {
    /// The item of the reading order.
    pub item: ItemIndex,
    /// The character in that item.
    pub offset: CharOffset,
    /// The words there, by which the place is found again in a revised copy.
    pub quote: Quote,
}

impl Locator {
    /// The start of any book.
    pub fn start() -> Self {
        Self::default()
    }

    /// The place at `offset` in the document of `item`. An offset past the end means the end.
    pub fn new(item: ItemIndex, document: &Document, offset: CharOffset) -> Self {
        Self::at_byte(item, document, offset.min(document.end()), document.byte_at(offset))
    }

    /// The place at an offset whose byte in the document's text is known.
    pub(crate) fn at_byte(item: ItemIndex, document: &Document, offset: CharOffset, byte: usize) -> Self {
        let text = document.text();
        let before = excerpt(text[..byte].chars().rev()).chars().rev().collect();
        let quote = Quote { before, after: excerpt(text[byte..].chars()) };
        Self { item, offset, quote }
    }

    /// This place in a book whose text may have changed, or `None` if its words are gone.
    ///
    /// Only letters and digits are compared, so new punctuation, case or white space does not matter. A match of both
    /// sides of the quote beats a match of one, and among equals the nearest to the old place wins.
    ///
    /// This reads the book afresh. For many places, use [`Quotations::find`](crate::Quotations::find).
    pub fn find_in(&self, book: &Publication) -> Option<Self> {
        if book.item(self.item).is_some()
            && let Some(here) = self.unmoved_in(&book.document(self.item))
        {
            return Some(here);
        }
        let mut patterns = self.quote.patterns();
        let mut items: Vec<ItemIndex> = book.item_indices().collect();
        items.sort_by_key(|item| item.0.abs_diff(self.item.0));
        let mut best = None;
        for item in items {
            let document = book.document(item);
            let text = letters(document.text());
            let found = patterns
                .iter()
                .enumerate()
                .find_map(|(rank, pattern)| Some((rank, self.nearest(&document, &text, pattern)?)));
            if let Some((rank, offset)) = found {
                // Later items need only be searched for better patterns.
                patterns.truncate(rank);
                best = Some(Self::new(item, &document, offset));
            }
            if patterns.is_empty() {
                break;
            }
        }
        best
    }

    /// This place in a book whose text may have changed: where its words are, or else as near its old position as
    /// exists.
    pub fn reanchor(&self, book: &Publication) -> Self {
        self.find_in(book).unwrap_or_else(|| {
            let item = self.item.min(book.item_indices().next_back().unwrap_or_default());
            Self::new(item, &book.document(item), self.offset)
        })
    }

    /// A passage with the words `text` in a book whose text may have changed, or `None` if it is gone.
    ///
    /// It is found by the quotes at its ends, so words inside it may differ. Failing that, it is found by its own
    /// words.
    pub fn find_range(start: &Self, end: &Self, text: &str, book: &Publication) -> Option<(Self, Self)> {
        Self::find_range_by(start, end, text, |place| place.find_in(book))
    }

    pub(crate) fn find_range_by(
        start: &Self,
        end: &Self,
        text: &str,
        find: impl Fn(&Self) -> Option<Self>,
    ) -> Option<(Self, Self)> {
        let length = if start.item == end.item { end.offset.0.saturating_sub(start.offset.0) } else { u32::MAX };
        let by_ends = find(start).and_then(|from| {
            let item = ItemIndex(from.item.0.saturating_add(end.item.0.saturating_sub(start.item.0)));
            let offset = if item == from.item { CharOffset(from.offset.0.saturating_add(length)) } else { end.offset };
            let to = find(&Self { item, offset, quote: end.quote.clone() })?;
            let is_in_proportion = to.item != from.item
                || (length.div_ceil(2)..=length.saturating_mul(2)).contains(&to.offset.0.checked_sub(from.offset.0)?);
            (to.item == item && is_in_proportion).then_some((from, to))
        });
        by_ends.or_else(|| {
            let quote = Quote { before: String::new(), after: text.to_owned() };
            let is_telling = letters(text).chars().count() >= TELLING_LETTERS;
            let from = find(&is_telling.then_some(Self { quote, ..*start })?)?;
            let offset = CharOffset(from.offset.0.saturating_add(text.chars().count() as u32));
            let quote = Quote { before: text.to_owned(), after: String::new() };
            let to = find(&Self { item: from.item, offset, quote })?;
            Some((from, to))
        })
    }

    /// This place at its old offset in the document of its item, if its words are still there or it has none.
    pub(crate) fn unmoved_in(&self, document: &Document) -> Option<Self> {
        let here = Self::new(self.item, document, self.offset);
        (here == *self || self.quote == Quote::default()).then_some(here)
    }

    /// Of the matches of a pattern in a document's letters, the offset nearest to this place.
    fn nearest(&self, document: &Document, letters: &str, (pattern, split): &(String, usize)) -> Option<CharOffset> {
        let mut wanted = letters.match_indices(pattern.as_str()).map(|(at, _)| at + split).peekable();
        wanted.peek()?;
        let mut offsets = Vec::new();
        let mut passed = 0;
        let mut gap_start = 0;
        for (offset, character) in document.text().chars().enumerate().filter(|(_, c)| c.is_alphanumeric()) {
            if wanted.next_if(|at| *at <= passed).is_some() {
                offsets.push(self.quote.spot_in(gap_start, offset));
            }
            passed += character.to_lowercase().map(char::len_utf8).sum::<usize>();
            gap_start = offset + 1;
        }
        offsets.extend(wanted.next().map(|_| self.quote.spot_in(gap_start, document.end().0 as usize)));
        let offsets = offsets.into_iter().map(|offset| CharOffset(offset as u32));
        offsets.min_by_key(|offset| offset.0.abs_diff(self.offset.0))
    }
}

fn excerpt(characters: impl Iterator<Item = char>) -> String {
    let mut after_space = false;
    let spaced = characters.map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !(std::mem::replace(&mut after_space, *c == ' ') && *c == ' ')).take(QUOTE_CHARS).collect()
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
