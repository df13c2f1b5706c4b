//! The page's size, and the margins and line grid that follow from it.

use octavo_publication::Layout;

use crate::css::Viewport;
use crate::preferences::Margins;
use crate::style::WritingMode;

/// The share of the width on each side that stays blank for the gutter's curve.
const GUTTER: f32 = 0.07;
/// Room outside the measure, in ems, for hanging punctuation and the overhang of italics.
const OVERHANG: f32 = 0.5;
/// In a continuous column.
pub(crate) const LINES_BETWEEN_CHAPTERS: f32 = 3.0;

/// The size of a page and of its text, in device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSetup {
    pub width: u32,
    pub height: u32,
    /// The em of body text. One CSS pixel is a sixteenth of it.
    pub font_size: f32,
}

impl PageSetup {
    /// Clamps the page to between 32 and 8192 pixels a side, and the text to a size that the page can hold.
    pub fn new(width: u32, height: u32, font_size: f32) -> Self {
        let width = width.clamp(32, 8192);
        let height = height.clamp(32, 8192);
        let largest = width.min(height) as f32 / 8.0;
        let font_size = if font_size.is_nan() { largest } else { font_size.clamp(4.0, largest) };
        Self { width, height, font_size }
    }

    /// Nothing is printed within this many pixels of either side edge.
    pub fn inner_margin(&self) -> f32 {
        (self.width as f32 * GUTTER).ceil()
    }
}

/// Where the text block lies on the page, and the grid its lines stand on. For vertical text, these are as they
/// are before the page is turned a quarter clockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub setup: PageSetup,
    pub left: f32,
    pub top: f32,
    /// The length of a full line.
    pub measure: f32,
    /// The height of the text block: a whole number of lines.
    pub depth: f32,
    /// From one baseline of body text to the next, in whole pixels.
    pub pitch: f32,
    pub mode: WritingMode,
    pub layout: Layout,
    /// Whether each page goes on from the very height at which the last ended.
    pub is_continuous: bool,
}

impl Frame {
    /// `leading` is the pitch in ems.
    pub fn new(setup: PageSetup, leading: f32, margins: Margins) -> Self {
        // The measure's share of the width, its limits in ems, and a factor on the head and foot. The normal limits
        // are about 55 and 74 characters of the book face.
        let (share, [least, most], ends) = match margins {
            Margins::Narrow => (0.9, [24.0, 42.0], 0.8),
            Margins::Normal => (0.81, [24.0, 31.0], 1.0),
            Margins::Wide => (0.7, [19.0, 27.0], 1.35),
        };
        let width = setup.width as f32;
        let height = setup.height as f32;
        let em = setup.font_size;
        let widest = width - 2.0 * (setup.inner_margin() + OVERHANG * em);
        let measure = (width * share).clamp(least * em, most * em).min(widest).floor();
        let pitch = (em * leading).round();
        let head = ((height * 0.078).max(2.9 * em) * ends).min(height * 0.2);
        let foot = ((height * 0.072).max(2.1 * em) * ends).min(height * 0.2);
        let depth = ((height - head - foot) / pitch).floor().max(1.0) * pitch;
        let top = (head + (height - head - foot - depth) * 0.4).round();
        let left = ((width - measure) / 2.0).round();
        let mode = WritingMode::Horizontal;
        Self { setup, left, top, measure, depth, pitch, mode, layout: Layout::Reflowable, is_continuous: false }
    }

    /// The same page as a strip of one column. Its text starts at the very top, and leaves room below for a chapter's end.
    pub fn continuous(self) -> Self {
        let left = (self.setup.inner_margin() + OVERHANG * self.em()).ceil();
        let depth = ((self.setup.height as f32 / self.pitch).floor() - LINES_BETWEEN_CHAPTERS).max(1.0) * self.pitch;
        Self { left, top: 0.0, measure: self.setup.width as f32 - 2.0 * left, depth, is_continuous: true, ..self }
    }

    /// The whole of a fixed page, in CSS pixels.
    pub fn fixed([measure, depth]: [f32; 2]) -> Self {
        let setup = PageSetup { width: measure as u32, height: depth as u32, font_size: 16.0 };
        let mode = WritingMode::Horizontal;
        let layout = Layout::Fixed;
        Self { setup, left: 0.0, top: 0.0, measure, depth, pitch: 19.0, mode, layout, is_continuous: false }
    }

    /// The same text block for lines that run this way. A column holds a whole number of ideographs.
    pub fn turned(self, mode: WritingMode) -> Self {
        if mode == WritingMode::Horizontal {
            return self;
        }
        let measure = ((self.depth / self.em()).floor().max(1.0) * self.em()).ceil();
        let depth = (self.measure / self.pitch).floor().max(1.0) * self.pitch;
        let top = ((self.setup.width as f32 - depth) / 2.0).round();
        Self { left: self.top, top, measure, depth, mode, ..self }
    }

    /// The text block as it lies on the finished page.
    pub fn text_block(&self) -> Rect {
        match self.mode {
            WritingMode::Horizontal => Rect::new(self.left, self.top, self.measure, self.depth),
            _ => Rect::new(self.top, self.left, self.depth, self.measure),
        }
    }

    /// Where something that lies among the lines is once the page has been turned.
    pub fn on_page(&self, rect: Rect) -> Rect {
        match self.mode {
            WritingMode::Horizontal => rect,
            _ => Rect::new(self.setup.width as f32 - rect.bottom(), rect.x, rect.height, rect.width),
        }
    }

    /// How far into each side margin a wide block may reach.
    pub fn spare_margin(&self) -> f32 {
        let spare = self.left - self.setup.inner_margin() - OVERHANG * self.em() / 2.0 - 1.0;
        if self.mode == WritingMode::Horizontal { spare.floor().max(0.0) } else { 0.0 }
    }

    pub fn viewport(&self) -> Viewport {
        Viewport { width: self.text_block().width / self.px(), height: self.text_block().height / self.px() }
    }

    pub fn is_fixed(&self) -> bool {
        self.layout == Layout::Fixed
    }

    pub fn em(&self) -> f32 {
        self.setup.font_size
    }

    /// One CSS pixel in device pixels.
    pub fn px(&self) -> f32 {
        self.setup.font_size / 16.0
    }

    /// The largest text that still leaves a letter, and a line of it, on the page.
    pub fn largest_text(&self) -> f32 {
        (self.measure * 0.4).min(self.depth * 0.4).max(self.em())
    }
}

/// A rectangle in pixels. Within layout `x` runs along the line and `y` from line to line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(&self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f32 {
        self.y + self.height
    }

    pub fn contains(&self, x: f32, y: f32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Scaled about the origin, and then moved.
    pub(crate) fn transformed(self, scale: f32, [x, y]: [f32; 2]) -> Self {
        Self::new(x + self.x * scale, y + self.y * scale, self.width * scale, self.height * scale)
    }

    /// With each side moved outwards.
    pub(crate) fn grown(self, by: f32) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2.0 * by, self.height + 2.0 * by)
    }

    /// What lies in both, if they overlap.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let both = Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (both.width > 0.0 && both.height > 0.0).then_some(both)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self { x, y, width: self.right().max(other.right()) - x, height: self.bottom().max(other.bottom()) - y }
    }
}
