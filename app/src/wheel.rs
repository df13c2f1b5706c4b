//! The measurements behind `wheel.fsm`.

use std::time::Duration;

use octavo_reader_fsm::{Way, WheelController};

/// A swipe and its momentum are over when nothing has come for this long.
const QUIET: Duration = Duration::from_millis(140);

#[derive(Default)]
pub struct Wheel {
    pub now: Duration,
    /// When the machine is next due a `Timeout`.
    pub deadline: Option<Duration>,
    pub recognised: Option<Way>,
    last: Option<Way>,
}

impl WheelController for Wheel {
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
