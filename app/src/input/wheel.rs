//! `wheel.fsm`, and the measurements behind it.

use std::time::Duration;

use glam::Vec2;
use octavo_reader_fsm::{Way, WheelController, WheelEvent, WheelFSM};

use crate::machine::Visitor;

/// A swipe and its momentum are over when nothing has come for this long.
const QUIET: Duration = Duration::from_millis(140);

#[derive(Clone, Copy)]
pub struct Scroll {
    /// In logical pixels, right and down.
    pub by: Vec2,
    pub source: ScrollSource,
}

#[derive(Clone, Copy)]
pub enum ScrollSource {
    Notch,
    Trackpad,
}

#[derive(Default)]
pub struct Wheel {
    machine: WheelFSM,
    swipe: Swipe,
}

#[derive(Default)]
struct Swipe {
    now: Duration,
    /// When the machine is next due a `Timeout`.
    deadline: Option<Duration>,
    recognised: Option<Way>,
    last: Option<Way>,
}

impl Wheel {
    /// Whether a scroll that goes `way` is a step of its own, and not the momentum of the last.
    pub fn takes_step(&mut self, scroll: Scroll, way: Way) -> bool {
        let event = match scroll.source {
            ScrollSource::Notch => WheelEvent::Notch(way),
            ScrollSource::Trackpad => WheelEvent::Swipe(way),
        };
        self.machine.handle(&mut self.swipe, event);
        self.swipe.recognised.take().is_some()
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.swipe.now = now;
        if self.swipe.deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.machine.handle(&mut self.swipe, WheelEvent::Timeout);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.swipe.deadline
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }
}

impl WheelController for Swipe {
    fn do_turn(&mut self, way: Way) {
        self.recognised = Some(way);
        self.last = Some(way);
    }

    fn do_await_quiet(&mut self) {
        self.deadline = Some(self.now + QUIET);
    }

    fn is_reversed(&self, way: Way) -> bool {
        self.last != Some(way)
    }
}
