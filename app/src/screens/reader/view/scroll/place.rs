//! Keeps the column and the session's place together, whichever of them moves.

use octavo_publication::Locator;

use super::column::Column;
use super::tile::{Landmark, Spot};
use crate::command::Commands;
use crate::document::Caret;
use crate::jobs::{Jobs, Task};
use crate::session::Session;

/// In heights of the window. Less than this after a jump may only be the rest of a note.
const READING_ON: f32 = 2.0;

#[derive(Default)]
pub struct Place {
    /// Where the column is to stand, and the session's place when that was last so.
    spot: Option<(Spot, Caret)>,
    /// Finds the words of the line that the column has come to rest at.
    locating: Task<(Locator, f32, Option<f32>)>,
    /// In heights of the window.
    since_jump: f32,
}

impl Place {
    /// `inset` is how far below the window's top a place is shown, in widths of the column.
    pub fn spot(&mut self, session: &Session, inset: f32) -> Spot {
        let place = Caret::from(session.place());
        self.spot.take_if(|(_, known)| *known != place);
        let past = session.scrolled_past().unwrap_or(-inset);
        self.spot.get_or_insert((Spot { landmark: Landmark::Line(place), past }, place)).0
    }

    /// Whether the column has moved, and the session has yet to hear of it.
    pub fn is_ahead(&self) -> bool {
        self.locating.is_running()
    }

    pub fn jump(&mut self, spot: Spot, session: &Session) {
        *self = Self { spot: Some((spot, session.place().into())), ..Self::default() };
    }

    pub fn add_travel(&mut self, windows: f32) {
        self.since_jump += windows;
    }

    /// Moves the place to where a column stands.
    pub fn follow(&mut self, column: &mut Column, jobs: &Jobs) {
        let Some(spot @ Spot { landmark: Landmark::Line(caret), past }) = column.spot_in_sight() else { return };
        let Some((wanted, _)) = &mut self.spot else { return };
        *wanted = spot;
        column.spot = spot;
        let source = column.renderer.source.clone();
        let share = column.share();
        self.locating = jobs.spawn(move || (source.locator(caret), past, share));
    }

    /// `shows` tells whether a place is in sight.
    pub fn receive(&mut self, session: &mut Session, shows: impl Fn(Caret) -> bool, commands: &mut Commands) {
        let Some((place, past, share)) = commands.poll(&mut self.locating) else { return };
        if session.document().is_none_or(|document| document.has_failed()) {
            return;
        }
        if self.since_jump >= READING_ON || session.state().ribbon.as_ref().is_some_and(|ribbon| shows(ribbon.into())) {
            session.drop_ribbon();
        }
        session.scroll_to(place, past, share);
        if let Some((_, known)) = &mut self.spot {
            *known = session.place().into();
        }
    }
}
