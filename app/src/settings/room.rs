//! The settings that decide how the room looks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wood {
    Walnut,
    Oak,
    Mahogany,
    Ebony,
}

/// Of the whole window, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "u8")]
pub struct Brightness(u8);

impl Brightness {
    pub const FULL: Self = Self(100);
    /// The controls can still be found by this much light.
    const LEAST: u8 = 30;
    const STEP: i8 = 10;

    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    pub fn changed_by(self, steps: i8) -> Self {
        Self(self.0.saturating_add_signed(steps * Self::STEP).clamp(Self::LEAST, Self::FULL.0))
    }
}

impl TryFrom<f32> for Brightness {
    type Error = String;

    fn try_from(percent: f32) -> Result<Self, String> {
        let fits = (f32::from(Self::LEAST)..=f32::from(Self::FULL.0)).contains(&percent);
        fits.then(|| Self(percent.round() as u8))
            .ok_or_else(|| format!("the brightness must be from {} to {}", Self::LEAST, Self::FULL.0))
    }
}

impl From<Brightness> for u8 {
    fn from(brightness: Brightness) -> u8 {
        brightness.0
    }
}
