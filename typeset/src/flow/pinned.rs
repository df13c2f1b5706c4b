//! Absolute and relative positions, within a box that fits a page. Text is never moved over other text.

use super::code::keep_in_step;
use super::{Column, Flow, Mark, Piece, Strength};
use crate::boxes::Block;
use crate::css::Length;
use crate::inline::{Line, SetBox};
use crate::setup::Rect;
use crate::style::*;

/// If more boxes than this are pinned to one, they are stacked.
const MOST_PINNED: usize = 256;
/// In ems: how far a label may stand above the box that it is pinned to.
const HIGHEST: f32 = 1.5;
/// A box that moves up is checked against this many lines before it.
const LINES_CHECKED: usize = 64;
/// Lines that overlap by less than this share of their height only share their leading.
const SHARED_LEADING: f32 = 0.3;

impl Flow<'_, '_> {
    /// Places what is pinned to `block`, which has been laid out in `rect` from `first_line` on, at `scale` times
    /// the size that it was designed at. If they would not all fit a page, they go below it in turn.
    pub(super) fn pin(&mut self, block: &Block, rect: Rect, scale: f32, first_line: usize) {
        let [top, right, bottom, left] = block.style.own.border.map(|border| border.width);
        let within = Rect::new(
            rect.x + left,
            rect.y + top,
            (rect.width - left - right).max(1.0),
            (rect.height - top - bottom).max(0.0),
        );
        let ceiling = (rect.y - HIGHEST * self.setter.frame.em())
            .max(self.galley.breaks.last().copied().unwrap_or(0.0))
            .min(rect.y);
        let mut placed = Vec::<(Rect, Piece, &Style)>::new();
        let code_end = self.galley.lines.len();
        for (_, pinned) in &block.pinned {
            let (mut rect, mut piece) = self.pinned_box(pinned, within, scale);
            if block.is_code {
                let galley = &mut piece.galley;
                let code = &self.galley.lines[first_line..code_end];
                galley.shift([0.0, rect.y]);
                if let Some(last) = keep_in_step(&mut galley.lines, &mut galley.panels, code).and(galley.lines.last()) {
                    self.cursor.y = self.cursor.y.max(last.rect.bottom());
                    self.galley.append(piece.galley, [rect.x, 0.0]);
                    continue;
                }
                galley.shift([0.0, -rect.y]);
            }
            rect.y = rect.y.max(ceiling).round();
            // The reader's text is often larger than the publisher's was.
            for (other, other_piece, _) in placed.iter().take(MOST_PINNED) {
                if let (Some(own), Some(other)) = (text_area(&piece, rect), text_area(other_piece, *other))
                    && own
                        .intersection(other)
                        .is_some_and(|both| both.width > 1.0 && both.height > SHARED_LEADING * pinned.style.text.pitch)
                {
                    rect.y += other.bottom() - own.y;
                }
            }
            placed.push((rect, piece, &pinned.style));
        }
        if placed.is_empty() {
            return;
        }
        let all = placed.iter().map(|(rect, ..)| *rect).fold(rect, Rect::union);
        if all.height > self.setter.frame.depth + 0.5 || placed.len() > MOST_PINNED {
            for (rect, piece, _) in placed {
                self.galley.append(piece.galley, [rect.x, self.cursor.y]);
                self.cursor.y += piece.height;
            }
            return;
        }
        // What has no text goes over the pictures in the flow, but under all text.
        placed.sort_by_key(|(_, _, style)| style.own.effects.z_index);
        let pictures =
            self.galley.lines[first_line..].iter().take_while(|line| line.paragraph.is_pictures_only).count();
        let mut under_text = first_line + pictures;
        for (rect, piece, style) in placed {
            let has_text = text_area(&piece, rect).is_some();
            let Piece { galley, width, height } = piece;
            let mut line = SetBox { lines: galley.lines, panels: galley.panels, width, height, ..SetBox::default() }
                .into_line(style);
            line.rect = rect;
            let index = if has_text { self.galley.lines.len() } else { under_text };
            under_text += usize::from(!has_text);
            self.galley.lines.insert(index, line);
        }
        self.begin_line(all.y);
        self.cursor.hung_line = None;
        self.cursor.y = self.cursor.y.max(all.bottom());
        self.keep(all.y, all.bottom(), Strength::PINNED);
    }

