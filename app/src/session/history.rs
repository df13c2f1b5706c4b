//! The places that Back and Forward lead to.

use octavo_publication::Locator;
use octavo_reader_fsm::Way;

use super::Trip;
use crate::document::Document;

const MOST_REMEMBERED: usize = 100;

/// A place, with the trip that leads back to it.
type Stop = (Locator, Trip);

#[derive(Clone, Default)]
pub struct History {
    back: Vec<Stop>,
    forward: Vec<Stop>,
}

impl History {
    pub fn leads(&self, way: Way) -> bool {
        !if way == Way::Back { &self.back } else { &self.forward }.is_empty()
    }

    /// For a book whose text has changed. It blocks.
    pub fn reanchored(mut self, document: &dyn Document) -> Self {
        for (place, _) in self.back.iter_mut().chain(&mut self.forward) {
            *place = document.reanchor(place);
        }
        self
    }

    pub fn leave(&mut self, here: Stop) {
        self.forward.clear();
        self.back.drain(..self.back.len().saturating_sub(MOST_REMEMBERED));
        self.back.push(here);
    }

    pub fn retrace(&mut self, way: Way, here: Stop) -> Option<Stop> {
        let (from, to) = match way {
            Way::Back => (&mut self.back, &mut self.forward),
            Way::Forward => (&mut self.forward, &mut self.back),
        };
        let stop = from.pop()?;
        to.push(here);
        Some(stop)
    }
}
