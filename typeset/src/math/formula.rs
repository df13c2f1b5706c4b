//! A formula or part of one, once it is set: a box of glyphs and rules.

use std::sync::Arc;

use crate::fonts::{Face, Fonts};
use crate::print::{GlyphRotation, GlyphRun, Item, PlacedGlyph};
use crate::setup::{Frame, Rect};
use crate::style::TextStyle;

/// The share of a page's depth that a formula may take.
const TALLEST: f32 = 0.9;

/// Lengths are in ems of the text around it, from the left end of its baseline, with `y` downwards.
#[derive(Default)]
pub(crate) struct Formula {
    pub width: f32,
    pub ascent: f32,
    pub descent: f32,
    /// How far its top leans out to the right.
    pub(super) slant: f32,
    /// Where an accent goes, if not over the middle.
    pub(super) accent_x: Option<f32>,
    pub(super) marks: Vec<Mark>,
    /// As it would be typed on one line.
    pub text: String,
}

pub(super) enum Mark {
    /// In the maths face, unless that lacks the character.
    Glyph {
        face: Option<Arc<Face>>,
        id: u16,
        at: [f32; 2],
        size: f32,
        advance: f32,
    },
    Rule(Rect),
}

impl Formula {
    /// Pixels to its em: the size of the text, or less if it would not fit the column or the page.
    pub fn em(&self, style: &TextStyle, column: f32, frame: &Frame) -> f32 {
        style.size.min(column / self.width.max(0.01)).min(frame.depth * TALLEST / self.height().max(0.01)).max(0.0)
    }

    pub fn print(
        &self,
        fonts: &Fonts,
        [x, y]: [f32; 2],
        em: f32,
        style: &TextStyle,
        offset: Option<u32>,
        out: &mut Vec<Item>,
    ) {
        let math = fonts.math();
        let color = style.color;
        out.extend(self.marks.iter().map(|mark| match mark {
            Mark::Rule(rect) => {
                let width = rect.width * em;
                let height = (rect.height * em).round().max(1.0);
                Item::Rule { rect: Rect::new(x + rect.x * em, y + rect.y * em, width, height), color }
            }
            Mark::Glyph { face, id, at, size, advance } => Item::Glyphs(GlyphRun {
                glyphs: vec![PlacedGlyph {
                    id: *id,
                    x: x + at[0] * em,
                    y: y + at[1] * em,
                    advance: advance * em,
                    offset,
                }],
                size: size * em,
                face: face.as_ref().unwrap_or(&math).clone(),
                embolden: crate::print::Embolden::No,
                shadow: None,
                slant: false,
                rotation: GlyphRotation::Level,
                color,
                backdrop: style.backdrop,
            }),
        }));
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.marks) + self.text.len()
    }

    /// Empty, and ready to take the height and depth of whatever is put in it, even if they are negative.
    pub(super) fn inkless() -> Self {
        Self { ascent: f32::MIN, descent: f32::MIN, ..Self::default() }
    }

    pub(super) fn height(&self) -> f32 {
        self.ascent + self.descent
    }

    /// Adds a part with the left end of its baseline `at` a place, and grows to hold it.
    pub(super) fn put(&mut self, mut part: Self, at: [f32; 2]) {
        self.width = self.width.max(at[0] + part.width);
        self.ascent = self.ascent.max(part.ascent - at[1]);
        self.descent = self.descent.max(part.descent + at[1]);
        for mark in &mut part.marks {
            mark.shift(at);
        }
        self.marks.append(&mut part.marks);
        self.text += &part.text;
    }

    /// Adds a part at the right end, on the same baseline.
    pub(super) fn push(&mut self, part: Self) {
        let x = self.width;
        let width = part.width;
        self.slant = part.slant;
        self.accent_x = part.accent_x.filter(|_| self.marks.is_empty()).map(|accent_x| x + accent_x);
        self.put(part, [x, 0.0]);
        self.width = x + width;
    }

    pub(super) fn rule(&mut self, rect: Rect) {
        let width = rect.right();
        let ascent = -rect.y;
        let descent = rect.bottom();
        self.put(Self { width, ascent, descent, marks: vec![Mark::Rule(rect)], ..Self::default() }, [0.0; 2]);
    }

    /// Moves it so that its middle is `height` above the baseline.
    pub(super) fn centred_on(mut self, height: f32) -> Self {
        let drop = (self.ascent - self.descent) / 2.0 - height;
        for mark in &mut self.marks {
            mark.shift([0.0, drop]);
        }
        Self { ascent: self.ascent - drop, descent: self.descent + drop, ..self }
    }

    /// Makes its text follow `sign`, in brackets unless it is one word.
    pub(super) fn read_after(mut self, sign: &str) -> Self {
        let is_word = self.text.chars().all(char::is_alphanumeric) || self.text.chars().count() == 1;
        self.text = if is_word { format!("{sign}{}", self.text) } else { format!("{sign}({})", self.text) };
        self
    }
}

impl Mark {
    pub fn shift(&mut self, [x, y]: [f32; 2]) {
        match self {
            Self::Glyph { at, .. } => *at = [at[0] + x, at[1] + y],
            Self::Rule(rect) => {
                rect.x += x;
                rect.y += y;
            }
        }
    }
}
