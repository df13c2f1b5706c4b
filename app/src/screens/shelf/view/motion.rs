//! All that moves in the bookcase: the scroll, and the books that ease out, are pulled out or change places.

use arrayvec::ArrayVec;
use octavo_reader_fsm::{ShelfState, Volume};

use super::shuffle::{self, Shuffle};
use crate::motion::{Between, Eased, Fade};

const PULL_SECONDS: f32 = 0.18;
/// A fling goes as far as it would in this long at its first speed. The glide's spring is tuned to match,
/// which makes it a pure exponential decay.
const GLIDE_SECONDS: f32 = 0.2;
const SCROLL_RATE: f32 = 16.0;

#[derive(Default)]
pub struct Motion {
    /// It stays between 0 and `most_scroll`.
    pub scroll: Eased,
    pub most_scroll: f32,
    /// The scroll, plus the pointer's y, when a drag began.
    grip: f32,
    pub shuffle: Shuffle,
    nudged: ArrayVec<(Volume, Eased), 12>,
    /// The books that are out of their rows; the last is the one that was asked for most lately.
    pulled: ArrayVec<(Volume, Fade), 4>,
}

impl Motion {
    pub fn bounded(&self, scroll: f32) -> f32 {
        scroll.clamp(0.0, self.most_scroll)
    }

    pub fn stop(&mut self) {
        self.scroll = Eased::at_rest(self.scroll.now());
    }

    pub fn grab(&mut self, y: f32) {
        self.grip = self.scroll.now() + y;
        self.stop();
    }

    pub fn drag(&mut self, y: f32) {
        self.scroll = Eased::at_rest(self.bounded(self.grip - y));
    }

    /// `velocity` is the pointer's, down the window.
    pub fn fling(&mut self, velocity: f32) {
        self.scroll.goal = self.bounded(self.scroll.now() - velocity * GLIDE_SECONDS).round();
        self.scroll.velocity = (self.scroll.goal - self.scroll.now()) / GLIDE_SECONDS;
    }

    pub fn scroll_by(&mut self, down: f32) {
        self.scroll.goal = self.bounded(self.scroll.goal + down);
    }

    /// Moves the view at once, and any glide or drag with it.
    pub fn shift(&mut self, by: f32) {
        self.scroll.shift(by);
        self.grip += by;
    }

    /// Eases one book out to be looked at, and any others back.
    pub fn nudge(&mut self, volume: Option<Volume>) {
        if let Some(volume) = volume.filter(|volume| self.nudged.iter().all(|(other, _)| other != volume)) {
            if self.nudged.is_full() {
                self.nudged.remove(0);
            }
            self.nudged.push((volume, Eased::default()));
        }
        for (other, nudge) in &mut self.nudged {
            nudge.goal = f32::from(Some(*other) == volume);
        }
    }

    pub fn pull(&mut self, volume: Volume) {
        let on_its_way_back = self.pulled.iter().position(|(other, _)| *other == volume);
        let mut pull = on_its_way_back.map(|index| self.pulled.remove(index).1).unwrap_or_default();
        pull.aim(true);
        if self.pulled.is_full() {
            self.pulled.remove(0);
        }
        self.pulled.push((volume, pull));
    }

    pub fn put_back(&mut self) {
        for (_, pull) in &mut self.pulled {
            pull.aim(false);
        }
    }

    /// The book that is out, or on its way out.
    pub fn lent(&self) -> Option<Volume> {
        self.pulled.last().filter(|(_, pull)| pull.is_aimed_up()).map(|(volume, _)| *volume)
    }

    /// How far a book has eased out, from 0 to 1.
    pub fn nudge_of(&self, volume: Volume, between: Between) -> f32 {
        self.nudged.iter().find(|(other, _)| *other == volume).map_or(0.0, |(_, nudge)| nudge.at(between))
    }

    pub fn pull_of(&self, volume: Volume, between: Between) -> f32 {
        self.pulled.iter().find(|(other, _)| *other == volume).map_or(0.0, |(_, pull)| pull.at(between))
    }

    pub fn step(&mut self, state: ShelfState) {
        self.shuffle.left.step(shuffle::SECONDS);
        if state != ShelfState::Dragging {
            // Only a fling has the speed that the slow spring needs; anything else would crawl on it.
            let left = self.scroll.goal - self.scroll.now();
            let is_flung =
                self.scroll.velocity * left > 0.0 && (left / self.scroll.velocity - GLIDE_SECONDS).abs() < 0.02;
            self.scroll.step(if is_flung { GLIDE_SECONDS.recip() } else { SCROLL_RATE }, 0.4);
        }
        for (_, nudge) in &mut self.nudged {
            nudge.step(22.0, 0.01);
        }
        if self.distance_left() < 30.0 || state != ShelfState::PullingOut {
            for (_, pull) in &mut self.pulled {
                pull.step(PULL_SECONDS);
            }
        }
        self.drop_what_rests();
    }

    /// Puts everything where it is going.
    pub fn finish(&mut self) {
        self.shuffle.left.finish();
        self.scroll = Eased::at_rest(self.scroll.goal);
        for (_, nudge) in &mut self.nudged {
            *nudge = Eased::at_rest(nudge.goal);
        }
        for (_, pull) in &mut self.pulled {
            pull.finish();
        }
        self.drop_what_rests();
    }

    pub fn distance_left(&self) -> f32 {
        (self.scroll.goal - self.scroll.now()).abs()
    }

    /// Whether every book stands in its place.
    pub fn is_calm(&self) -> bool {
        !self.shuffle.left.moves() && self.pulled.is_empty()
    }

    /// Whether the move that a state stands for is over.
    pub fn is_done(&self, state: ShelfState) -> bool {
        match state {
            ShelfState::Gliding => !self.scroll.moves(),
            ShelfState::PullingOut | ShelfState::PuttingBack => !self.pulled.iter().any(|(_, pull)| pull.moves()),
            ShelfState::Idle | ShelfState::Dragging | ShelfState::Carrying | ShelfState::Lent => false,
        }
    }

    pub fn moves(&self) -> bool {
        self.scroll.moves()
            || self.shuffle.left.moves()
            || self.nudged.iter().any(|(_, nudge)| nudge.moves())
            || self.pulled.iter().any(|(_, pull)| pull.moves())
    }

    fn drop_what_rests(&mut self) {
        self.nudged.retain(|(_, nudge)| nudge.moves() || nudge.goal > 0.0);
        self.pulled.retain(|(_, pull)| pull.moves() || pull.is_aimed_up());
    }
}
