//! Placing passages that another program quoted, whatever it made of their spaces, hyphens and ruby.

use std::cmp::Reverse;

use memchr::memmem::Finder;

use super::mapped::Mapped;
use super::words::is_edge;
use crate::{CharOffset, Document, ItemIndex, Locator, Publication, fold};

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

/// A whole book in memory, for placing many quotations.
#[derive(Debug)]
pub struct Quotations(Vec<Chapter>);

#[derive(Debug)]
struct Chapter {
    document: Document,
    /// Its text without ruby annotations and, if it has any, with them.
    forms: Vec<Mapped>,
}

impl Quotations {
    /// Reads every item.
    pub fn new(book: &Publication) -> Self {
        let chapter = |item| {
            let document = book.document(item);
            let mut forms = vec![squeeze(document.reading())];
            forms.extend(document.named("rt").next().map(|_| squeeze(document.text().char_indices())));
            Chapter { document, forms }
        };
        Self(book.item_indices().map(chapter).collect())
    }

    /// The tree of an item.
    pub fn document(&self, item: ItemIndex) -> Option<&Document> {
        self.0.get(item.0).map(|chapter| &chapter.document)
    }

    /// The start and end of a passage. Where its words come more than once, the best match of the words round it wins,
    /// then the nearest.
    pub fn place(&self, quotation: &Quotation) -> Option<(Locator, Locator)> {
        let [before, exact, after] =
            [&quotation.before, &quotation.exact, &quotation.after].map(|text| squeeze(text.char_indices()).text);
        let finder = (!exact.is_empty()).then(|| Finder::new(&exact))?;
        let (near_item, near_offset) = quotation.near;
        let near_text = self.document(near_item).map_or("", Document::text);
        let near_byte = near_text.char_indices().nth(near_offset.0 as usize).map_or(0, |(byte, _)| byte);

        let forms = self.0.iter().enumerate().flat_map(|(item, Chapter { document, forms })| {
            forms.iter().map(move |form| (ItemIndex(item), document, form))
        });
        let candidates = forms.flat_map(|(item, document, form)| {
            let before = &before;
            let after = &after;
            let length = exact.len();
            finder.find_iter(form.text.as_bytes()).map(move |at| {
                let context = shared(form.text[..at].bytes().rev(), before.bytes().rev())
                    + shared(form.text[at + length..].bytes(), after.bytes());
                let bytes = form.source_range(at..at + length, document.text());
                let is_there = item == near_item && near_byte > 0 && bytes.start == near_byte;
                let is_whole = is_edge(document.text(), bytes.start) && is_edge(document.text(), bytes.end);
                let distance = (item.0.abs_diff(near_item.0), bytes.start.abs_diff(near_byte));
                ((Reverse((context, is_there, is_whole)), distance), item, document, bytes)
            })
        });
        let (_, item, document, bytes) = candidates.min_by_key(|candidate| candidate.0)?;
        let offset = |byte| CharOffset(document.text()[..byte].chars().count() as u32);
        Some([bytes.start, bytes.end].map(|byte| Locator::at_byte(item, document, offset(byte), byte)).into())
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

fn shared(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}
