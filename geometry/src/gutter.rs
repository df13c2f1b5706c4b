//! The curve with which a resting page leaves the spine.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::{Error, Parameter};

/// A resting page and a leaf that lies on it must be cut alike, or one would show through the other.
pub(crate) const SEGMENTS: usize = 24;
/// The integral over [0, 1] of sin(pi/2 (1 - u)^2): how far a gutter rises for its length.
const RISE: f32 = 0.438_259;

/// The length of a page's curved part, in page widths. Beyond it the page is level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gutter(f32);

impl Gutter {
    /// A gutter of a length from 0.01 to 1.
    pub fn new(length: f32) -> Result<Self, Error> {
        Parameter::Gutter.within(length, 0.01..=1.0).map(Self)
    }

    /// The gutter of a stack whose top is `rise` above the leaf's root.
    pub fn rising(rise: f32) -> Result<Self, Error> {
        Self::new(rise / RISE)
    }

    /// The longest gutter within `margin` that leaves the level part of a page on whole pixels. Both are in pixels.
    pub fn on_pixels(margin: f32, page_width: f32) -> Result<Self, Error> {
        let inset_per_length = 1.0 - Self(1.0).end().x;
        Self::new((margin * inset_per_length).floor().max(1.0) / inset_per_length / page_width)
    }

    /// Along the paper.
    pub fn length(self) -> f32 {
        self.0
    }

    /// How much narrower the page looks from above for its curve.
    pub fn inset(self) -> f32 {
        self.0 - self.end().x
    }

    /// How far the level part lies above the root.
    pub fn rise(self) -> f32 {
        self.end().y
    }

    /// The angle of the paper at `s` from the root.
    pub(crate) fn slope(self, s: f32) -> f32 {
        FRAC_PI_2 * (1.0 - s / self.0).max(0.0).powi(2)
    }

    /// Distance along the paper, and place, from the root to the gutter's end. A book that is partly `open` curves less.
    pub(crate) fn profile(self, open: f32, segments: usize) -> impl Iterator<Item = (f32, Vec2)> {
        (0..=segments).scan((0.0, Vec2::ZERO), move |(s, at), node| {
            let next = self.0 * spacing(node as f32 / segments as f32);
            *at += Vec2::from_angle(open * self.slope((*s + next) / 2.0)) * (next - *s);
            *s = next;
            Some((*s, *at))
        })
    }

    fn end(self) -> Vec2 {
        self.profile(1.0, SEGMENTS).last().map_or(Vec2::ZERO, |(_, at)| at)
    }
}

/// Turns even steps in [0, 1] into steps that are shortest at the start, where paper bends most.
pub(crate) const fn spacing(k: f32) -> f32 {
    k * (0.4 + 0.6 * k)
}
