//! How the column moves: the actions of `glide.fsm`. Lengths are in physical pixels, and grow as the reader goes on.

use std::ops::RangeInclusive;
use std::time::Duration;

use arrayvec::ArrayVec;
use machine::{GlideController, GlideEvent, GlideFSM, GlideState};
use octavo_reader_fsm::{Point, Velocity};

use crate::machine::{Visitor, include_machine};
use crate::motion::{Between, Eased, STEP};

include_machine!("glide");

/// How briskly it follows a key, a wheel or a trackpad, and how soon a column that was thrown slows down.
const FOLLOWING: f32 = 28.0;
const GLIDING: f32 = 3.2;
/// Fingers that have sent nothing for this long have left the trackpad. Their speed is the mean over the second.
const LIFTED: Duration = Duration::from_millis(40);
const RECENT: Duration = Duration::from_millis(80);
/// Fewer moves than this in that time are no swipe.
const FEWEST_MOVES: usize = 4;
/// In logical pixels a second. Fingers that are slower have been put down where they are wanted.
const SLOWEST_THROW: f32 = 300.0;
/// A column that has been left alone for this long is at rest.
const QUIET: Duration = Duration::from_millis(150);

pub struct Glide {
    machine: GlideFSM,
    motion: Motion,
    since_push: Duration,
    /// A trackpad's latest moves, each with how long ago it came.
    swipe: ArrayVec<(Duration, f32), 32>,
}

struct Motion {
    /// Of the window, in the column.
    top: Eased,
    scale: f32,
    /// Where the pointer last had hold.
    grip: f32,
    /// Whether it has come to rest since that was last asked.
    has_rested: bool,
}

impl Glide {
    pub fn new(scale: f32) -> Self {
        let motion = Motion { top: Eased::default(), scale, grip: 0.0, has_rested: false };
        Self { machine: GlideFSM::new(), motion, since_push: Duration::ZERO, swipe: ArrayVec::new() }
    }

    /// On a whole pixel, so that the text is sharp in every frame.
    pub fn top(&self, between: Between) -> f32 {
        self.motion.top.at(between).round()
    }

    pub fn goal(&self) -> f32 {
        self.motion.top.goal
    }

    pub fn is_resting(&self) -> bool {
        self.machine.state() == GlideState::Resting
    }

    pub fn is_held(&self) -> bool {
        self.machine.state() == GlideState::Held
    }

    pub fn moves(&self) -> bool {
        !self.is_resting() && !self.is_held()
    }

    pub fn take_rest(&mut self) -> bool {
        std::mem::take(&mut self.motion.has_rested)
    }

    /// For when the column has gained or lost this much at its start.
    pub fn shift(&mut self, by: f32) {
        self.motion.top.shift(by);
    }

    pub fn push(&mut self, by: f32) {
        self.handle(GlideEvent::Push);
        self.since_push = Duration::ZERO;
        self.motion.top.goal += by;
    }

    /// A push that goes on by itself, if the fingers are then lifted.
    pub fn swipe(&mut self, by: f32) {
        self.push(by);
        if self.swipe.is_full() {
            self.swipe.remove(0);
        }
        self.swipe.retain(|(age, _)| *age < RECENT);
        self.swipe.push((Duration::ZERO, by));
    }

    pub fn grab(&mut self, at: Point) {
        self.handle(GlideEvent::Grab(at));
    }

    pub fn drag(&mut self, to: Point) {
        self.handle(GlideEvent::Drag(to));
    }

    pub fn let_go(&mut self, velocity: Velocity) {
        self.handle(GlideEvent::Release(velocity));
    }

    /// Comes to rest where it is.
    pub fn stop(&mut self) {
        self.let_go(Velocity::default());
        self.motion.do_catch();
        self.handle(GlideEvent::Halt);
    }

    pub fn step(&mut self) {
        if !self.moves() {
            return;
        }
        self.since_push += STEP;
        for (age, _) in &mut self.swipe {
            *age += STEP;
        }
        if self.since_push >= LIFTED {
            self.lift_fingers();
        }
        self.motion.top.step(if self.machine.state() == GlideState::Gliding { GLIDING } else { FOLLOWING }, 1.0);
        if !self.motion.top.moves() && self.since_push >= QUIET {
            self.handle(GlideEvent::Halt);
        }
    }

    /// Keeps it within what is `at_hand`, and its goal within the `book`.
    pub fn confine(&mut self, at_hand: RangeInclusive<f32>, book: RangeInclusive<f32>) {
        let goal = self.goal().min(*book.end()).max(*book.start()).round();
        if self.moves() {
            self.motion.top.goal = goal;
            self.motion.top.confine(*at_hand.start(), *at_hand.end());
        } else {
            self.motion.top = Eased::at_rest(goal);
        }
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    /// Linux reports no momentum. Where a system does, it has died down by now.
    fn lift_fingers(&mut self) {
        let swipe = self.swipe.take();
        let Some(((first, _), (last, _))) = swipe.first().zip(swipe.last()) else { return };
        let distance: f32 = swipe[1..].iter().map(|(_, by)| by).sum();
        let speed = distance / (*first - *last).max(RECENT / 2).as_secs_f32() / self.motion.scale;
        if swipe.len() >= FEWEST_MOVES && speed.abs() > SLOWEST_THROW {
            self.let_go(Velocity([0.0, -speed]));
        }
    }

    fn handle(&mut self, event: GlideEvent) {
        self.machine.handle(&mut self.motion, event);
    }
}

impl GlideController for Motion {
    fn do_hold(&mut self, Point([_, y]): Point) {
        self.do_catch();
        self.grip = y;
    }

    fn do_follow(&mut self, Point([_, y]): Point) {
        let by = (self.grip * self.scale).round() - (y * self.scale).round();
        self.grip = y;
        self.top = Eased::at_rest(self.top.now() + by);
    }

    fn do_throw(&mut self, Velocity([_, speed]): Velocity) {
        self.top.goal -= speed * self.scale / GLIDING;
        // At this speed a spring slows evenly, and does not pass its goal.
        self.top.velocity = (self.top.goal - self.top.now()) * GLIDING;
    }

    fn do_catch(&mut self) {
        self.top = Eased::at_rest(self.top.now().round());
    }

    fn do_rest(&mut self) {
        self.has_rested = true;
    }
}
