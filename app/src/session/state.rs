//! What is stored for a book beside its place.

use std::ops::Range;
use std::time::Duration;

use octavo_library_store::{BookId, Library, Result};
use octavo_publication::{CharOffset, ItemIndex, Locator};
use serde::{Deserialize, Serialize};

use crate::document::{Document, Half, Imposition};
use crate::settings::{Closeness, Settings, View};

const KEY: &str = "reader";
/// In seconds a character: about 220 words a minute.
const USUAL_PACE: f32 = 0.045;
/// Pages that took more or less than this were not being read.
const PLAUSIBLE_PACE: Range<f32> = 0.008..0.2;
/// Fewer characters than this tell nothing of the pace.
const WORTH_TIMING: usize = 400;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BookState {
    /// The reading place, while the reader is looking at something else.
    pub ribbon: Option<Locator>,
    pub pin: Option<Locator>,
    pace: Option<f32>,
    /// Only those of the page are used.
    pub settings: Option<Settings>,
    /// Only for fixed pages.
    pub closeness: Option<Closeness>,
    /// `None` while it has the view that it would have anyway.
    pub view: Option<View>,
    pub scrolled: Option<Scrolled>,
    pub held: Option<Held>,
    /// It is stored by itself, since the shelf reads it too.
    #[serde(skip)]
    pub imposition: Option<Imposition>,
}

/// Just where the scrolled view stood. It holds only while the place is the same.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scrolled {
    pub item: ItemIndex,
    pub offset: CharOffset,
    /// How far the top of the window lay below the place's line, in widths of the column.
    pub past: f32,
}

/// A page that stays on one side of the spread while the other turns.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub place: Locator,
    pub half: Half,
}

/// Times the reading of pages.
#[derive(Default)]
pub struct Stopwatch {
    /// When the last turn was made, and how many characters it showed.
    turned: Option<(Duration, usize)>,
}

impl BookState {
    pub(super) fn read(library: &Library, id: BookId) -> Result<Self> {
        let stored = library.try_book_value(id, KEY)?.and_then(|json| serde_json::from_str(&json).ok());
        Ok(Self { imposition: Imposition::read(library, id)?, ..stored.unwrap_or_default() })
    }

    pub(super) fn write(&self, library: &Library, id: BookId) -> Result<()> {
        self.imposition.map_or(Ok(()), |imposition| imposition.write(library, id))?;
        library.set_book_value(id, KEY, serde_json::to_string(self).ok().as_deref())
    }

    pub(super) fn reanchored(self, document: &dyn Document) -> Self {
        let [ribbon, pin] = [&self.ribbon, &self.pin].map(|place| place.as_ref().map(|place| document.reanchor(place)));
        let held = self.held.as_ref().map(|held| Held { place: document.reanchor(&held.place), half: held.half });
        Self { ribbon, pin, held, ..self }
    }

    /// In seconds a character.
    pub fn pace(&self) -> f32 {
        self.pace.unwrap_or(USUAL_PACE)
    }

    pub(super) fn learn_pace(&mut self, latest: f32) {
        self.pace = Some(0.8 * self.pace() + 0.2 * latest);
    }
}

impl Stopwatch {
    /// Starts on new pages, and gives the pace at which the last were read, if they were.
    pub fn lap(&mut self, now: Duration, characters: usize, is_next: bool) -> Option<f32> {
        let (started, read) = self.turned.replace((now, characters))?;
        let pace = (now - started).as_secs_f32() / read as f32;
        (is_next && read > WORTH_TIMING && PLAUSIBLE_PACE.contains(&pace)).then_some(pace)
    }
}
