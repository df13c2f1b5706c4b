//! A book's folded text with no spaces or dashes, in which other programs' quotations are placed.
//!
//! A short quotation can match everywhere, so only the matches that could be the best are ever looked at.

use std::cmp::Reverse;
use std::ops::Range;

use super::Quotation;
use super::haystack::{Haystack, Search};
use super::mapped::Mapped;
use super::words::is_edge;
use crate::{Document, ItemIndex, Locator, fold};

/// Of the words on each side of a quotation, what is compared: over a line of print in any script.
const CONTEXT_BYTES: usize = 256;

/// Matches inside other words that are passed in each direction, in search of one that is a whole word.
const MOST_PART_WORDS: usize = 1_000;

/// Matches of part of the context that are compared in each direction. A part that has more tells nothing.
const MOST_PART_CONTEXTS: usize = 64;

#[derive(Debug)]
pub(super) struct Squeezed {
    /// Each item's text without ruby annotations. If it has those or lone signs, also with the first and without the second.
    forms: Vec<(ItemIndex, Mapped)>,
    haystack: Haystack,
}

impl Squeezed {
    pub(super) fn new(documents: &[Document]) -> Self {
        let mut forms = Vec::new();
        for (item, document) in documents.iter().enumerate() {
            forms.push((ItemIndex(item), squeeze(document.reading())));
            if document.named("rt").next().is_some() {
                forms.push((ItemIndex(item), squeeze(document.text().char_indices())));
            }
            forms.extend(document.reading_without_signs().map(|reading| (ItemIndex(item), squeeze(reading))));
        }
        Self { haystack: Haystack::new(forms.iter().map(|(_, form)| form.text.as_str())), forms }
    }

    pub(super) fn place(&self, quotation: &Quotation, documents: &[Document]) -> Option<(Locator, Locator)> {
        let before = squeeze(quotation.before.char_indices()).text.into_bytes();
        let exact = squeeze(quotation.exact.char_indices()).text.into_bytes();
        let after = squeeze(quotation.after.char_indices()).text.into_bytes();
        if exact.is_empty() {
            return None;
        }
        let (near_item, near_offset) = quotation.near;
        let near = documents.get(near_item.0).filter(|document| near_offset < document.end());
        let query = Query {
            book: self,
            documents,
            before: tail(&before, CONTEXT_BYTES),
            exact: &exact,
            after: head(&after, CONTEXT_BYTES),
            near_item,
            near_byte: near.map_or(0, |document| document.byte_at(near_offset)),
        };
        let Candidate { item, bytes, .. } = query.best()?;
        let document = &documents[item.0];
        let locator = |byte| Locator::at_byte(item, document, document.offset_at(byte), byte);
        Some((locator(bytes.start), locator(bytes.end)))
    }

    fn forms_of(&self, item: ItemIndex) -> Range<usize> {
        self.forms.partition_point(|(of, _)| *of < item)..self.forms.partition_point(|(of, _)| *of <= item)
    }
}

struct Query<'a> {
    book: &'a Squeezed,
    documents: &'a [Document],
    before: &'a [u8],
    exact: &'a [u8],
    after: &'a [u8],
    near_item: ItemIndex,
    near_byte: usize,
}

/// A match of a quotation's own words.
struct Candidate {
    item: ItemIndex,
    /// In the item's text.
    bytes: Range<usize>,
    /// How many bytes round it are as quoted.
    context: usize,
    is_where_expected: bool,
    is_whole_words: bool,
}

