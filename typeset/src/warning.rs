//! What had to be mended or left out of a book.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// What a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WarningKind {
    /// The book's files: one of the publication's own warnings.
    Publication,
    /// No face has a script that the book uses.
    MissingFont,
    /// A picture is missing, or cannot be read or drawn.
    Picture,
    /// The book asks for more than a limit allows.
    Limit,
    /// Content is missing because the way that it is shown is not understood.
    Unsupported,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Warning {
    pub text: String,
    pub kind: WarningKind,
}

impl Warning {
    pub fn new(kind: WarningKind, text: impl ToString) -> Self {
        Self { text: text.to_string(), kind }
    }
}

/// Warnings that arise while pages are drawn. Each is told once.
#[derive(Default)]
pub(crate) struct WarningLog {
    seen: BTreeSet<Warning>,
    untold: Vec<Warning>,
}

impl WarningLog {
    /// The most that are remembered for one book.
    const CAPACITY: usize = 1000;

    pub fn add(&mut self, warning: Warning) {
        if self.seen.len() < Self::CAPACITY && self.seen.insert(warning.clone()) {
            self.untold.push(warning);
        }
    }

    pub fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.untold)
    }
}
