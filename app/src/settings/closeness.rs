//! How closely the reader looks at a book of fixed pages.

use serde::{Deserialize, Serialize};

/// It is kept for each book.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Closeness {
    pub fit: Fit,
    /// How much larger than that fit the pages are.
    pub times: f32,
    /// In shares of the pages on show: what lies at the middle of the window's top edge.
    pub at: [f32; 2],
}

/// What the window holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    Book,
    /// The width of one page.
    Width,
}

impl Closeness {
    pub fn of(fit: Fit) -> Self {
        Self { fit, times: 1.0, at: [0.5, 0.0] }
    }

    /// `None` if the reader has zoomed from it.
    pub fn exact_fit(self) -> Option<Fit> {
        (self.times == 1.0).then_some(self.fit)
    }
}

impl Default for Closeness {
    fn default() -> Self {
        Self::of(Fit::Book)
    }
}
