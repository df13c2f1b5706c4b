//! The book's move out of the way of a side panel.

use std::hash::Hasher;

use egui::{Rangef, Rect};

use crate::motion::Eased;

const RATE: f32 = 24.0;
/// In logical pixels, on either side of the book.
const MARGIN: f32 = 10.0;
/// A book that would have to be smaller than this share of itself stays where it is, under the panel.
const SMALLEST: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct Aside {
    /// In logical pixels.
    shift: Eased,
    /// The share of its size that it loses, where sliding alone would not clear the panel.
    shrink: Eased,
}

impl Aside {
    /// `book` is the stretch of the window that the book takes when it has all of it, round the middle.
    pub fn aim(&mut self, panel: Option<Rect>, book: Rangef, window: f32, scale: f32) {
        let room = panel.map(|panel| {
            if panel.center().x < window / 2.0 {
                Rangef::new(panel.right(), window)
            } else {
                Rangef::new(0.0, panel.left())
            }
        });
        let fitted = room.map(|room| (room, ((room.span() - 2.0 * MARGIN) / book.span()).min(1.0)));
        let (middle, size) = fitted
            .filter(|(_, size)| *size >= SMALLEST)
            .map_or((window / 2.0, 1.0), |(room, size)| (room.center(), size));
        self.shift.goal = ((middle - window / 2.0) * scale).round() / scale;
        self.shrink.goal = 1.0 - size;
    }

    pub fn step(&mut self) {
        self.shift.step(RATE, 0.5);
        self.shrink.step(RATE, 1e-3);
    }

    pub fn finish(&mut self) {
        *self = Self { shift: Eased::at_rest(self.shift.goal), shrink: Eased::at_rest(self.shrink.goal) };
    }

    pub fn moves(self) -> bool {
        self.shift.moves() || self.shrink.moves()
    }

    pub fn shift(self) -> f32 {
        self.shift.now()
    }

    pub fn size(self) -> f32 {
        1.0 - self.shrink.now()
    }

    pub fn hash(self, hasher: &mut dyn Hasher) {
        hasher.write_u32(self.shift().to_bits());
        hasher.write_u32(self.size().to_bits());
    }
}
