//! The settings that decide how a page looks.

use arrayvec::ArrayString;
use octavo_typeset::{self as typeset, BodyFace, Preferences, Typography};
use serde::{Deserialize, Serialize};

/// In logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "u8")]
pub struct TextSize(u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Face {
    #[default]
    BuiltIn,
    Publishers,
    Installed(ArrayString<64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineSpacing {
    Tight,
    Regular,
    Open,
    Airy,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Margins {
    Narrow,
    Medium,
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pages {
    Automatic,
    One,
    Two,
}

/// What page breaks depend on, beside the sizes of page and text. Unlike [`Preferences`], a frame can copy it for nothing.
#[derive(Clone, Copy, PartialEq)]
pub struct Composition {
    pub face: Face,
    pub line_spacing: LineSpacing,
    pub margins: Margins,
    pub justify: bool,
    pub hyphenate: bool,
    pub typography: Typography,
    /// Whether fixed pages are to fall on the sides that they ask for.
    pub spreads: bool,
}

impl Composition {
    pub fn preferences(self) -> Preferences {
        Preferences {
            body_face: match self.face {
                Face::BuiltIn => BodyFace::BuiltIn,
                Face::Publishers => BodyFace::Publishers,
                Face::Installed(family) => BodyFace::Installed(family.to_string()),
            },
            line_spacing: typeset::LineSpacing::new([0.9, 1.0, 1.15, 1.35][self.line_spacing as usize]),
            margins: [typeset::Margins::Narrow, typeset::Margins::Normal, typeset::Margins::Wide]
                [self.margins as usize],
            justify: self.justify,
            hyphenate: self.hyphenate,
            spreads: self.spreads,
            ..Preferences::default()
        }
    }
}

impl TryFrom<String> for Face {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match name.to_lowercase().as_str() {
            "built-in" => Ok(Self::BuiltIn),
            "publisher" => Ok(Self::Publishers),
            _ => ArrayString::from(&name).map(Self::Installed).map_err(|_| "the face's name is too long"),
        }
    }
}

impl From<Face> for String {
    fn from(face: Face) -> Self {
        match face {
            Face::BuiltIn => "built-in".into(),
            Face::Publishers => "publisher".into(),
            Face::Installed(family) => family.to_string(),
        }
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
