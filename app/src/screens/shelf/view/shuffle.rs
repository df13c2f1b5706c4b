//! Books on their way from one arrangement to the next.

use glam::Vec3;
use octavo_geometry::{Facing, smoothstep};
use octavo_reader_fsm::Volume;

use super::plan::Plan;
use crate::jackets::Placing;
use crate::motion::{Between, Fade};
use crate::screens::shelf::catalogue::{Lineup, Spot};

pub const SECONDS: f32 = 0.38;

#[derive(Default)]
pub struct Shuffle {
    /// Falls from 1 to 0.
    pub left: Fade,
    /// The books that were in view, by number.
    before: Vec<Stood>,
    lineup: Lineup,
    first: usize,
}

#[derive(Clone, Copy)]
pub struct Stood {
    pub volume: Volume,
    pub facing: Facing,
    pub placing: Placing,
}

impl Shuffle {
    /// `first` is the first spot of the old line-up that was in view.
    pub fn new(mut before: Vec<Stood>, lineup: Lineup, first: usize) -> Self {
        before.sort_by_key(|stood| stood.volume.0);
        let mut left = Fade::full();
        left.aim(false);
        Self { left, before, lineup, first }
    }

    /// How far it has got, from 0 to 1.
    pub fn share(&self, between: Between) -> f32 {
        smoothstep(1.0 - self.left.at(between))
    }

    /// Where a book is that is to stand at `to`.
    pub fn arriving(&self, plan: &Plan, volume: Volume, to: Placing, between: Between) -> Placing {
        if !self.left.moves() {
            return to;
        }
        let from = match self.before.binary_search_by_key(&volume.0, |stood| stood.volume.0) {
            Ok(index) => self.before[index].placing,
            Err(_) => away(plan, to, self.lineup.home(volume), self.first),
        };
        mix(plan, from, to, self.share(between))
    }

    /// The books that were in view and no longer are. `spots` are those in view now.
    pub fn leaving(
        &self,
        plan: &Plan,
        lineup: &Lineup,
        spots: std::ops::Range<usize>,
        between: Between,
    ) -> impl Iterator<Item = Stood> + Clone {
        let before = if self.left.moves() { &self.before[..] } else { &[] };
        before.iter().filter_map(move |stood| {
            let home = lineup.home(stood.volume);
            let to = away(plan, stood.placing, home, spots.start);
            let placing = mix(plan, stood.placing, to, self.share(between));
            home.is_none_or(|spot| !spots.contains(&spot.0)).then_some(Stood { placing, ..*stood })
        })
    }
}

/// Out of sight: past the edge of the window that leads to `home`, or else shrunk to nothing on its shelf.
fn away(plan: &Plan, near: Placing, home: Option<Spot>, first_in_view: usize) -> Placing {
    match home {
        Some(Spot(spot)) => {
            let y = (0.6 * plan.window.y + plan.case.pitch) * if spot < first_in_view { 1.0 } else { -1.0 };
            Placing { middle: near.middle.with_y(y), ..near }
        }
        None => Placing { middle: near.middle - Vec3::Y * 0.45 * plan.tallest(), page_width: 0.0, ..near },
    }
}

/// A book that changes shelf comes out in front of the boards on its way.
fn mix(plan: &Plan, from: Placing, to: Placing, share: f32) -> Placing {
    let climbs = (from.middle.y - to.middle.y).abs() > 0.6 * plan.case.pitch;
    let out = f32::from(climbs) * plan.case.depth * smoothstep(5.0 * share.min(1.0 - share));
    Placing {
        turn: from.turn.slerp(to.turn, share),
        middle: from.middle.lerp(to.middle, share) + Vec3::Z * out,
        page_width: from.page_width + (to.page_width - from.page_width) * share,
        lens: to.lens,
    }
}
