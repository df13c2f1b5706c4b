//! Ways of showing a session's place. A view tells the tools what it has on show, and draws the overlays that they add.

pub mod book;
mod overlay;
mod renderer;
mod shown;

use glam::Vec2;
use octavo_reader_fsm::{Point, Way};
pub use overlay::{BOOKMARK, HIT, Overlay, OverlayKind};
pub use renderer::{Half, PageRenderer};
pub use shown::{Across, OpenPage, Shown, way_at};

use crate::settings::Fit;

/// What the reader can ask of a view of fixed pages. Distances are in logical pixels.
#[derive(Clone, Copy)]
pub enum ViewAction {
    /// Down the page, then to the next column or page; or the reverse.
    ReadOn(Way),
    /// Looks further right and down. If the pages end there, it turns this way.
    Pan(Vec2, Option<Way>),
    /// About a point, or else the middle of the window.
    Magnify(f32, Option<Point>),
    Fit(Fit),
    /// Goes to this fit from the whole book, and from anything else back to that.
    Toggle(Fit),
}

/// A view leaves this much of the window free above and below, in logical pixels.
pub const BUTTON_STRIP: f32 = 36.0;
