//! Where in a book a place is: its path through the contents, and its printed page.

use std::cell::RefCell;
use std::collections::HashMap;

use octavo_publication::{CharOffset, ItemIndex, Layout, Locator, Publication, Target, fold};

/// It parses an item only when a place in it is asked about, and then once.
pub struct Chapters<'a> {
    book: &'a Publication,
    contents: Starts<'a>,
    pages: Starts<'a>,
}

/// Where the entries of a list start.
struct Starts<'a> {
    /// Each with its index in the list. In order of their items.
    targets: Vec<(&'a Target, usize)>,
    /// For each item that has been asked about, its entries in order of their offsets.
    within: RefCell<HashMap<ItemIndex, Vec<(CharOffset, usize)>>>,
}

impl<'a> Chapters<'a> {
    /// Does no work yet.
    pub fn of(book: &'a Publication) -> Self {
        let contents = Starts::new(book.contents().iter().map(|entry| &entry.target));
        Self { book, contents, pages: Starts::new(book.page_list().iter().map(|page| &page.target)) }
    }

    /// Such as "Act III, Scene I". Empty before the first entry.
    pub fn path(&self, place: &Locator) -> String {
        let Some(last) = self.contents.last_begun(self.book, place) else { return String::new() };
        let entries = self.book.contents()[..=last].iter().map(|entry| (entry.depth, entry.label.as_str()));
        Self::labels_down_to(entries, &self.book.metadata().title).join(", ")
    }

    /// The labels from the top of the contents down to the last of `entries`, each of which comes with its depth.
    /// Many books put all their chapters under their own `title`, which is left out.
    pub fn labels_down_to(entries: impl DoubleEndedIterator<Item = (usize, &'a str)>, title: &str) -> Vec<&'a str> {
        let title = fold(title);
        let mut labels = Vec::new();
        let mut reached = usize::MAX;
        for (depth, label) in entries.rev() {
            if depth < reached && (labels.is_empty() || fold(label) != title) {
                labels.push(label);
            }
            reached = reached.min(depth);
            if reached == 0 {
                break;
            }
        }
        labels.reverse();
        labels
    }

    /// The number that the page has in print, or in a book whose pages are fixed.
    pub fn printed_page(&self, place: &Locator) -> Option<String> {
        let listed = self.pages.last_begun(self.book, place).map(|page| self.book.page_list()[page].label.clone());
        let is_fixed = self.book.metadata().layout == Layout::Fixed;
        listed.filter(|label| !label.is_empty()).or_else(|| is_fixed.then(|| (place.item.0 + 1).to_string()))
    }
}

impl<'a> Starts<'a> {
    fn new(targets: impl Iterator<Item = &'a Target>) -> Self {
        let mut targets: Vec<_> = targets.zip(0..).collect();
        targets.sort_by_key(|(target, _)| target.item);
        Self { targets, within: RefCell::default() }
    }

    /// The last entry that starts at or before a place.
    fn last_begun(&self, book: &Publication, place: &Locator) -> Option<usize> {
        let before = self.targets.partition_point(|(target, _)| target.item < place.item);
        let mut within = self.within.borrow_mut();
        let here = within.entry(place.item).or_insert_with(|| {
            let own = self.targets[before..].iter().take_while(|(target, _)| target.item == place.item);
            let mut document = None;
            let mut offset = |id: &String| document.get_or_insert_with(|| book.document(place.item)).offset_of_id(id);
            let start = |(target, index): &(&Target, usize)| {
                (target.fragment.as_ref().and_then(&mut offset).unwrap_or_default(), *index)
            };
            let mut starts: Vec<_> = own.map(start).collect();
            starts.sort();
            starts
        });
        let begun = here.partition_point(|(offset, _)| *offset <= place.offset);
        here[..begun].last().map(|(_, index)| *index).or(self.targets[..before].last().map(|(_, index)| *index))
    }
}
