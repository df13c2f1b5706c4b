//! Tells wheels from trackpads among the "lines" that winit reports, and drops the ones that it reports twice.

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::event::{DeviceEvent, ElementState};

use crate::input::Input;

/// X11 reports a trackpad in fractions of a wheel's notch.
const PIXELS_PER_NOTCH: f32 = 60.0;
/// A fine wheel moves by whole parts of a notch, and by at least so many at once. A trackpad moves by any amount.
const PARTS_OF_A_NOTCH: f32 = 120.0;
const FEWEST_PARTS: f32 = 6.0;
/// No hand turns a wheel by two notches in this long.
const ONE_CLICK: Duration = Duration::from_millis(4);

/// Remote desktops and test tools send a notch as a click of one of X11's buttons 4 to 7, and winit makes a notch of
/// both its press and its release.
#[derive(Default)]
pub struct WheelLines {
    /// Whether such a button has just been released. Only a window that has the focus is told.
    is_release: bool,
    has_focus: bool,
    /// Without the focus: the last notch, unless that was dropped.
    last: Option<(Instant, Vec2)>,
}

impl WheelLines {
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
    }

    pub fn hear_of(&mut self, event: &DeviceEvent) {
        if cfg!(target_os = "linux") {
            self.is_release = matches!(event, DeviceEvent::Button { button: 4..=7, state: ElementState::Released });
        }
    }

    /// `by` is in notches, right and down.
    pub fn input(&mut self, by: Vec2) -> Option<Input> {
        let parts = by.abs() * PARTS_OF_A_NOTCH;
        let is_whole = parts.abs_diff_eq(parts.round(), 1e-3);
        if !is_whole || parts.min_element() > 0.0 || parts.max_element() < FEWEST_PARTS {
            return Some(Input::Scroll(by * PIXELS_PER_NOTCH));
        }
        let is_echo = |(then, last): (Instant, Vec2)| last == by && by.length() == 1.0 && then.elapsed() < ONE_CLICK;
        if std::mem::take(&mut self.is_release) || self.last.take().is_some_and(is_echo) {
            return None;
        }
        self.last = (!self.has_focus).then(|| (Instant::now(), by));
        Some(Input::Wheel(by))
    }
}
