//! The measurements behind `gesture.fsm`, and what it makes of them.

use std::time::Duration;

use arrayvec::ArrayVec;
use egui::Modifiers;
use glam::Vec2;
use octavo_reader_fsm::{GestureController, Grip, Point, Velocity};

use super::Device;

/// In logical pixels: a press that strays further is a drag.
const SLOP: f32 = 8.0;
const LONG_PRESS: Duration = Duration::from_millis(600);
/// In logical pixels a second.
const FLICK_SPEED: f32 = 350.0;
/// The speed at release is the mean over this long.
const RECENT: Duration = Duration::from_millis(90);
/// Taps this close in time, and within the slop, make a double click.
const AGAIN: Duration = Duration::from_millis(400);
/// A click comes within this long of the focus that it gave.
const FOCUS_CLICK: Duration = Duration::from_millis(100);

/// What the pointer does to a scene.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// `None` while it is over a control.
    Hover(Option<Point>),
    /// With its number in a run of quick taps, from 1.
    Tap(Touch, u32),
    LongPress(Touch),
    /// A right click.
    Menu(Point),
    /// `was_held` if the drag began as a long press.
    Grab {
        grip: Grip,
        device: Device,
        was_held: bool,
    },
    Drag(Point),
    /// The velocity is zero unless it was a flick.
    Release(Grip, Velocity),
    CancelDrag,
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub at: Point,
    pub device: Device,
    pub held: Modifiers,
}

#[derive(Clone, Copy, Debug)]
pub enum Recognised {
    /// The pointer has moved with nothing in hand.
    Move(Point),
    Gesture(Gesture),
    PressControl(Point),
    ReleaseControl(Point),
    LeaveControl,
}

#[derive(Default)]
pub struct Pointer {
    pub now: Duration,
    /// When the machine is next due a `Timeout`.
    pub deadline: Option<Duration>,
    /// Whether a button or a panel is under the pointer.
    pub on_control: bool,
    pub recognised: Option<Recognised>,
    pub device: Device,
    pub held: Modifiers,
    pressed_at: Point,
    /// When and where the last tap was, and its number.
    tapped: Option<(Duration, Point, u32)>,
    trail: ArrayVec<(Duration, Point), 64>,
}

impl Pointer {
    fn note(&mut self, at: Point) {
        if self.trail.is_full() {
            self.trail.remove(0);
        }
        self.trail.push((self.now, at));
    }

    fn recognise(&mut self, gesture: Gesture) {
        self.recognised = Some(Recognised::Gesture(gesture));
    }

    fn tap(&mut self, number: u32) {
        self.tapped = Some((self.now, self.pressed_at, number));
        self.recognise(Gesture::Tap(self.touch(), number));
    }

    fn touch(&self) -> Touch {
        Touch { at: self.pressed_at, device: self.device, held: self.held }
    }

    pub fn at(&self) -> Point {
        self.trail.last().map_or(self.pressed_at, |(_, at)| *at)
    }

    fn grip(&self) -> Grip {
        Grip { from: self.pressed_at, to: self.at() }
    }

    /// Measured from the last place that is old enough, so that a pointer that has stopped has no speed.
    fn velocity(&self) -> Vec2 {
        let from = self.trail.iter().rfind(|(when, _)| self.now - *when >= RECENT).or(self.trail.first());
        let seconds = |when: Duration| (self.now - when).min(RECENT * 2).as_secs_f32();
        from.filter(|(when, _)| *when < self.now)
            .map_or(Vec2::ZERO, |(when, from)| (Vec2::from(self.at().0) - Vec2::from(from.0)) / seconds(*when))
    }
}

impl GestureController for Pointer {
    fn is_on_control(&self, _: Point) -> bool {
        self.on_control
    }

    fn is_beyond_slop(&self, at: Point) -> bool {
        Vec2::from(at.0).distance(self.pressed_at.0.into()) > SLOP
    }

    fn is_fast(&self) -> bool {
        self.velocity().length() > FLICK_SPEED
    }

    fn do_press(&mut self, at: Point) {
        self.pressed_at = at;
        self.deadline = Some(self.now + LONG_PRESS);
        self.trail.clear();
        self.note(at);
    }

    fn do_hover(&mut self, at: Point) {
        self.note(at);
        self.recognised = Some(Recognised::Move(at));
    }

    fn do_tap(&mut self) {
        self.tap(1);
    }

    fn follows_tap(&self) -> bool {
        self.tapped.is_some_and(|(when, at, _)| self.now - when < AGAIN && !self.is_beyond_slop(at))
    }

    fn do_tap_again(&mut self) {
        self.tap(self.tapped.map_or(1, |(.., number)| number.saturating_add(1)));
    }

    fn do_long_press(&mut self) {
        self.recognise(Gesture::LongPress(self.touch()));
    }

    fn do_stop_timer(&mut self) {
        self.deadline = None;
    }

    fn do_begin_drag(&mut self, at: Point) {
        self.note(at);
        self.recognise(Gesture::Grab { grip: self.grip(), device: self.device, was_held: false });
    }

    fn do_begin_carry(&mut self, at: Point) {
        self.note(at);
        self.recognise(Gesture::Grab { grip: self.grip(), device: self.device, was_held: true });
    }

    fn do_drag(&mut self, at: Point) {
        self.note(at);
        self.recognise(Gesture::Drag(at));
    }

    fn do_flick(&mut self) {
        self.recognise(Gesture::Release(self.grip(), Velocity(self.velocity().into())));
    }

    fn do_release(&mut self) {
        self.recognise(Gesture::Release(self.grip(), Velocity::default()));
    }

    fn do_cancel_drag(&mut self) {
        self.recognise(Gesture::CancelDrag);
    }

    fn do_press_control(&mut self, at: Point) {
        self.note(at);
        self.recognised = Some(Recognised::PressControl(at));
    }

    fn do_release_control(&mut self) {
        self.recognised = Some(Recognised::ReleaseControl(self.at()));
    }

    fn do_leave_control(&mut self) {
        self.recognised = Some(Recognised::LeaveControl);
    }

    fn do_await_click(&mut self) {
        self.deadline = Some(self.now + FOCUS_CLICK);
    }
}
