//! A glyph as it stands on a line.

use hayro::kurbo::Rect;
use unicode_bidi::{BidiClass, bidi_class};

use crate::Heading;

/// Lengths are measured along its line and across it, towards the next line, so that text which is turned or runs down
/// the page needs no cases of its own.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// What it stands for, in the order in which that is read. Never empty.
    pub text: String,
    /// The way that the pen moves. It is `Right` for upright Arabic too.
    pub heading: Heading,
    pub start: f64,
    pub end: f64,
    pub baseline: f64,
    /// Its em.
    pub size: f64,
}

impl Glyph {
    pub fn middle(&self) -> f64 {
        (self.start + self.end) / 2.0
    }

    pub fn first(&self) -> char {
        self.text.chars().next().unwrap_or(' ')
    }

    pub fn is_right_to_left(&self) -> bool {
        matches!(bidi_class(self.first()), BidiClass::R | BidiClass::AL)
    }

    pub fn is_blank(&self) -> bool {
        self.text == " "
    }
}

/// A point of the page, as its distances along and across lines of some heading.
pub fn on_line(heading: Heading, x: f64, y: f64) -> [f64; 2] {
    let [along_x, along_y] = heading.vector().map(f64::from);
    [x * along_x + y * along_y, y * along_x - x * along_y]
}

/// The reverse, for two corners.
pub fn on_page(heading: Heading, [start, end]: [f64; 2], [top, bottom]: [f64; 2]) -> Rect {
    let [along_x, along_y] = heading.vector().map(f64::from);
    let point = |along: f64, across: f64| (along * along_x - across * along_y, along * along_y + across * along_x);
    Rect::from_points(point(start, top), point(end, bottom))
}
