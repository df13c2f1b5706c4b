//! Boxes to a galley: one endless column of lines, with notes on where it should not be cut.

mod block;
mod float;
mod table;
mod text;

use std::sync::Arc;

use crate::boxes::{Block, Child};
use crate::inline::{Line, Setter, Widths};
use crate::setup::Rect;
use crate::style::{Clear, Direction, Style};

#[derive(Default)]
pub(crate) struct Galley {
    /// In the order of the source.
    pub lines: Vec<Line>,
    /// Outer boxes before inner ones.
    pub panels: Vec<Panel>,
    pub keeps: Vec<Keep>,
    /// The heights at which a new page must start, rising.
    pub breaks: Vec<f32>,
}

/// A box with a background or a border.
#[derive(Clone)]
pub(crate) struct Panel {
    pub rect: Rect,
    pub style: Arc<Style>,
}

/// A stretch of the galley that belongs on one page.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    pub top: f32,
    pub bottom: f32,
    pub strength: Strength,
}

/// How much a `Keep` matters, as the share of a page that may be left empty to keep it.
#[derive(Clone, Copy)]
pub(crate) struct Strength(pub f32);

impl Strength {
    const ROW: Self = Self(0.13);
    const ENDING: Self = Self(0.15);
    const WIDOW: Self = Self(0.32);
    const INSIDE: Self = Self(0.45);
    const HEADING: Self = Self(0.65);
    const FLOAT: Self = Self(0.8);
}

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
}

/// Where the next thing goes. Each cell and float has a cursor of its own.
#[derive(Default)]
struct Cursor {
    /// What nothing may reach out of: the text block, or the cell or float.
    bounds: Column,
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
    /// Whether the next line starts a list item.
    after_marker: bool,
}

pub(crate) fn lay_out(root: &Block, setter: &mut Setter) -> Galley {
    let column = Column { x: 0.0, width: setter.frame.measure };
    let mut flow = Flow {
        setter,
        galley: Galley::default(),
        cursor: Cursor { bounds: column, is_main: true, on_grid: true, ..Cursor::default() },
    };
    flow.block(root, column);
    flow.keep_ending();
    flow.galley
}

/// Lays out part of a block's content off the grid, and gives its height too.
pub(crate) fn lay_out_children(children: &[Child], setter: &mut Setter) -> (Galley, f32) {
    let column = Column { x: 0.0, width: setter.frame.measure };
    let mut flow = Flow { setter, galley: Galley::default(), cursor: Cursor::default() };
    let height = flow.apart(column, |flow| {
        for child in children {
            flow.child(child, column);
        }
    });
    (flow.galley, height)
}

/// The least and the most width that a block's content can use.
pub(crate) fn extent(block: &Block, setter: &mut Setter) -> Widths {
    Flow { setter, galley: Galley::default(), cursor: Cursor::default() }.extent(block)
}

/// How much of the galley there was at some moment, so that what came since can be moved.
#[derive(Clone, Copy)]
struct Mark {
    lines: usize,
    panels: usize,
    keeps: usize,
}

impl Galley {
    fn mark(&self) -> Mark {
        Mark { lines: self.lines.len(), panels: self.panels.len(), keeps: self.keeps.len() }
    }

    /// Scales what lies between two marks about the origin, and then moves it.
    fn transform(&mut self, [from, to]: [Mark; 2], scale: f32, [x, y]: [f32; 2]) {
        let moved = |rect: Rect| Rect {
            x: x + rect.x * scale,
            y: y + rect.y * scale,
            width: rect.width * scale,
            height: rect.height * scale,
        };
        for line in &mut self.lines[from.lines..to.lines] {
            line.rect = moved(line.rect);
            line.baseline *= scale;
            line.scale *= scale;
        }
        for panel in &mut self.panels[from.panels..to.panels] {
            panel.rect = moved(panel.rect);
        }
        for keep in &mut self.keeps[from.keeps..to.keeps] {
            keep.top = y + keep.top * scale;
            keep.bottom = y + keep.bottom * scale;
        }
    }
}

impl Flow<'_, '_> {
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
        let outer = std::mem::replace(&mut self.cursor, Cursor { bounds, ..Cursor::default() });
        lay_out(self);
        self.settle_margins();
        self.clear(Clear::Both);
        std::mem::replace(&mut self.cursor, outer).y
    }
}
