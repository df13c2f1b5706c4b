//! Lets the words of a drawing be selected one by one.
//!
//! A drawing is one character of its document, and stored places count on that. So its letters get offsets of their own,
//! far past the end of any document, which serve for selecting and copying and are never stored.

use std::ops::Range;

use octavo_publication::{CharOffset, Document, ItemIndex};

use crate::page::Page;
use crate::picture::LetterBox;
use crate::print::PlacedPicture;
use crate::selection::{Slot, SlotKind};
use crate::setup::Rect;
use crate::typesetter::Typesetter;

/// The offset of a letter is one of these marks, then that of its drawing, and then its index in this many bits.
/// Drawings near the start of a document, as on a fixed page, so have room for far more letters.
const PACKINGS: [(u32, u32); 2] = [(0b10 << 30, 16), (0b11 << 30, 10)];
const MARK: u32 = 0b11 << 30;
/// Any further drawings on a page are selected whole.
const MOST_DRAWINGS: usize = 32;

/// One character of the words of a drawing.
#[derive(Clone, Copy)]
pub(crate) struct DrawnLetter {
    /// The drawing's offset.
    pub drawing: u32,
    pub index: u32,
}

impl DrawnLetter {
    pub fn at(offset: u32) -> Option<Self> {
        let (_, bits) = PACKINGS.into_iter().find(|(mark, _)| offset & MARK == *mark && offset != u32::MAX)?;
        Some(Self { drawing: (offset & !MARK) >> bits, index: offset & ((1 << bits) - 1) })
    }

    /// `None` if there is no room for it, and for the place after it.
    pub fn offset(self) -> Option<u32> {
        let (mark, bits) = PACKINGS.into_iter().find(|(_, bits)| self.drawing < !MARK >> bits)?;
        (self.index < (1 << bits) - 1).then(|| mark | self.drawing << bits | self.index)
    }
}

/// A selection as it can be stored: one among the words of a drawing becomes the whole drawing.
pub fn span_in_source(span: Range<CharOffset>) -> Range<CharOffset> {
    let start = DrawnLetter::at(span.start.0).map_or(span.start.0, |letter| letter.drawing);
    let end = DrawnLetter::at(span.end.0).map_or(span.end.0, |letter| letter.drawing + 1);
    CharOffset(start)..CharOffset(end)
}

/// The offsets that stand for some of the characters of a drawing's words, if there is room for them.
pub fn span_in_drawing(drawing: CharOffset, letters: Range<u32>) -> Option<Range<CharOffset>> {
    let offset = |index| DrawnLetter { drawing: drawing.0, index }.offset();
    Some(CharOffset(offset(letters.start)?)..CharOffset(offset(letters.end.checked_sub(1)?)? + 1))
}

pub(crate) fn words_of(document: &Document, drawing: u32) -> String {
    let span = CharOffset(drawing)..CharOffset(drawing + 1);
    let mut drawings = document.nodes().filter(|node| matches!(node.name(), "svg" | "img"));
    drawings.find(|node| (node.offset()..node.end_offset()) == span).map(|node| node.drawn_text()).unwrap_or_default()
}

impl Page {
    /// For each drawing whose words can be selected, the offsets that stand for them. A selection that starts among them
    /// must stay among them, and goes through [`span_in_source`] before it is stored.
    pub fn drawn_texts(&self) -> impl Iterator<Item = (ItemIndex, Range<CharOffset>)> {
        self.drawings().map(|(_, offsets)| (self.start.item, CharOffset(offsets.start)..CharOffset(offsets.end)))
    }

    fn drawings(&self) -> impl Iterator<Item = (&PlacedPicture, Range<u32>)> {
        let with_words = self.pictures().filter_map(|placed| {
            let offset = |index| DrawnLetter { drawing: placed.offset?, index }.offset();
            let last = placed.picture.text().chars().count().checked_sub(1)?;
            Some((placed, offset(0)?..offset(last as u32)? + 1))
        });
        with_words.take(MOST_DRAWINGS)
    }
}

impl Typesetter {
    /// Asks where the letters of a page's drawings stand, which only the library that draws them can say.
    pub(crate) fn add_drawn_letters(&self, page: &mut Page) {
        let mut lines = Vec::new();
        for (PlacedPicture { rect, picture, .. }, offsets) in page.drawings() {
            // One that ended its sandbox may have taken seconds, and so may the next.
            let Some(runs) = self.pictures.letters(picture, &self.fonts) else { break };
            let slot = |letter: &LetterBox| {
                let [x, y, width, height] = letter.shares;
                let start = offsets.start.checked_add(letter.index).filter(|start| *start < offsets.end)?;
                Some(Slot {
                    rect: Rect::new(
                        rect.x + x * rect.width,
                        rect.y + y * rect.height,
                        width * rect.width,
                        height * rect.height,
                    )
                    .intersection(*rect)?,
                    source: start..start + 1,
                    onward: letter.onward,
                    kind: SlotKind::Drawn,
                    note: None,
                })
            };
            lines.extend(runs.iter().map(|run| run.iter().filter_map(slot).collect()));
        }
        page.print.slots.append(&mut lines);
    }
}
