//! Floats and drop capitals, and the room they leave for lines.

use super::{Column, Flow, Strength};
use crate::boxes::{Block, Child, Role};
use crate::inline::{Continuation, ascent};
use crate::setup::Rect;
use crate::style::{BOTTOM, Clear, Direction, Float, LEFT, RIGHT, TOP, TextStyle};

/// Text does not run beside a float in fewer ems than this.
const NARROWEST_BESIDE: f32 = 8.0;
/// The least room between a float and the text beside it, in ems.
const FLOAT_GAP: f32 = 0.6;
const DROP_CAPITAL_GAP: f32 = 0.2;
/// With more floats than this in play, the next goes below them all, which keeps layout linear.
const MAX_OBSTACLES: usize = 32;

/// A float's margin box.
pub(super) struct Obstacle {
    rect: Rect,
    side: Float,
}

impl Flow<'_, '_> {
    /// Places a float no higher than `top`.
    pub(super) fn float(&mut self, block: &Block, column: Column, top: f32) {
        let own = &block.style.own;
        let em = self.setter.frame.em();
        if self.hang(block, column, top) {
            return;
        }
        let mut margins = own.margin.map(|margin| margin.of(column.width).clamp(0.0, column.width / 4.0));
        let inner_side = if own.float == Float::Left { RIGHT } else { LEFT };
        margins[inner_side] = margins[inner_side].max((FLOAT_GAP * em).min(column.width / 4.0));
        let width = self.used_width(block, column.width - margins[LEFT] - margins[RIGHT], column.width, true);
        let inner = Column { x: margins[LEFT], width };
        let from = self.galley.mark();
        let height = self.apart(inner, |flow| {
            flow.cursor.y = margins[TOP].round();
            flow.frame_and_fill(block, inner, column.width);
        });
        let size = [width + margins[LEFT] + margins[RIGHT], height + margins[BOTTOM].round()];
        let top = self.bottom_of(own.clear).max(top);
        let mut rect = self.find_room(column, top, size, own.float);
        if column.width - size[0] < NARROWEST_BESIDE * em && size[0] > column.width / 2.0 {
            // Nothing fits beside it, so it stands in the middle like any figure.
            rect = self.find_room(column, top, [column.width, size[1]], own.float);
        }
        self.galley.transform([from, self.galley.mark()], 1.0, [rect.x + (rect.width - size[0]) / 2.0, rect.y]);
        self.obstruct(rect, own.float, rect.y + height);
    }

    /// Places a float that a negative margin pulls out of its column, as a bullet or a side note is. It takes from the
    /// text only the room that the margin could not give it. Gives false for any other float.
    fn hang(&mut self, block: &Block, column: Column, top: f32) -> bool {
        let own = &block.style.own;
        let is_left = own.float == Float::Left;
        let [outer, inner] = if is_left { [LEFT, RIGHT] } else { [RIGHT, LEFT] };
        let [outer_margin, inner_margin] = [outer, inner].map(|side| own.margin[side].of(column.width));
        if outer_margin >= 0.0 {
            return false;
        }
        let outside = self.room_before(column, if is_left { Direction::Ltr } else { Direction::Rtl });
        let pull = (-outer_margin).min(outside);
        let width = self.used_width(block, column.width + pull, column.width, true);
        let gap =
            if pull < -outer_margin { inner_margin.max(FLOAT_GAP * self.setter.frame.em()) } else { inner_margin };
        let taken = (width - pull + gap.max(0.0)).clamp(0.0, column.width);
        let piece = self.piece(width, |flow, own| flow.frame_and_fill(block, own, column.width));
        let top = self.bottom_of(own.clear).max(top)
            + own.margin[TOP].of(column.width).clamp(0.0, column.width / 4.0).round();
        let is_marker = piece.galley.lines.len() == 1 && piece.galley.panels.is_empty() && taken < 1.0;
        let mut rect = Rect::new(if is_left { column.x } else { column.right() }, top, 0.0, piece.height);
        if is_marker {
            self.cursor.hung_line = Some(self.galley.lines.len());
            self.cursor.after_marker = true;
        } else {
            // Side notes that share a margin go one below another.
            let above = self.bottom_of(if is_left { Clear::Left } else { Clear::Right });
            rect = self.find_room(column, top.max(above), [taken, piece.height], own.float);
            self.obstruct(rect, own.float, rect.bottom());
        }
        self.galley.append(piece.galley, [if is_left { rect.x - pull } else { rect.right() + pull - width }, rect.y]);
        true
    }

