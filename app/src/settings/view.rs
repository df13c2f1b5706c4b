//! Whether a book is shown bound or scrolled, and how wide its column is.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Book,
    Scroll,
}

/// Of the scrolled view's text with its margins, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "u16")]
pub struct ColumnWidth(u16);

impl View {
    pub fn other(self) -> Self {
        if self == Self::Book { Self::Scroll } else { Self::Book }
    }
}

impl ColumnWidth {
    const LEAST: f32 = 240.0;
    const MOST: f32 = 3840.0;
    const STEP: f32 = 60.0;

    pub fn nearest(pixels: f32) -> Self {
        Self(pixels.clamp(Self::LEAST, Self::MOST).round() as u16)
    }

    pub fn pixels(self) -> f32 {
        self.0.into()
    }

    pub fn changed_by(self, steps: i8) -> Self {
        Self::nearest(self.pixels() + f32::from(steps) * Self::STEP)
    }
}

impl Default for ColumnWidth {
    /// About 75 characters of the usual size.
    fn default() -> Self {
        Self(720)
    }
}

impl TryFrom<f32> for ColumnWidth {
    type Error = String;

    fn try_from(pixels: f32) -> Result<Self, String> {
        let fits = (Self::LEAST..=Self::MOST).contains(&pixels);
        fits.then(|| Self::nearest(pixels))
            .ok_or_else(|| format!("the column's width must be from {} to {}", Self::LEAST, Self::MOST))
    }
}

impl From<ColumnWidth> for u16 {
    fn from(width: ColumnWidth) -> u16 {
        width.0
    }
}
