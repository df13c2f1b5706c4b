//! Boxes to a galley: one endless column of lines, with notes on where it should not be cut.

mod block;
mod code;
mod float;
mod galley;
mod inline_box;
mod item_style;
mod items;
mod pinned;
mod speakers;
mod table;
mod text;
mod tracks;
mod width;

use galley::Mark;
pub(crate) use galley::{Galley, Keep, Panel, SetTable, Strength};

use crate::boxes::{Block, Child};
use crate::inline::{Setter, Widths};
use crate::style::{Clear, Direction};

/// Margins that meet: the largest and the most negative of them count.
#[derive(Clone, Copy, Default)]
pub(crate) struct CollapsedMargin {
    most: f32,
    least: f32,
}

impl CollapsedMargin {
    pub fn with(self, margin: f32) -> Self {
        Self { most: self.most.max(margin), least: self.least.min(margin) }
    }

    pub fn size(self) -> f32 {
        self.most + self.least
    }
}

/// The horizontal room that a block has.
#[derive(Clone, Copy, Default)]
struct Column {
    x: f32,
    width: f32,
}

struct Flow<'s, 'a> {
    setter: &'s mut Setter<'a>,
    galley: Galley,
    cursor: Cursor,
    /// How many flex boxes and grids the cursor is within.
    nesting: usize,
    /// Within a block of code, how far it has been shrunk.
    code_scale: Option<f32>,
    /// Among blocks of code that follow one another, the longest line of them all.
    longest_code: f32,
}

/// A box that has been laid out on its own, from the origin.
struct Piece {
    galley: Galley,
    width: f32,
    height: f32,
}

/// Where the next thing goes. Each cell and float has a cursor of its own.
#[derive(Default)]
struct Cursor {
    /// What nothing may reach out of: the text block, or the cell or float.
    bounds: Column,
    /// What a block of code may spread across: the page, or the box that shows round it.
    spread: Column,
    /// The bottom of what has been placed, before any margin.
    y: f32,
    margins: CollapsedMargin,
    floats: Vec<float::Obstacle>,
    /// The top of the last line, and of whatever must stay with the next one.
    last_top: f32,
    kept_from: Option<f32>,
    /// Whether this is the page's own column, where breaks can be forced.
    is_main: bool,
    /// Whether body text here is drawn onto the page's grid of baselines.
    on_grid: bool,
    /// Whether this is within a box that others are pinned to, where nothing may be moved for looks.
    is_pinned_to: bool,
    /// Whether the next line starts a list item.
    after_marker: bool,
    /// A line in the margin, such as a floated bullet, that waits to be made level with the next.
    hung_line: Option<usize>,
}

pub(crate) fn lay_out(root: &Block, setter: &mut Setter) -> Galley {
    let column = Column { x: 0.0, width: setter.frame.measure };
    let spare = setter.frame.spare_margin();
    let spread = Column { x: -spare, width: column.width + 2.0 * spare };
    let mut flow = Flow::new(setter);
    flow.cursor = Cursor { bounds: column, spread, is_main: true, on_grid: true, ..Cursor::default() };
    flow.block(root, column);
    flow.keep_ending();
    flow.galley
}

/// Lays out part of a block's content off the grid, and gives its height too.
pub(crate) fn lay_out_children(children: &[Child], setter: &mut Setter) -> (Galley, f32) {
    let column = Column { x: 0.0, width: setter.frame.measure };
    let mut flow = Flow::new(setter);
    let height = flow.apart(column, |flow| {
        for child in children {
            flow.child(child, column);
        }
    });
    (flow.galley, height)
}

/// The least and the most width that a block's content can use.
pub(crate) fn extent(block: &Block, setter: &mut Setter) -> Widths {
    Flow::new(setter).extent(block)
}

impl Column {
    fn right(self) -> f32 {
        self.x + self.width
    }
}

impl<'s, 'a> Flow<'s, 'a> {
    fn new(setter: &'s mut Setter<'a>) -> Self {
        Self {
            setter,
            galley: Galley::default(),
            cursor: Cursor::default(),
            nesting: 0,
            code_scale: None,
            longest_code: 0.0,
        }
    }

    fn add_margin(&mut self, margin: f32) {
        let margin = margin.min(self.setter.frame.depth / 4.0);
        self.cursor.margins = self.cursor.margins.with(margin);
    }

    /// Where content would start. Negative margins cancel others, but never make text overlap.
    fn next_top(&self) -> f32 {
        self.cursor.y + self.cursor.margins.size().max(0.0).round()
    }

    fn settle_margins(&mut self) {
        self.cursor.y = self.next_top();
        self.cursor.margins = CollapsedMargin::default();
    }

    fn keep(&mut self, top: f32, bottom: f32, strength: Strength) {
        self.galley.keeps.push(Keep { top, bottom, strength });
    }

    /// Ties the last three lines together, so that no page holds only a scrap of a chapter.
    fn keep_ending(&mut self) {
        if let Some([first, _, last]) = self.galley.lines.last_chunk()
            && first.rect.y >= self.galley.breaks.last().copied().unwrap_or(0.0)
            && last.rect.bottom() - first.rect.y <= 6.0 * self.setter.frame.pitch
        {
            self.keep(first.rect.y, last.rect.bottom(), Strength::ENDING);
        }
    }

    /// Notes that a line or row starts at `top`, and ties it to a heading that waits for it.
    fn begin_line(&mut self, top: f32) {
        if let Some(from) = self.cursor.kept_from.take() {
            self.keep(from, top + 1.0, Strength::HEADING);
        }
        self.cursor.last_top = top;
        self.cursor.after_marker = false;
    }

    /// The room between the side of `column` where lines start and the bounds, for markers and hanging indents.
    fn room_before(&self, column: Column, direction: Direction) -> f32 {
        let bounds = self.cursor.bounds;
        match direction {
            Direction::Ltr => column.x - bounds.x,
            Direction::Rtl => bounds.x + bounds.width - column.x - column.width,
        }
        .max(0.0)
    }

    /// Lays something out on its own, from height zero, and gives its height.
    fn apart(&mut self, bounds: Column, lay_out: impl FnOnce(&mut Self)) -> f32 {
        let outer = std::mem::replace(&mut self.cursor, Cursor { bounds, spread: bounds, ..Cursor::default() });
        lay_out(self);
        self.settle_margins();
        self.clear(Clear::Both);
        std::mem::replace(&mut self.cursor, outer).y
    }

    /// As `apart`, into a galley of its own.
    fn piece(&mut self, width: f32, lay_out: impl FnOnce(&mut Self, Column)) -> Piece {
        let outer = std::mem::take(&mut self.galley);
        let column = Column { x: 0.0, width };
        let height = self.apart(column, |flow| lay_out(flow, column));
        Piece { galley: std::mem::replace(&mut self.galley, outer), width, height }
    }
}
