//! Finds where in a book each incoming mark belongs.

use std::collections::BTreeMap;

use octavo_publication::{CharOffset, ItemIndex, Locator, Publication, Quotation, Quotations, one_line};

use super::incoming::{Incoming, Kind};
use crate::{Mark, MarkKind};

/// For a highlight that has no colour, or is an underline.
const YELLOW: [u8; 3] = [255, 224, 102];

/// The marks that have a place, each with the time that it was made, and a line for each of the rest.
pub(super) fn place_all(incoming: Vec<Incoming>, book: &Publication) -> (Vec<(Mark, String)>, Vec<String>) {
    let placer = Placer { book, quotations: Quotations::new(book) };
    let marks: Vec<Option<Mark>> = incoming.iter().map(|mark| placer.place(mark)).collect();

    // A short quote or a bare position fits any book, so believe only those from the book whose words fit best.
    let mut evidence = BTreeMap::new();
    for (from, mark) in incoming.iter().zip(&marks).filter(|(from, _)| from.kind == Kind::Highlight) {
        *evidence.entry(from.book).or_insert(0) += mark.as_ref().map_or(0, |_| from.words.len());
    }
    let best = evidence.into_iter().max_by_key(|(_, bytes)| *bytes);
    let is_one_book = incoming.is_sorted_by(|one, next| one.book == next.book);
    let is_believed = |from: &Incoming| match best {
        Some((book, bytes)) => from.start.is_some() || (from.book == book && bytes > 0),
        None => is_one_book,
    };

    let mut placed = Vec::new();
    let mut unplaced = Vec::new();
    for (from, mark) in incoming.iter().zip(marks) {
        match mark.filter(|_| is_believed(from)) {
            Some(mark) => placed.push((mark, from.created.clone())),
            None => unplaced.push(describe(from)),
        }
    }
    (placed, unplaced)
}

fn describe(mark: &Incoming) -> String {
    let what = match (mark.kind, one_line(&mark.words)) {
        (Kind::Unknown, json) => format!("not a mark: {json}"),
        (Kind::Bookmark, _) => "a bookmark".to_owned(),
        (Kind::Highlight, words) if words.is_empty() => "a highlight with no words".to_owned(),
        (Kind::Highlight, words) => format!("“{words}”"),
    };
    if mark.note.is_empty() { what } else { format!("{what} (note: {})", one_line(&mark.note)) }
}

struct Placer<'a> {
    book: &'a Publication,
    quotations: Quotations,
}

impl Placer<'_> {
    fn place(&self, mark: &Incoming) -> Option<Mark> {
        let (start, kind) = match mark.kind {
            Kind::Unknown => return None,
            Kind::Bookmark => (self.point(mark)?, MarkKind::Bookmark),
            Kind::Highlight => {
                let (start, end) = self.range(mark)?;
                (start, MarkKind::Highlight { end, text: mark.words.clone(), color: mark.color.unwrap_or(YELLOW) })
            }
        };
        Some(Mark { start, kind, note: mark.note.clone() })
    }

    fn point(&self, mark: &Incoming) -> Option<Locator> {
        if let Some(start) = &mark.start {
            return start.find_in(self.book);
        }
        self.by_words(mark).map(|(start, _)| start).or_else(|| self.by_cfi(mark))
    }

    fn range(&self, mark: &Incoming) -> Option<(Locator, Locator)> {
        let ends = mark.start.clone().zip(mark.end.clone());
        let ends = ends.filter(|(start, end)| (start.item, start.offset) < (end.item, end.offset));
        let Some((start, end)) = ends else { return self.by_words(mark) };
        if self.is_unmoved(&start) && self.is_unmoved(&end) {
            return Some((start, end));
        }
        Locator::find_range(&start, &end, &mark.words, self.book).or_else(|| self.by_words(mark))
    }

    fn is_unmoved(&self, place: &Locator) -> bool {
        let document = self.quotations.document(place.item);
        document.is_some_and(|document| Locator::new(place.item, document, place.offset) == *place)
    }

    fn by_words(&self, mark: &Incoming) -> Option<(Locator, Locator)> {
        let near = mark.start.clone().or_else(|| self.by_cfi(mark)).map(|near| (near.item, near.offset));
        self.quotations.place(&Quotation {
            exact: mark.words.clone(),
            before: mark.before.clone(),
            after: mark.after.clone(),
            near: near.unwrap_or_else(|| (self.item(mark).unwrap_or_default(), CharOffset(0))),
        })
    }

    fn by_cfi(&self, mark: &Incoming) -> Option<Locator> {
        let item = self.item(mark)?;
        let document = self.quotations.document(item)?;
        Some(Locator::new(item, document, mark.cfi.as_ref()?.offset_in(document)?))
    }

    fn item(&self, mark: &Incoming) -> Option<ItemIndex> {
        let mut items = self.book.item_indices().zip(self.book.reading_order());
        let named = items.find(|(_, item)| !mark.file.is_empty() && item.href.as_str().ends_with(&mark.file));
        named.map(|(index, _)| index).or(mark.cfi.as_ref().map(|cfi| cfi.item))
    }
}
