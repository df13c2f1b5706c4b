//! Ways of showing a session's place. A view tells the tools what it has on show, and draws the overlays that they add.

pub mod book;
mod overlay;
mod renderer;
mod shown;

pub use overlay::{BOOKMARK, HIT, Overlay, OverlayKind};
pub use renderer::{Half, PageRenderer};
pub use shown::{Across, OpenPage, Shown, way_at};

/// A view leaves this much of the window free above and below, in logical pixels.
pub const BUTTON_STRIP: f32 = 36.0;
