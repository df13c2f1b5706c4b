//! The search of one book: what was typed, exactly or with other punctuation.

use std::ops::Range;

use super::folded::{Case, folded, match_at, matches};
use super::loose::LoosePhrase;
use super::words::is_edge;
use super::{Hit, Prose};
use crate::{CharOffset, Document, ItemIndex, Publication, one_line};

/// What a reader is looking for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// As they were typed.
    pub words: String,
    /// Whether a match must start and end where words do.
    pub whole_words: bool,
    /// Whether capitals must be where they were typed.
    pub match_case: bool,
}

/// How near a match is to what was typed. The better comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Likeness {
    /// It has the same punctuation.
    Exact,
    /// It has the same words.
    Loose,
}

/// A hit of a [`Query`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Where it is.
    pub hit: Hit,
    /// How near it is to what was typed.
    pub likeness: Likeness,
    /// The entry of the [contents](Publication::contents) that it comes under.
    pub entry: Option<usize>,
}

impl Query {
    /// In any case, and even inside a word.
    pub fn new(words: &str) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    fn case(&self) -> Case {
        if self.match_case { Case::Kept } else { Case::Ignored }
    }

    fn accepts(&self, text: &str, found: &Range<usize>) -> bool {
        !self.whole_words || (is_edge(text, found.start) && is_edge(text, found.end))
    }
}

impl Publication {
    /// Every match in an item, in order. Beyond what [`find`](Self::find) ignores, the words may have any punctuation
    /// between them, and the numbers of lines and the calls of notes.
    pub fn search(&self, item: ItemIndex, query: &Query) -> Vec<Match> {
        let phrase = folded(&one_line(&query.words), query.case()).text;
        if phrase.is_empty() {
            return Vec::new();
        }
        let document = self.document(item);
        let whole = Prose::new(item, &document, document.reading().collect(), query.case());
        let text = &whole.folded.text;
        let exact = whole.hits(matches(text, &phrase, |found| query.accepts(text, &found).then_some(found.end)));

        let bare =
            document.reading_without_signs().map(|read| Prose::new(item, &document, read.collect(), query.case()));
        let bare = bare.as_ref().unwrap_or(&whole);
        let text = &bare.folded.text;
        let loose = LoosePhrase::new(&phrase);
        let mut found: Vec<_> = exact.iter().map(|hit| (hit.clone(), Likeness::Exact)).collect();
        let mut hit_at = bare.hit_maker();
        for range in loose.matches(text).filter(|found| query.accepts(text, found)) {
            let is_exact = match_at(text, range.start, &phrase).is_some();
            if let Some(hit) = hit_at(range).filter(|hit| !overlaps_any(hit, &exact)) {
                found.push((hit, if is_exact { Likeness::Exact } else { Likeness::Loose }));
            }
        }
        found.sort_by_key(|(hit, _)| hit.start.offset);

        let starts = if found.is_empty() { Vec::new() } else { self.entry_starts(item, &document) };
        let entry =
            |hit: &Hit| starts[..starts.partition_point(|(start, _)| *start <= (item, hit.start.offset))].last();
        found
            .into_iter()
            .map(|(hit, likeness)| Match { entry: entry(&hit).map(|(_, entry)| *entry), hit, likeness })
            .collect()
    }

    /// Where each entry of the contents starts, in reading order. Offsets are known only within `item`.
    fn entry_starts(&self, item: ItemIndex, document: &Document) -> Vec<((ItemIndex, CharOffset), usize)> {
        let start = |(index, entry): (usize, &crate::ContentsEntry)| {
            let fragment = entry.target.fragment.as_ref().filter(|_| entry.target.item == item);
            ((entry.target.item, fragment.and_then(|id| document.offset_of_id(id)).unwrap_or_default()), index)
        };
        let mut starts: Vec<_> = self.contents().iter().enumerate().map(start).collect();
        starts.sort_unstable();
        starts
    }
}

/// `others` are in order.
fn overlaps_any(hit: &Hit, others: &[Hit]) -> bool {
    let next = others.partition_point(|other| other.end <= hit.start.offset);
    others.get(next).is_some_and(|other| other.start.offset < hit.end)
}
