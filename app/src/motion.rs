//! Values that advance in fixed steps and are interpolated for drawing.

use std::hash::Hasher;
use std::time::Duration;

use octavo_geometry::Spring;

/// A whole number of these fit a frame at 30 and at 60 Hz.
pub const STEP: Duration = Duration::from_nanos(8_333_333);
pub const STEP_SECONDS: f32 = 1.0 / 120.0;

/// How far a frame lies between the last two steps, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Between(pub f32);

/// A value's last two steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Track {
    before: f32,
    now: f32,
}

/// Runs at an even pace between 0 and 1, and turns round wherever it is.
#[derive(Clone, Copy, Default)]
pub struct Fade {
    track: Track,
    goal: f32,
}

/// Fades in whichever of a machine's panels is up, and remembers the last one while it fades out.
#[derive(Clone, Copy)]
pub struct PanelFade<State> {
    pub panel: Option<State>,
    pub fade: Fade,
}

/// Follows a goal on a spring, and comes to a full stop.
#[derive(Clone, Copy, Default)]
pub struct Eased {
    track: Track,
    pub velocity: f32,
    pub goal: f32,
}

impl Track {
    pub fn at_rest(value: f32) -> Self {
        Self { before: value, now: value }
    }

    pub fn step_to(&mut self, value: f32) {
        *self = Self { before: self.now, now: value };
    }

    pub fn now(self) -> f32 {
        self.now
    }

    pub fn at(self, between: Between) -> f32 {
        self.before + (self.now - self.before) * between.0
    }

    pub fn rests_at(self, value: f32) -> bool {
        self.before == value && self.now == value
    }
}

impl Fade {
    pub fn full() -> Self {
        Self { track: Track::at_rest(1.0), goal: 1.0 }
    }

    pub fn aim(&mut self, shown: bool) {
        self.goal = f32::from(shown);
    }

    pub fn is_aimed_up(self) -> bool {
        self.goal == 1.0
    }

    pub fn finish(&mut self) {
        self.track = Track::at_rest(self.goal);
    }

    /// A whole fade takes `seconds`.
    pub fn step(&mut self, seconds: f32) {
        let now = self.track.now;
        let reach = STEP_SECONDS / seconds;
        self.track.step_to(self.goal.clamp(now - reach, now + reach));
    }

    pub fn at(self, between: Between) -> f32 {
        self.track.at(between)
    }

    pub fn moves(self) -> bool {
        !self.track.rests_at(self.goal)
    }

    pub fn hash_at(self, between: Between, hasher: &mut dyn Hasher) {
        hasher.write_u32(self.at(between).to_bits());
    }
}

impl<State> Default for PanelFade<State> {
    fn default() -> Self {
        Self { panel: None, fade: Fade::default() }
    }
}

impl<State: Copy> PanelFade<State> {
    pub fn aim(&mut self, panel: Option<State>) {
        self.fade.aim(panel.is_some());
        self.panel = panel.or(self.panel.filter(|_| self.fade.moves()));
    }
}

impl Eased {
    pub fn at_rest(value: f32) -> Self {
        Self { track: Track::at_rest(value), velocity: 0.0, goal: value }
    }

    /// Moves it and its goal together, and keeps its speed.
    pub fn shift(&mut self, by: f32) {
        self.track = Track { before: self.track.before + by, now: self.track.now + by };
        self.goal += by;
    }

    /// Holds it back at either end of a range, though its goal may lie beyond.
    pub fn confine(&mut self, least: f32, most: f32) {
        self.track.now = self.track.now.min(most).max(least);
    }

    /// It stops once it is within `near` of its goal.
    pub fn step(&mut self, rate: f32, near: f32) {
        let mut spring = Spring { position: self.track.now, velocity: self.velocity };
        spring.advance(self.goal, rate, STEP_SECONDS);
        if (spring.position - self.goal).abs() < near && spring.velocity.abs() < near * rate {
            spring = Spring { position: self.goal, velocity: 0.0 };
        }
        self.track.step_to(spring.position);
        self.velocity = spring.velocity;
    }

    pub fn now(self) -> f32 {
        self.track.now
    }

    pub fn at(self, between: Between) -> f32 {
        self.track.at(between)
    }

    pub fn moves(self) -> bool {
        !self.track.rests_at(self.goal)
    }
}
