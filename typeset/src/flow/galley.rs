//! What layout makes: lines and boxes in one endless column.

use std::sync::Arc;

use octavo_publication::NodeId;

use crate::inline::Line;
use crate::setup::Rect;
use crate::style::Style;

#[derive(Default)]
pub(crate) struct Galley {
    /// In the order of the source.
    pub lines: Vec<Line>,
    /// Outer boxes before inner ones.
    pub panels: Vec<Panel>,
    pub keeps: Vec<Keep>,
    pub tables: Vec<SetTable>,
    /// The heights at which a new page must start, rising.
    pub breaks: Vec<f32>,
    /// The root or the body, if it has a picture behind it, which then lies behind each page.
    pub canvas: Option<Arc<Style>>,
}

/// A box with a background, a border or a shadow.
#[derive(Clone)]
pub(crate) struct Panel {
    pub rect: Rect,
    pub style: Arc<Style>,
    /// Of the pictures behind it.
    pub scale: f32,
    pub has_text: bool,
}

/// A table that the pages it lies on must know of.
#[derive(Clone)]
pub(crate) struct SetTable {
    pub rect: Rect,
    /// The rows to repeat on each page, as one line where they first stand.
    pub header: Option<Line>,
    /// Its element, if it was too wide for its column.
    pub squeezed: Option<NodeId>,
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
    pub(super) const ROW: Self = Self(0.13);
    pub(super) const ENDING: Self = Self(0.15);
    pub(super) const WIDOW: Self = Self(0.32);
    pub(super) const INSIDE: Self = Self(0.45);
    pub(super) const HEADING: Self = Self(0.65);
    pub(super) const FLOAT: Self = Self(0.8);
    pub(super) const PINNED: Self = Self(1.0);
}

/// How much of the galley there was at some moment, so that what came since can be moved.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub lines: usize,
    pub panels: usize,
    keeps: usize,
    tables: usize,
}

impl Panel {
    pub fn new(rect: Rect, style: &Arc<Style>) -> Self {
        Self { rect, style: style.clone(), scale: 1.0, has_text: true }
    }
}

impl Galley {
    pub(super) fn mark(&self) -> Mark {
        Mark { lines: self.lines.len(), panels: self.panels.len(), keeps: self.keeps.len(), tables: self.tables.len() }
    }

    /// Scales what lies between two marks about the origin, and then moves it.
    pub(super) fn transform(&mut self, [from, to]: [Mark; 2], scale: f32, by: [f32; 2]) {
        for line in &mut self.lines[from.lines..to.lines] {
            line.transform(scale, by);
        }
        for panel in &mut self.panels[from.panels..to.panels] {
            panel.rect = panel.rect.transformed(scale, by);
            panel.scale *= scale;
        }
        for keep in &mut self.keeps[from.keeps..to.keeps] {
            keep.top = by[1] + keep.top * scale;
            keep.bottom = by[1] + keep.bottom * scale;
        }
        for table in &mut self.tables[from.tables..to.tables] {
            table.rect = table.rect.transformed(scale, by);
            if let Some(header) = &mut table.header {
                header.transform(scale, by);
            }
        }
    }

    pub fn shift(&mut self, by: [f32; 2]) {
        self.transform([Mark::default(), self.mark()], 1.0, by);
    }

    /// Adds another, with its origin at a place.
    pub(super) fn append(&mut self, mut other: Self, at: [f32; 2]) {
        other.shift(at);
        self.lines.append(&mut other.lines);
        self.panels.append(&mut other.panels);
        self.keeps.append(&mut other.keeps);
        self.tables.append(&mut other.tables);
    }
}
