//! From points on a page to characters, and back.

use std::ops::Range;

use octavo_publication::{CharOffset, ItemIndex};

use crate::drawn_text::DrawnLetter;
use crate::page::Page;
use crate::setup::Rect;

/// Distance across lines counts this many times distance along them, so that a point beside a short line
/// belongs to that line.
const ACROSS_LINES: f32 = 64.0;

/// The room that one character, or one cluster that cannot be divided, takes on its line.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub rect: Rect,
    pub source: Range<u32>,
    /// A vector that points to the next character.
    pub onward: [f32; 2],
    pub kind: SlotKind,
    /// Which of the notes at the foot of its page it is in.
    pub note: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SlotKind {
    Text,
    Superscript,
    Picture,
    /// A letter within a drawing, whose offset is not one of its document's.
    Drawn,
}

/// A part of a page that a point is sought in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    Anywhere,
    /// All but the notes at its foot and the words within its drawings.
    Text,
    /// Only those, which a selection cannot run in or out of.
    Notes,
}

impl Page {
    /// The boxes that cover what the page shows of `span`: one for each unbroken piece of a line, as high as the line.
    pub fn rects(&self, span: Range<CharOffset>) -> Vec<Rect> {
        self.rects_between((self.start.item, span.start)..(self.start.item, span.end))
    }

    /// As [`rects`](Self::rects), for places in any item, since a note at the foot may be from another.
    pub fn rects_between(&self, span: Range<(ItemIndex, CharOffset)>) -> Vec<Rect> {
        let is_within = |slot: &Slot| {
            let [start, end] =
                [slot.source.start, slot.source.end].map(|offset| (self.item_of(slot), CharOffset(offset)));
            start.max(span.start) < end.min(span.end)
        };
        let pieces = self.print.slots.iter().flat_map(|line| line.split(|slot| !is_within(slot)));
        pieces.filter_map(|piece| piece.iter().map(|slot| slot.rect).reduce(Rect::union)).collect()
    }

    /// The place between two characters of the page's own item that is nearest to a point, unless the page is blank.
    pub fn offset_near(&self, x: f32, y: f32) -> Option<CharOffset> {
        self.nearest(x, y, |slot| self.item_of(slot) == self.start.item && slot.kind != SlotKind::Drawn)
            .map(|(_, offset)| offset)
    }

    /// As [`offset_near`](Self::offset_near), in any item or among [`drawn_texts`](Self::drawn_texts).
    pub fn place_near(&self, x: f32, y: f32, zone: Zone) -> Option<(ItemIndex, CharOffset)> {
        let is_apart = |slot: &Slot| slot.note.is_some() || slot.kind == SlotKind::Drawn;
        self.nearest(x, y, |slot| zone == Zone::Anywhere || is_apart(slot) == (zone == Zone::Notes))
    }

    /// The character of the page's own item under a point, if that is on a line of text.
    pub fn character_at(&self, x: f32, y: f32) -> Option<CharOffset> {
        self.place_at(x, y)
            .filter(|(item, offset)| *item == self.start.item && DrawnLetter::at(offset.0).is_none())
            .map(|(_, offset)| offset)
    }

    /// As [`character_at`](Self::character_at), in any item or among [`drawn_texts`](Self::drawn_texts).
    pub fn place_at(&self, x: f32, y: f32) -> Option<(ItemIndex, CharOffset)> {
        let mut slots = self.print.slots.iter().flatten().filter(|slot| slot.kind != SlotKind::Picture);
        slots.rfind(|slot| slot.rect.contains(x, y)).map(|slot| (self.item_of(slot), CharOffset(slot.source.start)))
    }

    /// The notes at its foot, each with all its offsets, though some may be on other pages.
    pub fn notes(&self) -> impl Iterator<Item = (ItemIndex, Range<CharOffset>)> {
        self.notes
            .iter()
            .map(|(note, _)| (ItemIndex(note.item), CharOffset(note.offsets.start)..CharOffset(note.offsets.end)))
    }

    pub(crate) fn is_superscript(&self, item: ItemIndex, span: &Range<CharOffset>) -> bool {
        let mut slots = self.print.slots.iter().flatten().filter(|slot| span.contains(&CharOffset(slot.source.start)));
        slots.any(|slot| slot.kind == SlotKind::Superscript && self.item_of(slot) == item)
    }

    fn nearest(&self, x: f32, y: f32, is_wanted: impl Fn(&Slot) -> bool) -> Option<(ItemIndex, CharOffset)> {
        let slots = self.print.slots.iter().flatten().filter(|slot| is_wanted(slot));
        // Of two that are as near, the later is painted over the earlier.
        let (_, slot) = slots.rev().map(|slot| (slot.distance(x, y), slot)).min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        let Slot { rect, source, onward, .. } = slot;
        let past_middle = (x - rect.x - rect.width / 2.0) * onward[0] + (y - rect.y - rect.height / 2.0) * onward[1];
        Some((self.item_of(slot), CharOffset(if past_middle > 0.0 { source.end } else { source.start })))
    }

    fn item_of(&self, slot: &Slot) -> ItemIndex {
        slot.note.map_or(self.start.item, |note| ItemIndex(self.notes[note].0.item))
    }
}

impl Slot {
    fn distance(&self, x: f32, y: f32) -> f32 {
        let outside = |at: f32, from: f32, to: f32| (from - at).max(at - to).max(0.0);
        let dx = outside(x, self.rect.x, self.rect.right());
        let dy = outside(y, self.rect.y, self.rect.bottom());
        if self.onward[0].abs() >= self.onward[1].abs() { dx + ACROSS_LINES * dy } else { dy + ACROSS_LINES * dx }
    }
}
