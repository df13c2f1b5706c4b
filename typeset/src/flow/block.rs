//! Blocks: their heights, margins, borders, markers and page breaks.

use std::sync::Arc;

use super::{CollapsedMargin, Column, Cursor, Flow, Panel, Strength};
use crate::boxes::{Block, Child, Role};
use crate::css::Length;
use crate::inline::{Continuation, Line, Paragraph, SetBox};
use crate::setup::Rect;
use crate::style::*;

/// A chapter shares its page with fewer lines than this before it, such as a part's title.
const SHORTEST_CHAPTER: usize = 8;
/// Between a list marker and its item, in ems.
const MARKER_GAP: f32 = 0.45;

impl Flow<'_, '_> {
    pub(super) fn block(&mut self, block: &Block, column: Column) {
        let own = &block.style.own;
        if own.float != Float::None {
            return self.float(block, column, self.next_top());
        }
        if own.break_before == Break::Page || (block.role == Role::Chapter && self.has_full_page()) {
            self.force_break();
        } else if own.break_before == Break::Avoid {
            self.cursor.kept_from.get_or_insert(self.cursor.last_top);
        }
        if block.role == Role::Canvas && block.style.has_art() {
            self.galley.canvas = Some(block.style.clone());
        }
        let is_whole = own.display == Display::Table || !block.pinned.is_empty();
        self.clear(if is_whole || block.style.is_decorated() { Clear::Both } else { own.clear });
        self.add_margin(own.margin[TOP].of(column.width));
        let outer = self.border_box(block, column);
        let from = self.galley.mark();
        if block.is_code && self.code_scale.is_none() && block.role != Role::Canvas && !self.setter.frame.is_fixed() {
            self.listing(block, outer, column.width);
        } else {
            self.frame_and_fill(block, outer, column.width);
        }
        if own.position == Position::Relative && !self.setter.frame.is_fixed() {
            self.displace(&block.style, from, column.width);
        }
        self.add_margin(own.margin[BOTTOM].of(column.width));
        match own.break_after {
            Break::Page => self.force_break(),
            Break::Avoid => {
                self.cursor.kept_from.get_or_insert(self.cursor.last_top);
            }
            Break::Auto => {}
        }
    }

    /// Lays out a block's border, padding and content across `outer`.
    pub(super) fn frame_and_fill(&mut self, block: &Block, outer: Column, whole: f32) {
        let style = &block.style;
        let depth = self.setter.frame.depth;
        // A box that is a picture, or that others are pinned to, needs the size that it was given.
        let is_stage = !block.pinned.is_empty() || (style.has_art() && block.role != Role::Canvas);
        let tallest = if is_stage { depth } else { depth / 4.0 };
        let [top_edge, bottom_edge] = [TOP, BOTTOM].map(|side| style.edge(side, whole).min(tallest));
        let [top_edge, bottom_edge] = [top_edge.round(), bottom_edge.min(depth - top_edge).round()];
        let panel = (style.is_decorated() && block.role != Role::Canvas).then_some(self.galley.panels.len());
        let is_boxed = panel.is_some() || is_stage;
        if is_boxed || top_edge > 0.0 {
            self.settle_margins();
        }
        let top = self.next_top();
        let first_line = self.galley.lines.len();
        let content = self.content_box(style, outer, whole);
        let Cursor { on_grid, spread, is_pinned_to, .. } = self.cursor;
        if panel.is_some() {
            self.galley.panels.push(Panel::new(Rect::new(outer.x, top, outer.width, 0.0), style));
            self.cursor.spread = content;
        }
        self.cursor.y += top_edge;
        self.cursor.on_grid &= !is_boxed;
        self.cursor.is_pinned_to |= !block.pinned.is_empty();
        self.cursor.after_marker |= block.marker.is_some();
        self.fill(block, content);
        self.cursor.on_grid = on_grid;
        self.cursor.spread = spread;
        self.cursor.is_pinned_to = is_pinned_to;

        // A set height only makes room: it never cuts content off, nor leaves pages empty.
        let scale = if is_stage { self.squeeze_of(style, outer) } else { 1.0 };
        let least = if is_stage {
            self.asked_height(style, content.width, scale).min(depth - top_edge - bottom_edge).round()
        } else {
            let height = style
                .own
                .min_height
                .or(style.own.height.filter(|_| block.children.is_empty() || block.is_inline_box()));
            height.map_or(0.0, |height| height.pixels.min(tallest).round())
        };
        if is_boxed || bottom_edge > 0.0 || least > 0.0 {
            self.settle_margins();
            if is_boxed {
                self.clear_floats_below(top);
            }
            self.cursor.y = self.cursor.y.max(top + top_edge + least) + bottom_edge;
        }
        let rect = Rect::new(outer.x, top, outer.width, self.cursor.y - top);
        if is_stage && self.galley.lines.len() == first_line {
            self.hold_room(rect, style);
        }
        if !block.pinned.is_empty() && !self.setter.frame.is_fixed() {
            self.pin(block, rect, scale, first_line);
        }
        if let Some(panel) = panel {
            let has_text = self.galley.lines[first_line..].iter().any(|line| !line.paragraph.is_pictures_only);
            let rect = Rect { height: self.cursor.y - top, ..rect };
            self.galley.panels[panel] = Panel { rect, style: style.clone(), scale, has_text };
        }
        if (style.own.break_inside == Break::Avoid || least > depth / 4.0) && self.galley.lines.len() > first_line {
            self.keep(top, self.cursor.y, if is_stage { Strength::PINNED } else { Strength::INSIDE });
        }
    }

