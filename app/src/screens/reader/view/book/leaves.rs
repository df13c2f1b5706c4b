//! Keeps the leaves and the session's place together, whichever of them moves.

use arrayvec::ArrayVec;

use super::edition::Edition;
use super::paging::SpreadOffset;
use super::turning::Turning;
use crate::services::Services;
use crate::session::Session;

/// One turn after a jump may only be the rest of a note. Two are reading on.
const READING_ON: i32 = 2;

#[derive(Default)]
pub struct Leaves {
    pub turning: Turning,
    /// The spread in which the session's place lies.
    at_place: SpreadOffset,
    /// The spread that the last jump led to.
    arrived: SpreadOffset,
}

impl Leaves {
    /// Has the pages drawn that the leaves show, pass and may turn to next.
    pub fn fetch(&mut self, services: &Services, edition: &mut Edition, are_large: bool) {
        let (first, last) = edition.spreads().into_inner();
        let turning = &mut self.turning;
        turning.target = turning.target.clamp(first, last);
        let near = [0, 1, -1, 2, -2].map(|away| turning.target + away).into_iter().take(if are_large { 3 } else { 5 });
        let wanted: ArrayVec<_, 32> = turning.showing().chain(turning.stops().take(8)).chain(near).collect();
        edition.fetch(services, &wanted);
    }

    /// Whether a turn has been made that the session does not know of yet.
    pub fn are_ahead_of_place(&self) -> bool {
        self.at_place != self.turning.target
    }

    /// Moves the session's place to the spread that has been asked for, as soon as its pages are at hand.
    pub fn move_place(&mut self, session: &mut Session, edition: &Edition) {
        let target = self.turning.target;
        if !edition.has(target) || edition.has_failed() {
            return;
        }
        let pages = || edition.pages(target).map(|page| &page.content);
        let ribbon = session.state().ribbon.as_ref();
        let is_at_ribbon = ribbon.is_some_and(|ribbon| pages().any(|page| page.holds(ribbon.into())));
        if is_at_ribbon || target - self.arrived >= READING_ON {
            session.drop_ribbon();
        }
        if self.are_ahead_of_place()
            && let Some(first) = pages().next()
        {
            let characters = pages().map(|page| page.text.chars().count()).sum();
            let share = edition.share_before(target.0 as f32);
            session.turn_to(first.start.clone(), share, characters, target == self.at_place + 1);
        }
        self.at_place = target;
    }

    /// Sets out for the session's destination.
    pub fn jump(&mut self, session: &mut Session, edition: &Edition) {
        let Some(page) = session.destination() else { return };
        let Some(spread) = edition.spread_of(page).filter(|spread| *spread != self.turning.target) else {
            return session.stay();
        };
        self.turning.target = spread;
        self.arrived = spread;
        if session.arrive(edition.share_before(spread.0 as f32)) {
            self.at_place = spread;
        }
    }

    /// Whether none is in the air, and they have got as far towards the place as `edition` can take them.
    pub fn rest_at_place(&self, edition: Option<&Edition>) -> bool {
        self.turning.is_calm() && (self.turning.rest == self.at_place || edition.is_some_and(Edition::has_failed))
    }

    /// For a new edition, which counts from the spread that holds the place.
    pub fn count_from_place(&mut self) {
        self.arrived = SpreadOffset(self.arrived - self.at_place);
        self.turning.target = SpreadOffset(self.turning.target - self.at_place);
        self.turning.rest = SpreadOffset(0);
        self.at_place = SpreadOffset(0);
    }
}