impl Query<'_> {
    fn best(&self) -> Option<Candidate> {
        let whole = self.nearest(self.before, self.after);
        if whole.is_some() || (self.before.is_empty() && self.after.is_empty()) {
            return whole;
        }
        let mut best = self.nearest(&[], &[])?;
        let mut length = self.before.len().max(self.after.len());
        while length > 0 {
            let mut candidates = vec![best];
            if length <= self.before.len() {
                candidates.extend(self.several(tail(self.before, length), &[]));
            }
            if length <= self.after.len() {
                candidates.extend(self.several(&[], head(self.after, length)));
            }
            best = self.best_of(candidates)?;
            // Any match that has not been seen has less than `length` bytes of context on each side.
            if best.context > 2 * (length - 1) {
                break;
            }
            length /= 2;
        }
        Some(best)
    }

    fn best_of(&self, candidates: Vec<Candidate>) -> Option<Candidate> {
        candidates.into_iter().min_by_key(|candidate| {
            let Candidate { item, bytes, context, is_where_expected, is_whole_words } = candidate;
            let distance = (item.0.abs_diff(self.near_item.0), bytes.start.abs_diff(self.near_byte));
            (Reverse((*context, *is_where_expected, *is_whole_words)), distance, *item, bytes.start)
        })
    }

    /// The best of the nearest matches that have this context: in the expected item, or else in the closest others.
    fn nearest(&self, before: &[u8], after: &[u8]) -> Option<Candidate> {
        let haystack = &self.book.haystack;
        let pattern = [before, self.exact, after].concat();
        let search = haystack.search(&pattern);
        let lead = before.len();
        let mut candidates = self.in_item(&search, lead, self.near_item);
        if !candidates.iter().any(|candidate| candidate.is_whole_words || candidate.is_where_expected) {
            let forms = self.book.forms_of(self.near_item);
            let earlier = self.up_to_whole_words(search.backward(0..haystack.part(forms.start).start), lead);
            let later =
                self.up_to_whole_words(search.forward(haystack.part(forms.end).start..haystack.whole().end), lead);
            for other in earlier.iter().chain(&later) {
                candidates.extend(self.in_item(&search, lead, other.item));
            }
            candidates.extend(earlier.into_iter().chain(later));
        }
        self.best_of(candidates)
    }

    /// An item's matches on both sides of the expected byte.
    fn in_item(&self, search: &Search, lead: usize, item: ItemIndex) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for form in self.book.forms_of(item) {
            let span = self.book.haystack.part(form);
            let pivot = self.pivot(form, lead);
            candidates.extend(self.up_to_whole_words(search.backward(span.start..pivot), lead));
            candidates.extend(self.up_to_whole_words(search.forward(pivot..span.end), lead));
        }
        candidates
    }

    /// The first match and, if that is inside a word, the first that is not.
    fn up_to_whole_words(&self, matches: impl Iterator<Item = usize>, lead: usize) -> Vec<Candidate> {
        let mut candidates = matches.take(MOST_PART_WORDS).map(|at| self.candidate(at + lead));
        let Some(first) = candidates.next() else { return Vec::new() };
        let whole = if first.is_whole_words { None } else { candidates.find(|candidate| candidate.is_whole_words) };
        [first].into_iter().chain(whole).collect()
    }

    /// The nearest matches that have this much of the context.
    fn several(&self, before: &[u8], after: &[u8]) -> Vec<Candidate> {
        let haystack = &self.book.haystack;
        let pattern = [before, self.exact, after].concat();
        let search = haystack.search(&pattern);
        let pivot = self.pivot(self.book.forms_of(self.near_item).start, before.len());
        let earlier = search.backward(0..pivot).take(MOST_PART_CONTEXTS);
        let later = search.forward(pivot..haystack.whole().end).take(MOST_PART_CONTEXTS);
        earlier.chain(later).map(|at| self.candidate(at + before.len())).collect()
    }

    /// Where in a form a pattern would start whose own words, `lead` bytes into it, were at the expected byte.
    fn pivot(&self, form: usize, lead: usize) -> usize {
        let position = self.book.forms.get(form).map_or(0, |(_, text)| text.position_of(self.near_byte));
        self.book.haystack.part(form).start + position.saturating_sub(lead)
    }

    fn candidate(&self, position: usize) -> Candidate {
        let (form, start) = self.book.haystack.locate(position);
        let (item, form) = &self.book.forms[form];
        let end = start + self.exact.len();
        let text = self.documents[item.0].text();
        let bytes = form.source_range(start..end, text);
        let squeezed = form.text.as_bytes();
        Candidate {
            item: *item,
            context: shared(squeezed[..start].iter().rev(), self.before.iter().rev())
                + shared(squeezed[end..].iter(), self.after.iter()),
            is_where_expected: *item == self.near_item && self.near_byte > 0 && bytes.start == self.near_byte,
            is_whole_words: is_edge(text, bytes.start) && is_edge(text, bytes.end),
            bytes,
        }
    }
}

/// Folded text with no spaces, dashes or pictures.
fn squeeze(characters: impl Iterator<Item = (usize, char)>) -> Mapped {
    let mut squeezed = Mapped::default();
    for (byte, character) in characters {
        fold::fold_character(character, |part| {
            if !matches!(part, ' ' | '-' | '\u{fffc}') {
                squeezed.push_folded(byte, part);
            }
        });
    }
    squeezed
}

fn head(bytes: &[u8], most: usize) -> &[u8] {
    &bytes[..most.min(bytes.len())]
}

fn tail(bytes: &[u8], most: usize) -> &[u8] {
    &bytes[bytes.len().saturating_sub(most)..]
}

fn shared<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}