    /// How much smaller a box has had to be than it was designed.
    fn squeeze_of(&self, style: &Style, outer: Column) -> f32 {
        let share = |asked: Option<Length>, room: f32| {
            asked.filter(|asked| asked.share == 0.0 && asked.pixels > room).map_or(1.0, |asked| room / asked.pixels)
        };
        share(style.own.width, outer.width).min(share(style.own.height, self.setter.frame.depth)).max(0.01)
    }

    /// The height that a style gives the content of a box, in which a percentage is of the page.
    pub(super) fn asked_height(&self, style: &Style, width: f32, scale: f32) -> f32 {
        let edges =
            if style.own.sizing == Sizing::Border { style.edge(TOP, 0.0) + style.edge(BOTTOM, 0.0) } else { 0.0 };
        let asked = [style.own.height, style.own.min_height].into_iter().flatten();
        let asked = asked.map(|height| height.pixels * scale + height.share * self.setter.frame.depth - edges);
        let by_ratio =
            style.own.arrangement.aspect_ratio.filter(|_| style.own.height.is_none()).map(|ratio| width / ratio);
        asked.chain(by_ratio).fold(0.0, f32::max)
    }

    /// Pages are made of lines, so a box that is only a picture gets an empty one.
    fn hold_room(&mut self, rect: Rect, style: &Style) {
        if rect.height > 0.0 {
            let mut line = SetBox { width: rect.width, height: rect.height, ..SetBox::default() }.into_line(style);
            line.rect = rect;
            self.begin_line(rect.y);
            self.galley.lines.push(line);
        }
    }

    fn fill(&mut self, block: &Block, mut column: Column) {
        let marker =
            block.marker.as_ref().map(|marker| (self.galley.lines.len(), self.start_marker(marker, &mut column)));
        if block.style.own.inner == Inner::Flow || !self.items(block, column) {
            self.children(&block.children, column);
        }
        let Some((index, mut marker)) = marker.and_then(|(index, marker)| Some((index, marker?))) else { return };
        if let Some(first) = self.galley.lines.get(index) {
            make_level(&mut marker, first);
        } else {
            self.settle_margins();
            marker.rect.y = self.cursor.y;
            self.cursor.y += marker.rect.height;
        }
        self.cursor.hung_line = None;
        self.galley.lines.insert(index, marker);
    }

    pub(super) fn child(&mut self, child: &Child, column: Column) {
        match child {
            Child::Block(block) => self.block(block, column),
            Child::Table(table) => self.table(table, column),
            Child::Text(paragraph, floats) => self.text(paragraph, floats, column),
        }
    }

    /// Sets a marker beside `column`, which gives way if the marker would leave the page.
    fn start_marker(&mut self, marker: &Arc<Paragraph>, column: &mut Column) -> Option<Line> {
        let gap = MARKER_GAP * marker.style.text.size;
        let natural = self.setter.extent(marker).most;
        let mut line = self.setter.lines(marker, &[natural + 1.0], natural).into_iter().next()?;
        let room = (natural + gap).min(column.width / 2.0);
        let [left, right] = self.free_span(*column, self.next_top(), 1.0);
        let is_rtl = marker.style.text.direction == Direction::Rtl;
        let outside = self.room_before(*column, marker.style.text.direction);
        let shift = (room - outside).clamp(0.0, room);
        column.width -= shift;
        column.x += if is_rtl { 0.0 } else { shift };
        line.rect.width = (room - gap).max(room / 2.0);
        line.rect.x = if is_rtl { right - shift + room - line.rect.width } else { left + shift - room };
        Some(line)
    }

    fn has_full_page(&self) -> bool {
        let start = self.galley.breaks.last().copied().unwrap_or(0.0);
        let mut recent = self.galley.lines.iter().rev();
        self.cursor.kept_from.is_none() && recent.nth(SHORTEST_CHAPTER).is_some_and(|line| line.rect.y >= start)
    }

    fn force_break(&mut self) {
        if self.cursor.is_main {
            self.keep_ending();
            self.clear(Clear::Both);
            let pitch = self.setter.frame.pitch;
            self.cursor.y = (self.cursor.y / pitch).ceil() * pitch;
            self.cursor.margins = CollapsedMargin::default();
            self.cursor.kept_from = None;
            self.galley.breaks.push(self.cursor.y);
        }
    }
}

/// Makes a marker share the height of the line that it stands beside, and so its page.
pub(super) fn make_level(marker: &mut Line, first: &Line) {
    let has_baseline = !first.paragraph.is_pictures_only && first.baseline > 0.0;
    marker.baseline = if has_baseline { first.baseline } else { marker.baseline.min(first.rect.height) };
    marker.continuation = Continuation::SameLine;
    marker.rect = Rect { y: first.rect.y, height: first.rect.height, ..marker.rect };
}
