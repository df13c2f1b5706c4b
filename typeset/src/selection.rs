//! From points on a page to characters, and back.

use std::ops::Range;

use octavo_publication::CharOffset;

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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SlotKind {
    Text,
    Superscript,
    Picture,
}

impl Page {
    /// The boxes that cover what the page shows of `span`: one for each unbroken piece of a line, as high as the line.
    pub fn rects(&self, span: Range<CharOffset>) -> Vec<Rect> {
        let is_within = |slot: &Slot| slot.source.start.max(span.start.0) < slot.source.end.min(span.end.0);
        let pieces = self.print.slots.iter().flat_map(|line| line.split(|slot| !is_within(slot)));
        pieces.filter_map(|piece| piece.iter().map(|slot| slot.rect).reduce(Rect::union)).collect()
    }

    /// The place between two characters that is nearest to a point, unless the page is blank.
    pub fn offset_near(&self, x: f32, y: f32) -> Option<CharOffset> {
        let distances = self.print.slots.iter().flatten().map(|slot| (slot.distance(x, y), slot));
        let (_, Slot { rect, source, onward, .. }) = distances.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        let past_middle = (x - rect.x - rect.width / 2.0) * onward[0] + (y - rect.y - rect.height / 2.0) * onward[1];
        Some(CharOffset(if past_middle > 0.0 { source.end } else { source.start }))
    }

    /// The character under a point, if that is on a line of text.
    pub fn character_at(&self, x: f32, y: f32) -> Option<CharOffset> {
        let mut slots = self.print.slots.iter().flatten().filter(|slot| slot.kind != SlotKind::Picture);
        slots.rfind(|slot| slot.rect.contains(x, y)).map(|slot| CharOffset(slot.source.start))
    }

    pub(crate) fn is_superscript(&self, span: &Range<CharOffset>) -> bool {
        let mut slots = self.print.slots.iter().flatten().filter(|slot| span.contains(&CharOffset(slot.source.start)));
        slots.any(|slot| slot.kind == SlotKind::Superscript)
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
