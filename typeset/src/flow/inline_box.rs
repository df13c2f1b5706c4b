//! Inline blocks: each is laid out on its own, and then stands on a line of its paragraph.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Column, Flow, Piece};
use crate::boxes::Block;
use crate::inline::{Paragraph, SetBox, Widths, ascent};
use crate::style::*;

/// A line cannot be parted by a page's end, so no box on one is taller than this share of the page.
const TALLEST: f32 = 0.5;

/// Boxes that wait to be hung from their lines, where they can run over pages.
pub(super) type TallBoxes = VecDeque<Piece>;

impl Flow<'_, '_> {
    /// The paragraph with its inline blocks laid out. If any is tall, it only has room for them.
    pub(super) fn fill_boxes(
        &mut self,
        paragraph: &Arc<Paragraph>,
        anchored: &[(usize, Block)],
        column: Column,
    ) -> (Arc<Paragraph>, TallBoxes) {
        if !anchored.iter().any(|(_, block)| block.is_inline_box()) {
            return (paragraph.clone(), TallBoxes::new());
        }
        let pieces: TallBoxes = boxes(anchored).map(|block| self.margin_box(block, column.width)).collect();
        if pieces.iter().any(|piece| piece.height > TALLEST * self.setter.frame.depth) {
            let rooms = pieces.iter().map(|piece| SetBox { width: piece.width, ..SetBox::default() });
            return (Arc::new(paragraph.with_boxes(rooms)), pieces);
        }
        let text = &paragraph.style.text;
        let filled = boxes(anchored).zip(pieces).map(|(block, piece)| on_line(piece, &block.style, text));
        (Arc::new(paragraph.with_boxes(filled)), TallBoxes::new())
    }

    /// Hangs from the last line the boxes that it has room for.
    pub(super) fn place_tall_boxes(&mut self, tall: &mut TallBoxes) {
        let Some(line) = self.galley.lines.last().cloned() else { return };
        for (_, x) in self.setter.box_places(&line) {
            let Some(piece) = tall.pop_front() else { return };
            let lines = piece.galley.lines.iter().map(|line| line.rect);
            let all = lines
                .chain(piece.galley.panels.iter().map(|panel| panel.rect))
                .reduce(crate::Rect::union)
                .unwrap_or_default();
            let bounds = self.cursor.bounds;
            self.cursor.y = self.cursor.y.max(line.rect.y + piece.height);
            self.galley.append(piece.galley, [x.min(bounds.right() - all.right()).max(bounds.x - all.x), line.rect.y]);
        }
    }

    pub(super) fn text_extent(&mut self, paragraph: &Paragraph, anchored: &[(usize, Block)]) -> Widths {
        let extents: Vec<_> = boxes(anchored).map(|block| self.outer_extent(block)).collect();
        if extents.is_empty() {
            return self.setter.extent(paragraph);
        }
        let mut with = |width: fn(&Widths) -> f32| {
            let rooms = extents.iter().map(|extent| SetBox { width: width(extent), ..SetBox::default() });
            self.setter.extent(&paragraph.with_boxes(rooms))
        };
        Widths { least: with(|extent| extent.least).least, most: with(|extent| extent.most).most }
    }

    fn margin_box(&mut self, block: &Block, whole: f32) -> Piece {
        let [top, right, bottom, left] =
            block.style.own.margin.map(|margin| margin.of(whole).clamp(-whole / 2.0, whole / 4.0));
        let width = self.used_width(block, whole - left.max(0.0) - right.max(0.0), whole, true);
        let mut piece = self.piece(width, |flow, column| flow.frame_and_fill(block, column, whole));
        let [across, _] = block.style.relative_offset([whole, 0.0]);
        piece.galley.shift([left + across.clamp(-whole / 2.0, whole / 2.0), top.max(0.0).round()]);
        Piece {
            width: (left + width + right).max(0.0),
            height: piece.height + top.max(0.0).round() + bottom.max(0.0).round(),
            ..piece
        }
    }
}

fn boxes(anchored: &[(usize, Block)]) -> impl Iterator<Item = &Block> {
    anchored.iter().map(|(_, block)| block).filter(|block| block.is_inline_box())
}

/// Finds the baseline of a box that stands among `text`.
fn on_line(Piece { galley, width, height }: Piece, style: &Style, text: &TextStyle) -> SetBox {
    let last = galley.lines.iter().rfind(|line| line.baseline > 0.0).map_or(height, |line| line.baseline_y());
    let baseline = match style.own.vertical_align {
        VerticalAlign::Baseline => last,
        VerticalAlign::Super => last + 0.34 * text.size,
        VerticalAlign::Sub => last - 0.16 * text.size,
        VerticalAlign::Raised(pixels) => last + pixels.clamp(-text.size, text.size),
        VerticalAlign::Top => ascent(text),
        VerticalAlign::Middle => height / 2.0 + 0.25 * text.size,
        VerticalAlign::Bottom => height - (text.pitch - ascent(text)),
    };
    let lowered = style.relative_offset([0.0; 2])[1].clamp(-text.size, text.size);
    SetBox {
        lines: galley.lines,
        panels: galley.panels,
        width,
        height,
        baseline: (baseline - lowered).round(),
        is_inline: true,
    }
}
