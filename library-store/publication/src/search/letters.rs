//! A book's letters and digits, in which locators are found again. [`Locator::find_in`] is the plain version.

use super::haystack::{Haystack, Search};
use super::mapped::Mapped;
use crate::{CharOffset, Document, ItemIndex, Locator};

#[derive(Debug)]
pub(super) struct Letters {
    /// One for each item.
    items: Vec<Mapped>,
    haystack: Haystack,
}

impl Letters {
    pub(super) fn new(documents: &[Document]) -> Self {
        let items: Vec<Mapped> = documents.iter().map(letters).collect();
        Self { haystack: Haystack::new(items.iter().map(|letters| letters.text.as_str())), items }
    }

    /// Where a place's words are now.
    pub(super) fn find(&self, place: &Locator, documents: &[Document]) -> Option<Locator> {
        place.quote.patterns().iter().find_map(|(pattern, split)| {
            let search = self.haystack.search(pattern.as_bytes());
            let item = self.nearest_item(&search, place.item)?;
            let document = &documents[item.0];
            let span = self.haystack.part(item.0);
            let letters = &self.items[item.0];
            let pivot = span.start + letters.position_of(document.byte_at(place.offset)).saturating_sub(*split);
            // The place lies in a gap beside its letters, so the nearest match can be the second on either side.
            let matches = search.backward(span.start..pivot).take(2).chain(search.forward(pivot..span.end).take(2));
            let offsets = matches.map(|at| {
                let (start, end) = gap_before(at - span.start + split, letters, document);
                CharOffset(place.quote.spot_in(start.0 as usize, end.0 as usize) as u32)
            });
            let nearest = offsets.min_by_key(|offset| (offset.0.abs_diff(place.offset.0), *offset))?;
            Some(Locator::new(item, document, nearest))
        })
    }

    fn nearest_item(&self, search: &Search, near: ItemIndex) -> Option<ItemIndex> {
        let pivot = self.haystack.part(near.0).start;
        let item_of = |at| ItemIndex(self.haystack.locate(at).0);
        let later = search.forward(pivot..self.haystack.whole().end).next().map(item_of);
        if later == Some(near) {
            return later;
        }
        let earlier = search.backward(0..pivot).next().map(item_of);
        earlier.into_iter().chain(later).min_by_key(|item| item.0.abs_diff(near.0))
    }
}

fn letters(document: &Document) -> Mapped {
    let mut letters = Mapped::default();
    for (byte, character) in document.text().char_indices().filter(|(_, character)| character.is_alphanumeric()) {
        for lower in character.to_lowercase() {
            letters.push(byte, lower);
        }
    }
    letters
}

/// The spaces and punctuation before the letter at a byte, or after the last letter.
fn gap_before(at: usize, letters: &Mapped, document: &Document) -> (CharOffset, CharOffset) {
    let offset_of = |at| document.offset_at(letters.source(at));
    let previous = at.checked_sub(1).map(|last| offset_of(letters.text.floor_char_boundary(last)));
    let start = CharOffset(previous.map_or(0, |previous| previous.0 + 1));
    (start, if at < letters.text.len() { offset_of(at) } else { document.end() })
}
