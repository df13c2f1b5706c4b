//! Where the characters of a sheet are on its page.

use std::ops::Range;

use egui::emath::RectTransform;
use egui::{Pos2, Rect, Vec2, pos2};
use octavo_pdf::PageText;
use octavo_publication::{CharOffset, ItemIndex};
use octavo_typeset::{self as typeset, Zone};

use super::pdf;
use crate::document::{Caret, TextBoxes};

/// Distance across lines counts this many times distance along them, so that a point beside a short line belongs to
/// that line, and one in another column does not.
const ACROSS_LINES: f32 = 8.0;

pub struct SheetBoxes {
    sheet: ItemIndex,
    boxes: Vec<CharacterBox>,
}

struct CharacterBox {
    offset: CharOffset,
    rect: Rect,
    /// Points to the next character.
    onward: Vec2,
}

impl SheetBoxes {
    /// Of those that fall on a page of this many pixels.
    pub fn new(sheet: ItemIndex, text: &PageText, placing: RectTransform, pixels: Vec2) -> Self {
        let page = Rect::from_min_size(Pos2::ZERO, pixels);
        let characters = text.characters.iter().zip(0..).filter(|(character, _)| !character.ends_line());
        let boxes = characters.map(|(character, offset)| CharacterBox {
            offset: CharOffset(offset),
            rect: placing.transform_rect(pdf::rect(character.area)),
            onward: character.heading.vector().into(),
        });
        Self { sheet, boxes: boxes.filter(|character| character.rect.intersects(page)).collect() }
    }

    fn caret(&self, offset: CharOffset) -> Caret {
        Caret { item: self.sheet, offset }
    }
}

impl TextBoxes for SheetBoxes {
    fn holds(&self, caret: Caret) -> bool {
        caret.item == self.sheet
    }

    fn rects(&self, span: Range<Caret>) -> Vec<typeset::Rect> {
        let [from, to] = [span.start, span.end].map(|end| self.boxes.partition_point(|at| self.caret(at.offset) < end));
        let touch = |a: &CharacterBox, b: &CharacterBox| {
            a.offset.0 + 1 == b.offset.0 && a.rect.expand(0.3 * a.rect.size().max_elem()).intersects(b.rect)
        };
        let pieces = self.boxes[from..to.max(from)].chunk_by(touch);
        pieces
            .map(|piece| in_pixels(piece.iter().fold(Rect::NOTHING, |rect, character| rect.union(character.rect))))
            .collect()
    }

    fn character_at(&self, x: f32, y: f32) -> Option<Caret> {
        let under = self.boxes.iter().rfind(|character| character.rect.expand(0.5).contains(pos2(x, y)));
        under.map(|character| self.caret(character.offset))
    }

    /// A sheet's notes are not told from its text.
    fn caret_near(&self, x: f32, y: f32, _: Zone) -> Option<Caret> {
        let at = pos2(x, y);
        let distance = |character: &CharacterBox| {
            let away = at - character.rect.clamp(at);
            away.dot(character.onward).abs() + ACROSS_LINES * away.dot(character.onward.rot90()).abs()
        };
        let nearest = self.boxes.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let is_past_middle = (at - nearest.rect.center()).dot(nearest.onward) > 0.0;
        Some(self.caret(CharOffset(nearest.offset.0 + u32::from(is_past_middle))))
    }
}

pub fn in_pixels(rect: Rect) -> typeset::Rect {
    typeset::Rect::new(rect.left(), rect.top(), rect.width(), rect.height())
}