    /// Sizes an initial so that it stands on a baseline and its top is level with the first line's capitals.
    /// Gives false if `block` is no drop capital, or there is no room for one.
    pub(super) fn drop_capital(&mut self, block: &Block, body: &TextStyle, column: Column) -> bool {
        let (Role::DropCapital(lines), [Child::Text(letter, _)]) = (block.role, &*block.children) else { return false };
        let Some(style) = letter.runs.last().map(|run| &run.style.text) else { return false };
        let lines = lines.min((self.setter.frame.depth / body.pitch).floor());
        let height = (lines - 1.0) * body.pitch + self.setter.cap_height(body) * body.size;
        let scale = height / (self.setter.cap_height(style) * style.size);
        let natural = self.setter.extent(letter).most;
        let width = natural * scale + DROP_CAPITAL_GAP * body.size;
        let Some(mut line) =
            self.setter.lines(letter, &[natural + 1.0], natural).pop().filter(|_| width < column.width / 2.0)
        else {
            return false;
        };
        // The tails of these letters reach into one more line.
        let descends = letter.text.contains(['Q', 'J', 'g', 'j', 'p', 'q', 'y']);
        let depth = (lines + f32::from(descends)) * body.pitch;
        let rect = self.find_room(column, self.cursor.y, [width, depth], block.style.own.float);
        line.rect = Rect { height: lines * body.pitch, ..rect };
        line.scale = scale;
        line.baseline = (lines - 1.0) * body.pitch + ascent(body);
        line.align = crate::style::Align::Start;
        line.continuation = Continuation::SameWord;
        self.galley.lines.push(line);
        self.obstruct(rect, block.style.own.float, rect.y + lines * body.pitch);
        true
    }

    /// The left and right ends of the room that floats leave in a band of the column.
    pub(super) fn free_span(&self, column: Column, top: f32, height: f32) -> [f32; 2] {
        self.beside(top, height).fold([column.x, column.x + column.width], |[left, right], float| match float.side {
            Float::Right => [left, right.min(float.rect.x)],
            _ => [left.max(float.rect.right()), right],
        })
    }

    /// The first height from `top` down at which a band has `width` free, or is clear of floats.
    pub(super) fn first_opening(&self, column: Column, mut top: f32, [width, height]: [f32; 2]) -> f32 {
        loop {
            let [left, right] = self.free_span(column, top, height);
            match self.beside(top, height).map(|float| float.rect.bottom()).reduce(f32::min) {
                Some(bottom) if right - left + 0.5 < width => top = bottom,
                _ => return top,
            }
        }
    }

    pub(super) fn narrowest_beside(&self, column: Column) -> f32 {
        (NARROWEST_BESIDE * self.setter.frame.em()).min(column.width / 2.0)
    }

    pub(super) fn clear(&mut self, sides: Clear) {
        let bottom = self.bottom_of(sides);
        if bottom > self.cursor.y {
            self.cursor.y = bottom;
        }
    }

    /// Makes the box that starts at `top` hold its own floats.
    pub(super) fn clear_floats_below(&mut self, top: f32) {
        let inside = self.cursor.floats.iter().filter(|float| float.rect.y >= top);
        self.cursor.y = inside.map(|float| float.rect.bottom()).fold(self.cursor.y, f32::max);
    }

    pub(super) fn bottom_of(&self, sides: Clear) -> f32 {
        let is_cleared = |side| {
            matches!((sides, side), (Clear::Both, _) | (Clear::Left, Float::Left) | (Clear::Right, Float::Right))
        };
        self.cursor
            .floats
            .iter()
            .filter(|float| is_cleared(float.side))
            .map(|float| float.rect.bottom())
            .fold(0.0, f32::max)
    }

    fn beside(&self, top: f32, height: f32) -> impl Iterator<Item = &Obstacle> {
        self.cursor.floats.iter().filter(move |float| float.rect.y < top + height && float.rect.bottom() > top)
    }

    fn find_room(&self, column: Column, top: f32, [width, height]: [f32; 2], side: Float) -> Rect {
        let top = self.cursor.floats.last().map_or(top, |float| float.rect.y.max(top));
        let y = self.first_opening(column, top, [width, height.max(1.0)]);
        let [left, right] = self.free_span(column, y, height.max(1.0));
        Rect { x: if side == Float::Right { right - width } else { left }, y, width, height }
    }

    fn obstruct(&mut self, rect: Rect, side: Float, content_bottom: f32) {
        let Self { cursor, .. } = self;
        cursor.floats.retain(|float| float.rect.bottom() > cursor.y && float.rect.height > 0.0);
        cursor.floats.push(Obstacle { rect, side });
        if cursor.floats.len() > MAX_OBSTACLES {
            let top = cursor.floats[0].rect.y;
            let wall = Rect { x: -1e6, y: top, width: 2e6, height: self.bottom_of(Clear::Both) - top };
            self.cursor.floats = vec![Obstacle { rect: wall, side: Float::Left }];
        }
        self.keep(rect.y, content_bottom, Strength::FLOAT);
    }
}
