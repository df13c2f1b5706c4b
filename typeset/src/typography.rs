//! The reader's finer choices: where notes go, how heavy and how open the text is, and how paragraphs are parted.

use serde::{Deserialize, Serialize};

/// Choices beside the [`Preferences`](crate::Preferences). Start from the default, and change its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Typography {
    /// Whether footnotes and short endnotes are set at the foot of the page that calls them.
    pub footnotes: bool,
    /// Whether the numbers of the print edition's pages stand in the outer margin.
    pub print_pages: bool,
    pub weight: Weight,
    pub letter_spacing: LetterSpacing,
    pub paragraphs: Paragraphs,
    /// Whether the pages are [strips](crate::Typesetter::strip) of one column, whose lines fill its width. They have no
    /// running heads, and no notes at their feet.
    pub continuous: bool,
}

/// How heavy regular text is. Bold text gains as much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Weight {
    #[default]
    Regular,
    Medium,
    Semibold,
}

/// Room that is added between letters and words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LetterSpacing {
    #[default]
    Regular,
    Open,
    Wide,
}

/// How one paragraph of running text is told from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Paragraphs {
    #[default]
    AsPublished,
    Indented,
    Spaced,
}

impl Typography {
    pub(crate) const DEFAULT: Self = Self {
        footnotes: true,
        print_pages: false,
        weight: Weight::Regular,
        letter_spacing: LetterSpacing::Regular,
        paragraphs: Paragraphs::AsPublished,
        continuous: false,
    };
}

impl Default for Typography {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Weight {
    /// What is added to every `font-weight`.
    pub(crate) fn gain(self) -> u16 {
        match self {
            Self::Regular => 0,
            Self::Medium => 100,
            Self::Semibold => 200,
        }
    }
}

impl LetterSpacing {
    /// The widest is what WCAG asks a page to allow.
    pub(crate) fn ems(self) -> f32 {
        match self {
            Self::Regular => 0.0,
            Self::Open => 0.04,
            Self::Wide => 0.12,
        }
    }
}
