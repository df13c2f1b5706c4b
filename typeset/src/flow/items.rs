//! Flex boxes and grids. taffy sizes and places the items, and what is in each is laid out as anything else is. A page
//! is a slice of the galley, so columns run on side by side. Items that would be too narrow are stacked instead.

use std::panic::{AssertUnwindSafe, catch_unwind};

use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RequestedAxis, RunMode, Size, TaffyTree};

use super::code::keep_in_step;
use super::item_style::{self, Room, count_tracks};
use super::{Column, Flow, Piece, Strength};
use crate::boxes::{Block, Child};
use crate::inline::Widths;
use crate::limits::{ITEM_NESTING, ITEMS};
use crate::setup::Rect;
use crate::style::*;

/// Running text is not set in a column of fewer ems than this.
const NARROWEST: f32 = 7.5;
/// Text runs if it would take more lines than this.
const RUNNING_LINES: f32 = 4.0;
/// An item is laid out at no more widths than this to find its height, which bounds the work for nested ones.
const MOST_TRIALS: usize = 2;
/// A design that would have to shrink further than this to fit is stacked.
const TIGHTEST: f32 = 0.5;
/// One column with more bytes of text than this is a wrapper round running text, which needs its page breaks.
const LONGEST_COLUMN: usize = 3000;

struct Item<'b> {
    child: &'b Child,
    style: Option<&'b Style>,
    /// Of its border box.
    extent: Widths,
    trials: Vec<Piece>,
}

impl Flow<'_, '_> {
    /// Lays out the children of a flex box or grid. Gives false if they are to be stacked as plain blocks.
    pub(super) fn items(&mut self, block: &Block, column: Column) -> bool {
        if !self.is_arranged(block) || column.width < 1.0 {
            return false;
        }
        self.nesting += 1;
        let mut items: Vec<_> = block.children.iter().map(|child| self.item(child, column.width)).collect();
        let tallest =
            self.setter.frame.depth - block.style.edge(TOP, column.width) - block.style.edge(BOTTOM, column.width);
        let least_height = self.asked_height(&block.style, column.width, 1.0).min(tallest).max(0.0).floor();
        let mut room = Room { width: column.width, least_height, squeeze: 1.0 };
        let mut arranged = self.arrange(&block.style, &mut items, room);
        let overflow = |(rects, _): &(Vec<Rect>, f32)| {
            let all = rects.iter().copied().fold(Rect::new(0.0, 0.0, column.width, 0.0), Rect::union);
            (all.width > column.width + 1.0).then_some(all.width)
        };
        if let Some(width) = arranged.as_ref().and_then(overflow) {
            room.squeeze = column.width / width;
            arranged = (room.squeeze >= TIGHTEST).then(|| self.arrange(&block.style, &mut items, room)).flatten();
        }
        let fitting = arranged.filter(|arranged| overflow(arranged).is_none());
        let readable = fitting.filter(|(rects, _)| {
            items.iter().zip(rects).all(|(item, rect)| self.is_readable(item, rect.width, column))
        });
        let is_done = readable.is_some_and(|(rects, height)| self.place_items(items, rects, height, column));
        self.nesting -= 1;
        if !is_done {
            self.stack_items(block, column);
        }
        true
    }

    /// Of the items side by side, if that is how they stand.
    pub(super) fn items_extent(&mut self, block: &Block) -> Option<Widths> {
        let own = &block.style.own.arrangement;
        let abreast = match block.style.own.inner {
            Inner::Flex if own.direction.is_row() => block.children.len(),
            Inner::Grid => count_tracks(own.columns.as_deref()?),
            _ => return None,
        };
        let mut columns = vec![0.0_f32; abreast.min(block.children.len()).max(1)];
        let mut least = 0.0_f32;
        let count = columns.len();
        for (index, child) in block.children.iter().enumerate() {
            let extent = self.child_extent(child);
            least = least.max(extent.least);
            columns[index % count] = columns[index % count].max(extent.most.ceil());
        }
        Some(Widths { least, most: columns.iter().sum::<f32>() + own.column_gap.pixels.max(0.0) * (count - 1) as f32 })
    }

