//! The state machines that drive Octavo, compiled from `machines/*.fsm`, and the values that their events carry.
#![forbid(unsafe_code)]

include!(concat!(env!("OUT_DIR"), "/machines.rs"));

/// A place in the window, in logical pixels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub [f32; 2]);

/// In logical pixels a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub [f32; 2]);

/// Down the bookcase, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance(pub f32);

/// Where a drag began, and where it was once it was known to be a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub from: Point,
    pub to: Point,
}

/// A book on the shelf. It keeps its number for as long as the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Volume(pub u32);

/// Through the book, whichever side it is bound on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Back,
}
