//! The search of one book: what was typed, exactly or with other punctuation.

use std::ops::Range;

use super::folded::{Case, folded, match_at, matches};
use super::loose::LoosePhrase;
use super::words::is_edge;
use super::{Hit, Prose};
use crate::{CharOffset, Document, ItemIndex, Publication, one_line};

/// Stands for a picture in a document's text. In its reading, a drawing's words follow that.
const OBJECT: char = '\u{fffc}';
/// A match that is further into a drawing than this stands for the whole of it, which keeps each one cheap.
const MOST_DRAWN_LETTERS: usize = 16_384;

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
    /// If it lies within a drawing, which has only one offset: its characters among the
    /// [words](crate::Node::drawn_text) of that.
    pub drawn: Option<Range<u32>>,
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
        let exact = matches(text, &phrase, |found| query.accepts(text, &found).then_some(found.end));
        let mut match_in_whole = whole.match_maker();
        let mut found: Vec<_> = exact.filter_map(|range| match_in_whole(range, Likeness::Exact)).collect();
        let exact = found.len();

        let bare =
            document.reading_without_signs().map(|read| Prose::new(item, &document, read.collect(), query.case()));
        let bare = bare.as_ref().unwrap_or(&whole);
        let text = &bare.folded.text;
        let loose = LoosePhrase::new(&phrase);
        let mut match_in_bare = bare.match_maker();
        for range in loose.matches(text).filter(|found| query.accepts(text, found)) {
            let likeness = match_at(text, range.start, &phrase).map_or(Likeness::Loose, |_| Likeness::Exact);
            let other = match_in_bare(range, likeness).filter(|other| !overlaps_any(&other.hit, &found[..exact]));
            found.extend(other);
        }
        found.sort_by_key(|found| found.hit.start.offset);

        let starts = if found.is_empty() { Vec::new() } else { self.entry_starts(item, &document) };
        for found in &mut found {
            let before = &starts[..starts.partition_point(|(start, _)| *start <= (item, found.hit.start.offset))];
            found.entry = before.last().map(|(_, entry)| *entry);
        }
        found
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

impl Prose<'_> {
    /// As `hit_maker`, for matches that have no entry yet.
    fn match_maker(&self) -> impl FnMut(Range<usize>, Likeness) -> Option<Match> {
        let mut hit_at = self.hit_maker();
        move |range, likeness| {
            let hit = hit_at(range.clone())?;
            Some(Match { hit, likeness, entry: None, drawn: self.drawn_letters(range) })
        }
    }

    fn drawn_letters(&self, range: Range<usize>) -> Option<Range<u32>> {
        let reading = &self.reading.text;
        let read = self.folded.source_range(range, reading);
        let text = self.document.text();
        if !text[self.reading.source_range(read.clone(), text)].chars().eq([OBJECT]) {
            return None;
        }
        let start = reading[..read.start].chars().rev().take(MOST_DRAWN_LETTERS).position(|sign| sign == OBJECT)?;
        Some(start as u32..(start + reading[read].chars().count()) as u32)
    }
}

/// `others` are in order.
fn overlaps_any(hit: &Hit, others: &[Match]) -> bool {
    let next = others.partition_point(|other| other.hit.end <= hit.start.offset);
    others.get(next).is_some_and(|other| other.hit.start.offset < hit.end)
}