    fn is_arranged(&self, block: &Block) -> bool {
        let own = &block.style.own;
        let is_one_column = match own.inner {
            Inner::Flex => !own.arrangement.direction.is_row() || block.children.len() == 1,
            Inner::Grid => {
                own.arrangement.columns.is_none()
                    && own.arrangement.areas.is_none()
                    && own.arrangement.auto_flow.is_none()
            }
            Inner::Flow | Inner::Contents => return false,
        };
        let is_long = || {
            let mut bytes = 0;
            block.each_paragraph(&mut |paragraph| bytes += paragraph.text.len());
            bytes > LONGEST_COLUMN
        };
        (1..=ITEMS).contains(&block.children.len()) && self.nesting < ITEM_NESTING && !(is_one_column && is_long())
    }

    fn item<'b>(&mut self, child: &'b Child, whole: f32) -> Item<'b> {
        let (style, extent) = match child {
            Child::Block(block) => {
                let edges = block.style.edge(LEFT, whole) + block.style.edge(RIGHT, whole);
                let Widths { least, most } = self.extent(block);
                (Some(&*block.style), Widths { least: least + edges, most: most + edges })
            }
            _ => (None, self.child_extent(child)),
        };
        let extent = Widths { least: extent.least.ceil().min(whole), most: extent.most.ceil() };
        Item { child, style, extent, trials: Vec::new() }
    }

    /// The border box of each item, and the height of them all.
    fn arrange(&mut self, style: &Style, items: &mut [Item], room: Room) -> Option<(Vec<Rect>, f32)> {
        let mut tree = TaffyTree::<usize>::with_capacity(items.len() + 1);
        let leaf = |(index, item): (usize, &Item)| {
            let own = item.style.map_or_else(Default::default, |own| item_style::item(own, style, room));
            tree.new_leaf_with_context(own, index).ok()
        };
        let leaves = items.iter().enumerate().map(leaf).collect::<Option<Vec<_>>>()?;
        let mut order: Vec<_> = (0..items.len()).collect();
        order.sort_by_key(|index| items[*index].style.map_or(0, |style| style.own.arrangement.order));
        let ordered: Vec<_> = order.into_iter().map(|index| leaves[index]).collect();
        let root = tree.new_with_children(item_style::container(style, room), &ordered).ok()?;
        let space = Size { width: AvailableSpace::Definite(room.width), height: AvailableSpace::MaxContent };
        let measure = |input, _, index: Option<&mut usize>, style: &taffy::Style| match index {
            Some(index) => self.measure_item(&mut items[*index], input, style, room.width),
            None => LayoutOutput::HIDDEN,
        };
        // The style is the book's, and may be one that the library does not expect.
        catch_unwind(AssertUnwindSafe(|| tree.compute_layout_with_measure(root, space, measure))).ok()?.ok()?;
        let rect = |node| {
            let taffy::Layout { location, size, .. } = *tree.layout(node).ok()?;
            (location.x + location.y + size.width + size.height).is_finite().then_some(Rect::new(
                location.x,
                location.y,
                size.width,
                size.height,
            ))
        };
        Some((leaves.into_iter().map(rect).collect::<Option<_>>()?, rect(root)?.height))
    }

    fn measure_item(&mut self, item: &mut Item, input: LayoutInput, style: &taffy::Style, whole: f32) -> LayoutOutput {
        let needs_height = input.run_mode == RunMode::PerformLayout || input.axis != RequestedAxis::Horizontal;
        let mut baseline = None;
        let measure = |_, space: Size<AvailableSpace>| {
            let width = input.known_dimensions.width.unwrap_or(match space.width {
                AvailableSpace::MinContent => item.extent.least,
                AvailableSpace::MaxContent => item.extent.most,
                AvailableSpace::Definite(width) => item.extent.most.min(width).max(item.extent.least),
            });
            // Rounding may take a pixel, and a height that is too great does no harm.
            let tried = (width + 0.01).floor().clamp(0.0, whole);
            if needs_height && item.trials.len() < MOST_TRIALS && item.trials.iter().all(|trial| trial.width != tried) {
                item.trials.push(self.item_piece(item.child, tried, whole));
            }
            let nearest = item.trials.iter().min_by(|a, b| (a.width - tried).abs().total_cmp(&(b.width - tried).abs()));
            baseline = nearest.and_then(|trial| trial.galley.lines.first()).map(|line| line.baseline_y());
            Size { width, height: nearest.map_or(0.0, |trial| trial.height) }
        };
        let mut output = taffy::compute_leaf_layout(input, style, |_, _| 0.0, measure);
        output.baselines.first = baseline;
        output
    }

    fn item_piece(&mut self, child: &Child, width: f32, whole: f32) -> Piece {
        self.piece(width, |flow, column| match child {
            Child::Block(block) if block.is_code && flow.code_scale.is_none() => flow.listing(block, column, whole),
            Child::Block(block) => flow.frame_and_fill(block, column, whole),
            other => flow.child(other, column),
        })
    }

    fn is_readable(&self, item: &Item, width: f32, column: Column) -> bool {
        let is_squeezed = width < (NARROWEST * self.setter.frame.em()).min(column.width / 2.0 + 1.0);
        let is_picture = matches!(item.child, Child::Block(block) if has_no_text(block));
        is_picture || width + 1.0 >= item.extent.least && !(is_squeezed && item.extent.most > RUNNING_LINES * width)
    }

    fn place_items(&mut self, items: Vec<Item>, rects: Vec<Rect>, height: f32, column: Column) -> bool {
        let mut pieces = Vec::new();
        for (mut item, rect) in items.into_iter().zip(&rects) {
            let width = rect.width.min(column.width - rect.x.max(0.0));
            let tried = item.trials.iter().position(|trial| (0.0..=1.0).contains(&(width - trial.width)));
            let mut piece = match tried {
                Some(index) => item.trials.swap_remove(index),
                None => self.item_piece(item.child, width, column.width),
            };
            if piece.height > rect.height + 1.0 {
                return false;
            }
            if let Some(style) = item.style {
                piece.stretch(style, rect.height);
            }
            piece.galley.shift([rect.x.max(0.0), rect.y]);
            pieces.push(piece.galley);
        }
        if let [numbers, code] = &mut *pieces
            && rects[0].right() <= rects[1].x + 1.0
        {
            keep_in_step(&mut numbers.lines, &mut [], &code.lines);
        }
        self.clear(Clear::Both);
        self.settle_margins();
        let top = self.cursor.y;
        self.begin_line(top);
        for (galley, rect) in pieces.into_iter().zip(rects) {
            self.galley.append(galley, [column.x, top]);
            self.keep(top + rect.y, top + rect.bottom(), Strength::ROW);
        }
        if height <= self.setter.frame.depth / 4.0 {
            self.keep(top, top + height, Strength::ROW);
        }
        self.cursor.y += height;
        true
    }

    /// Each takes the whole column, whatever width it asked for as one of several.
    fn stack_items(&mut self, block: &Block, column: Column) {
        self.nesting += 1;
        let own = &block.style.own.arrangement;
        for child in &block.children {
            match child {
                Child::Block(item) if !has_no_text(item) => {
                    self.add_margin(item.style.own.margin[TOP].of(column.width));
                    self.frame_and_fill(item, column, column.width);
                    self.add_margin(item.style.own.margin[BOTTOM].of(column.width));
                }
                other => self.child(other, column),
            }
            self.add_margin(own.row_gap.pixels.max(own.column_gap.pixels));
        }
        self.nesting -= 1;
    }
}

fn has_no_text(block: &Block) -> bool {
    let mut has_text = false;
    block.each_paragraph(&mut |paragraph| has_text |= !paragraph.is_pictures_only);
    !has_text
}
