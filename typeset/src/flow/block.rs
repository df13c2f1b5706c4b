//! Blocks: their widths, margins, borders, markers and page breaks.

use std::sync::Arc;

use super::{CollapsedMargin, Column, Flow, Panel, Strength};
use crate::boxes::{Block, Child, Role};
use crate::css::Length;
use crate::inline::{Continuation, Paragraph, Widths};
use crate::setup::Rect;
use crate::style::*;

/// Margins and padding give way before they squeeze text into fewer ems than this.
const NARROWEST_COLUMN: f32 = 9.0;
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
        let is_table = own.display == Display::Table;
        self.clear(if is_table || block.style.is_decorated() { Clear::Both } else { own.clear });
        self.add_margin(own.margin[TOP].of(column.width));
        let outer = self.border_box(block, column);
        self.frame_and_fill(block, outer, column.width);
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
        let [top_edge, bottom_edge] =
            [TOP, BOTTOM].map(|side| style.edge(side, whole).min(self.setter.frame.depth / 4.0).round());
        let panel = style.is_decorated().then_some(self.galley.panels.len());
        if panel.is_some() || top_edge > 0.0 {
            self.settle_margins();
        }
        let top = self.next_top();
        let first_line = self.galley.lines.len();
        let was_on_grid = self.cursor.on_grid;
        if panel.is_some() {
            self.galley.panels.push(Panel {
                rect: Rect { x: outer.x, y: top, width: outer.width, height: 0.0 },
                style: style.clone(),
            });
        }
        self.cursor.y += top_edge;
        self.cursor.on_grid &= panel.is_none();
        self.cursor.after_marker |= block.marker.is_some();
        self.fill(block, self.content_box(style, outer, whole));
        self.cursor.on_grid = was_on_grid;

        // A set height only makes room: it never cuts content off, nor leaves pages empty.
        let height = style.own.min_height.or(style.own.height.filter(|_| block.children.is_empty()));
        let least = height.map_or(0.0, |height| height.pixels.min(self.setter.frame.depth / 4.0).round());
        if panel.is_some() || bottom_edge > 0.0 || least > 0.0 {
            self.settle_margins();
            if panel.is_some() {
                self.clear_floats_below(top);
            }
            self.cursor.y = self.cursor.y.max(top + top_edge + least) + bottom_edge;
        }
        if let Some(panel) = panel {
            self.galley.panels[panel].rect.height = self.cursor.y - top;
        }
        if style.own.break_inside == Break::Avoid && self.galley.lines.len() > first_line {
            self.keep(top, self.cursor.y, Strength::INSIDE);
        }
    }

    fn fill(&mut self, block: &Block, mut column: Column) {
        let marker =
            block.marker.as_ref().map(|marker| (self.galley.lines.len(), self.start_marker(marker, &mut column)));
        for child in &block.children {
            self.child(child, column);
        }
        let Some((index, mut marker)) = marker.and_then(|(index, marker)| Some((index, marker?))) else { return };
        if let Some(first) = self.galley.lines.get(index) {
            // It shares the first line's height, and so its page.
            marker.baseline =
                if first.paragraph.is_pictures_only { marker.baseline.min(first.rect.height) } else { first.baseline };
            marker.continuation = Continuation::SameLine;
            marker.rect = Rect { y: first.rect.y, height: first.rect.height, ..marker.rect };
        } else {
            self.settle_margins();
            marker.rect.y = self.cursor.y;
            self.cursor.y += marker.rect.height;
        }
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
    fn start_marker(&mut self, marker: &Arc<Paragraph>, column: &mut Column) -> Option<crate::inline::Line> {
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

    /// Where a block's border box lies within `column`. It never reaches outside.
    fn border_box(&mut self, block: &Block, column: Column) -> Column {
        let own = &block.style.own;
        let margins = [LEFT, RIGHT].map(|side| own.margin[side].of(column.width));
        let room = self.inset(column, margins);
        let shrinks = matches!(own.display, Display::Table | Display::InlineBlock);
        let width = self.used_width(block, room.width, column.width, shrinks);
        let is_auto = [LEFT, RIGHT].map(|side| own.margin[side] == Margin::Auto);
        let share = match is_auto {
            [true, true] => 0.5,
            [true, false] => 1.0,
            [false, true] => 0.0,
            _ => f32::from(block.style.text.direction == Direction::Rtl),
        };
        Column { x: room.x + (room.width - width) * share, width }
    }

    /// The width of a border box that has `room`, in a containing block `whole` wide.
    pub(super) fn used_width(&mut self, block: &Block, room: f32, whole: f32, shrinks: bool) -> f32 {
        let style = &block.style;
        let edges = style.edge(LEFT, whole) + style.edge(RIGHT, whole);
        let outer = |length: Length| length.of(whole) + if style.own.sizing == Sizing::Content { edges } else { 0.0 };
        let width = match style.own.width {
            Some(width) => outer(width),
            None if shrinks => self.extent(block).most + edges,
            None => room,
        };
        let width = width.min(style.own.max_width.map_or(room, outer)).max(style.own.min_width.map_or(0.0, outer));
        // However narrow the publisher makes a box, its longest word fits.
        let least = if width < room && !block.children.is_empty() { self.extent(block).least + edges } else { 0.0 };
        width.max(least).min(room)
    }

    fn content_box(&self, style: &Style, outer: Column, whole: f32) -> Column {
        let edges = [LEFT, RIGHT].map(|side| style.edge(side, whole));
        // A box that was sized to hold its content and padding keeps its padding however narrow it is.
        let is_fitted = style.own.float != Float::None
            || matches!(style.own.display, Display::Cell | Display::Table | Display::InlineBlock);
        if is_fitted { squeeze(outer, edges, outer.width / 4.0) } else { self.inset(outer, edges) }
    }

    fn inset(&self, column: Column, sides: [f32; 2]) -> Column {
        let inner = squeeze(
            column,
            sides.map(|side| side.max(0.0)),
            (NARROWEST_COLUMN * self.setter.frame.em()).min(column.width * 0.85),
        );
        let bounds = self.cursor.bounds;
        // A negative margin may undo the indents around it, as far as the bounds.
        let left = (inner.x + sides[0].min(0.0)).max(bounds.x);
        let right = (inner.x + inner.width - sides[1].min(0.0)).min(bounds.x + bounds.width);
        Column { x: left, width: (right - left).max(0.0) }
    }

    /// The least and the most width that a block's content can use.
    pub(super) fn extent(&mut self, block: &Block) -> Widths {
        *block.extent.get_or_init(|| {
            let mut extent = Widths::default();
            for child in &block.children {
                let Widths { least, most } = match child {
                    Child::Block(block) => self.outer_extent(block),
                    Child::Table(table) => self.table_extent(table),
                    Child::Text(paragraph, floats) => {
                        let indent = paragraph
                            .style
                            .text
                            .indent
                            .filter(|_| paragraph.indented)
                            .map_or(0.0, |indent| indent.pixels);
                        let Widths { least, most } = self.setter.extent(paragraph);
                        let beside: f32 = floats.iter().map(|(_, float)| self.outer_extent(float).most).sum();
                        Widths { least: least + indent.max(0.0), most: most + indent.max(0.0) + beside }
                    }
                };
                extent.least = extent.least.max(least.ceil());
                extent.most = extent.most.max(most.ceil());
            }
            extent
        })
    }

    pub(super) fn outer_extent(&mut self, block: &Block) -> Widths {
        let style = &block.style;
        let Widths { least, most } = self.extent(block);
        let has_margins = style.own.display != Display::Cell;
        let side = |side: usize| {
            style.edge(side, 0.0) + if has_margins { style.own.margin[side].of(0.0).max(0.0) } else { 0.0 }
        };
        let most = style.own.width.filter(|width| width.share == 0.0).map_or(most, |width| width.pixels.max(least));
        Widths { least: least + side(LEFT) + side(RIGHT), most: most + side(LEFT) + side(RIGHT) }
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

/// Takes `sides` off a column, in proportion less if that would leave under `least`.
fn squeeze(column: Column, [left, right]: [f32; 2], least: f32) -> Column {
    let share = ((column.width - least).max(0.0) / (left + right).max(0.001)).min(1.0);
    Column { x: column.x + left * share, width: column.width - (left + right) * share }
}
