//! Placing many passages in one book: those that another program quoted, and those marked in another edition.

use std::sync::OnceLock;

use super::letters::Letters;
use super::squeezed::Squeezed;
use crate::locator::TELLING_LETTERS;
use crate::{CharOffset, Document, ItemIndex, Locator, Publication};

/// A passage by its words, and whatever else is known of where it is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Quotation {
    /// Its words.
    pub exact: String,
    /// The words before it, or none.
    pub before: String,
    /// The words after it, or none.
    pub after: String,
    /// Where it is thought to start.
    pub near: (ItemIndex, CharOffset),
}

/// A whole book in memory, for placing many quotations and locators.
#[derive(Debug)]
pub struct Quotations {
    documents: Vec<Document>,
    squeezed: OnceLock<Squeezed>,
    letters: OnceLock<Letters>,
}

impl Quotations {
    /// Reads every item.
    pub fn new(book: &Publication) -> Self {
        let documents = book.item_indices().map(|item| book.document(item)).collect();
        Self { documents, squeezed: OnceLock::new(), letters: OnceLock::new() }
    }

    /// The tree of an item.
    pub fn document(&self, item: ItemIndex) -> Option<&Document> {
        self.documents.get(item.0)
    }

    /// The start and end of a passage, whatever was made of its spaces, hyphens, ruby, line numbers and note calls.
    /// Where its words come more than once, the best match of the words round it wins, then the nearest.
    pub fn place(&self, quotation: &Quotation) -> Option<(Locator, Locator)> {
        self.squeezed.get_or_init(|| Squeezed::new(&self.documents)).place(quotation, &self.documents)
    }

    /// As [`Locator::find_in`], without reading the book again.
    pub fn find(&self, place: &Locator) -> Option<Locator> {
        let unmoved = self.document(place.item).and_then(|document| place.unmoved_in(document));
        unmoved.or_else(|| self.letters.get_or_init(|| Letters::new(&self.documents)).find(place, &self.documents))
    }

    /// As [`Locator::find_range`], without reading the book again, and also if `text` leaves out line numbers and
    /// note calls.
    pub fn find_range(&self, start: &Locator, end: &Locator, text: &str) -> Option<(Locator, Locator)> {
        Locator::find_range_by(start, end, text, |place| self.find(place)).or_else(|| {
            let is_telling = text.chars().filter(|letter| letter.is_alphanumeric()).count() >= TELLING_LETTERS;
            let near = (start.item, start.offset);
            is_telling.then(|| self.place(&Quotation { exact: text.into(), near, ..Quotation::default() }))?
        })
    }
}
