//! The reader's choices beyond the size of the page and its text.

use serde::{Deserialize, Serialize};

use crate::fonts::Language;
use crate::inline::Method;
use crate::setup::{Frame, PageSetup};

/// How the reader likes flowing text to be set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub body_face: BodyFace,
    pub line_spacing: LineSpacing,
    pub margins: Margins,
    /// If false, text that would be justified is left ragged.
    pub justify: bool,
    /// If false, words are split only at the book's own soft hyphens.
    pub hyphenate: bool,
    /// False when one page is shown at a time. No blank page is then added to put the next on the side that it asks for.
    #[serde(skip)]
    pub spreads: bool,
    #[serde(skip)]
    pub method: Method,
}

/// The face of the running text. Headings and other special text keep the publisher's either way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BodyFace {
    #[default]
    BuiltIn,
    Publishers,
    /// One of [`Fonts::families`](crate::Fonts::families). The built-in face stands in for any other name.
    Installed(String),
}

/// A factor on the distance between lines that suits the book's script.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "f32")]
pub struct LineSpacing(f32);

/// How much of the page is left blank round the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Margins {
    Narrow,
    #[default]
    Normal,
    Wide,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            body_face: BodyFace::default(),
            line_spacing: LineSpacing::default(),
            margins: Margins::default(),
            justify: true,
            hyphenate: true,
            spreads: true,
            method: Method::default(),
        }
    }
}

impl Preferences {
    pub(crate) fn frame(&self, setup: PageSetup, language: Language) -> Frame {
        Frame::new(setup, language.leading() * self.line_spacing.factor(), self.margins)
    }
}

impl LineSpacing {
    /// Clamps the factor to between 0.85 and 1.5.
    pub fn new(factor: f32) -> Self {
        Self(if factor.is_nan() { 1.0 } else { factor.clamp(0.85, 1.5) })
    }

    pub fn factor(self) -> f32 {
        self.0
    }
}

impl Default for LineSpacing {
    fn default() -> Self {
        Self(1.0)
    }
}

impl From<f32> for LineSpacing {
    fn from(factor: f32) -> Self {
        Self::new(factor)
    }
}
