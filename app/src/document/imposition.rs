//! The reader's choices for a book whose pages come ready made.

use std::collections::HashMap;

use octavo_library_store::{BookId, Library, Result};
use octavo_publication::Direction;
use serde::{Deserialize, Serialize};

const KEY: &str = "imposition";

/// How the sheets of a PDF or a comic are laid on the pages of the open book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Imposition {
    pub trims_margins: bool,
    /// Whether a dark theme has light print on dark paper. If not, it only dims the sheet.
    pub darkens: bool,
    pub direction: Direction,
    /// Whether the first sheet faces the second, which shifts every pair by one.
    pub pairs_cover: bool,
    /// Whether a sheet that is much wider than the rest lies across a spread.
    pub spreads_wide_sheets: bool,
}

impl Imposition {
    /// `None` until the reader has chosen one.
    pub fn read(library: &Library, id: BookId) -> Result<Option<Self>> {
        Ok(library.try_book_value(id, KEY)?.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// Of all the books that have one.
    pub fn read_all(library: &Library) -> Result<HashMap<BookId, Self>> {
        let values = library.book_values(KEY)?.into_iter();
        Ok(values.filter_map(|(id, json)| Some((id, serde_json::from_str(&json).ok()?))).collect())
    }

    pub fn write(self, library: &Library, id: BookId) -> Result<()> {
        library.set_book_value(id, KEY, serde_json::to_string(&self).ok().as_deref())
    }
}
