//! How wide a block is, and how wide its content would be.

use super::{Column, Flow};
use crate::boxes::{Block, Child};
use crate::css::Length;
use crate::inline::Widths;
use crate::style::*;

/// Margins and padding give way before they squeeze text into fewer ems than this.
const NARROWEST_COLUMN: f32 = 9.0;

impl Flow<'_, '_> {
    /// Where a block's border box lies within `column`. It never reaches outside.
    pub(super) fn border_box(&mut self, block: &Block, column: Column) -> Column {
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

    pub(super) fn content_box(&self, style: &Style, outer: Column, whole: f32) -> Column {
        let edges = [LEFT, RIGHT].map(|side| style.edge(side, whole));
        // A box that was sized to hold its content and padding keeps its padding however narrow it is.
        let is_fitted = !style.is_in_flow()
            || style.own.is_item
            || (style.text.is_code() && !self.cursor.is_main)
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
            if block.style.own.inner != Inner::Flow
                && let Some(extent) = self.items_extent(block)
            {
                return extent;
            }
            let mut extent = Widths::default();
            for child in &block.children {
                let Widths { least, most } = self.child_extent(child);
                extent.least = extent.least.max(least.ceil());
                extent.most = extent.most.max(most.ceil());
            }
            extent
        })
    }

    pub(super) fn child_extent(&mut self, child: &Child) -> Widths {
        match child {
            Child::Block(block) => self.outer_extent(block),
            Child::Table(table) => self.table_extent(table),
            Child::Text(paragraph, anchored) => {
                let text = &paragraph.style.text;
                let is_indented = paragraph.indented && !text.indented_lines.hanging;
                let indent = text.indent.filter(|_| is_indented).map_or(0.0, |indent| indent.pixels.max(0.0));
                let Widths { least, most } = self.text_extent(paragraph, anchored);
                let floats = anchored.iter().filter(|(_, block)| !block.is_inline_box());
                let beside: f32 = floats.map(|(_, float)| self.outer_extent(float).most).sum();
                Widths { least: least + indent, most: most + indent + beside }
            }
        }
    }

    pub(super) fn outer_extent(&mut self, block: &Block) -> Widths {
        let style = &block.style;
        let Widths { least, most } = self.extent(block);
        let has_margins = style.own.display != Display::Cell;
        let side = |side: usize| {
            style.edge(side, 0.0) + if has_margins { style.own.margin[side].of(0.0).max(0.0) } else { 0.0 }
        };
        let most = style.own.width.filter(|width| width.share == 0.0).map_or(most, |width| {
            let edges =
                if style.own.sizing == Sizing::Border { style.edge(LEFT, 0.0) + style.edge(RIGHT, 0.0) } else { 0.0 };
            (width.pixels - edges).max(least)
        });
        let most = most.max(style.own.min_width.map_or(0.0, |width| width.pixels));
        Widths { least: least + side(LEFT) + side(RIGHT), most: most + side(LEFT) + side(RIGHT) }
    }
}

/// Takes `sides` off a column, in proportion less if that would leave under `least`.
fn squeeze(column: Column, [left, right]: [f32; 2], least: f32) -> Column {
    let share = ((column.width - least).max(0.0) / (left + right).max(0.001)).min(1.0);
    Column { x: column.x + left * share, width: column.width - (left + right) * share }
}
