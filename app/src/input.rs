//! All that a window or a script can tell the app, and all that the app can ask of them.

use std::path::PathBuf;

use egui::accesskit::ActionRequest;
use egui::{Key, Modifiers};
use glam::{UVec2, Vec2};

/// Places and distances are in physical pixels, from the top left.
#[derive(Clone, Debug)]
pub enum Input {
    Resize(UVec2),
    Scale(f32),
    FullScreen(bool),
    Focus,
    Blur,
    Down(Vec2),
    Move(Vec2),
    Up,
    /// The pointer has left the window.
    Leave,
    /// The system has taken a touch away.
    Cancel,
    /// A trackpad. Positive is right and down.
    Scroll(Vec2),
    /// Whole notches of a wheel.
    Wheel(Vec2),
    Key(Key, Modifiers, Stroke),
    Text(String),
    Drop(Vec<PathBuf>),
    /// From a screen reader, or the script step `activate`.
    Access(ActionRequest),
    /// The answer to [`Request::PickFiles`] where the system has no dialog.
    NoFileDialog,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    First,
    /// The key is being held.
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    FullScreen(bool),
    /// Answered by [`Input::Drop`] or [`Input::NoFileDialog`].
    PickFiles,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub pixels: UVec2,
    pub scale: f32,
}

impl Viewport {
    pub const AT_START: Self = Self { pixels: UVec2::new(1280, 800), scale: 1.0 };

    /// In logical pixels, which are the unit of the whole scene.
    pub fn size(self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
    }
}
