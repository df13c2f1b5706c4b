//! What the reader has chosen.

mod file;
mod sheet;

pub use file::{load, save};
use octavo_typeset::Palette;
use serde::{Deserialize, Serialize};
pub use sheet::sheet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub text_size: TextSize,
    pub page_animation: PageAnimation,
    pub reduced_motion: bool,
    pub shelf: Showing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Paper,
    Sepia,
    Night,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PageAnimation {
    #[default]
    Curl,
    Slide,
    None,
}

/// What the books on the shelf show to the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Showing {
    #[default]
    Automatic,
    Covers,
    Spines,
}

/// In logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "u8")]
pub struct TextSize(u8);

impl Theme {
    pub fn palette(self) -> Palette {
        match self {
            Self::Paper => Palette { paper: [250, 245, 233], ink: [28, 24, 20] },
            Self::Sepia => Palette { paper: [236, 220, 188], ink: [62, 42, 26] },
            Self::Night => Palette { paper: [38, 35, 33], ink: [204, 196, 182] },
        }
    }

    /// The colour of the dimmed room.
    pub fn room(self) -> [u8; 3] {
        if self == Self::Night { [17, 14, 12] } else { [58, 41, 30] }
    }
}

impl TextSize {
    const LEAST: u8 = 10;
    const MOST: u8 = 48;

    pub fn pixels(self) -> f32 {
        self.0.into()
    }

    pub fn changed_by(self, steps: i8) -> Self {
        Self(self.0.saturating_add_signed(steps).clamp(Self::LEAST, Self::MOST))
    }
}

impl Default for TextSize {
    fn default() -> Self {
        Self(18)
    }
}

impl TryFrom<f32> for TextSize {
    type Error = String;

    fn try_from(pixels: f32) -> Result<Self, String> {
        let fits = (f32::from(Self::LEAST)..=f32::from(Self::MOST)).contains(&pixels);
        fits.then(|| Self(pixels.round() as u8))
            .ok_or_else(|| format!("the text size must be from {} to {}", Self::LEAST, Self::MOST))
    }
}

impl From<TextSize> for u8 {
    fn from(size: TextSize) -> u8 {
        size.0
    }
}