    fn pinned_box(&mut self, block: &Block, within: Rect, scale: f32) -> (Rect, Piece) {
        let style = &block.style;
        let own = &style.own;
        let resolve = |length: Length, whole: f32| length.pixels * scale + length.share * whole;
        let wholes = [within.height, within.width];
        let inset = [TOP, RIGHT, BOTTOM, LEFT]
            .map(|side| Some(resolve(own.inset[side]?, wholes[side % 2]) + own.margin[side].of(within.width)));
        let bounds = self.cursor.bounds;
        let free = within.width - inset[LEFT].unwrap_or(0.0) - inset[RIGHT].unwrap_or(0.0);
        let least = self.outer_extent(block).least;
        let is_stretched = inset[LEFT].is_some() && inset[RIGHT].is_some();
        let width = match own.width {
            Some(width) if width.share == 0.0 => {
                (self.used_width(block, bounds.width / scale, within.width, true) * scale).max(least)
            }
            Some(_) => self.used_width(block, bounds.width, within.width, true),
            None => self.used_width(block, free.max(least), within.width, !is_stretched),
        };
        let width = width.min(bounds.width);
        let mut piece = self.piece(width, |flow, column| flow.frame_and_fill(block, column, within.width));
        let between = inset[TOP].zip(inset[BOTTOM]).map(|(top, bottom)| within.height - top - bottom);
        let height = own.height.map(|height| resolve(height, within.height)).or(between);
        if let Some(height) = height.filter(|_| style.is_decorated()) {
            let has_content = !block.children.is_empty() || !block.pinned.is_empty();
            piece.stretch(style, height.max(if has_content { piece.height } else { 0.0 }).round());
        }

        let size = [piece.width, piece.height];
        let moved = crate::fixed::matrix(style, size);
        let is_shift = moved.is_translate() && moved.is_finite();
        let [x, y] = [(LEFT, RIGHT, 0), (TOP, BOTTOM, 1)].map(|(start, end, axis)| {
            let spare = wholes[1 - axis] - size[axis];
            let is_centred = own.margin[start] == Margin::Auto && own.margin[end] == Margin::Auto;
            let place = match (inset[start], inset[end]) {
                (Some(start), Some(end)) if is_centred => (start + spare - end) / 2.0,
                (Some(start), _) => start,
                (None, Some(end)) => spare - end,
                (None, None) => own.margin[start].of(within.width),
            };
            [within.x, within.y][axis] + place + if is_shift { [moved.tx, moved.ty][axis] } else { 0.0 }
        });
        (Rect::new(x.min(bounds.right() - width).max(bounds.x), y, width, piece.height), piece)
    }

    /// Moves what has been laid out since `from` as `position: relative` asks, as far as the bounds allow.
    pub(super) fn displace(&mut self, style: &Style, from: Mark, whole: f32) {
        let [across, down] = style.relative_offset([whole, 0.0]);
        let (before, own) = self.galley.lines.split_at(from.lines);
        let panels = self.galley.panels[from.panels..].iter().map(|panel| panel.rect);
        if across == 0.0 && down == 0.0 {
            return;
        }
        let Some(all) = own.iter().map(inked).chain(panels).reduce(Rect::union) else { return };
        let Column { x: left, width } = self.cursor.bounds;
        let across = across.min((left + width - all.right()).max(0.0)).max((left - all.x).min(0.0));
        let depth = self.setter.frame.depth;
        let moved = Rect { x: all.x + across, ..all };
        let is_in_way = |line: &&Line| {
            !line.paragraph.is_pictures_only && line.ink().start < moved.right() && line.ink().end > moved.x
        };
        let text_above = before.iter().rev().take(LINES_CHECKED).filter(is_in_way);
        let ceiling = text_above.map(|line| line.rect.bottom() - SHARED_LEADING * line.rect.height);
        let ceiling =
            ceiling.fold(self.galley.breaks.last().copied().unwrap_or(0.0), f32::max).max(all.bottom() - depth);
        let down = if all.height > depth { 0.0 } else { down.min(depth / 4.0).max((ceiling - all.y).min(0.0)).round() };
        self.galley.transform([from, self.galley.mark()], 1.0, [across, down]);
        self.cursor.y += down.max(0.0);
        self.keep(all.y + down.min(0.0) - f32::from(down < 0.0), all.bottom() + down, Strength::INSIDE);
    }
}

impl Piece {
    /// Gives the box a height other than that of its content.
    pub(super) fn stretch(&mut self, style: &Style, height: f32) {
        if let Some(panel) = self.galley.panels.first_mut().filter(|_| style.is_decorated()) {
            panel.rect.height = height;
        }
        self.height = height;
    }
}

fn inked(line: &Line) -> Rect {
    let ink = line.ink();
    Rect { x: ink.start, width: ink.end - ink.start, ..line.rect }
}

/// What the text of a box covers, once the box is at `place`.
fn text_area(piece: &Piece, place: Rect) -> Option<Rect> {
    let lines = piece.galley.lines.iter().filter(|line| !line.paragraph.is_pictures_only);
    Some(lines.map(inked).reduce(Rect::union)?.transformed(1.0, [place.x, place.y]))
}
