//! Ways of showing a session's place. A view tells the tools what it has on show, and draws the overlays that they add.

mod aside;
pub mod book;
mod counter;
mod flat_page;
mod focus;
mod overlay;
mod overlay_pages;
mod renderer;
mod scroll;
mod shapes;
mod shown;
mod views;

use octavo_reader_fsm::{Point, Way};
pub use overlay::{BOOKMARK, HIT, Overlay, OverlayKind};
pub use renderer::PageRenderer;
pub use shown::{Across, Arrangement, OpenPage, Shown, way_at};
pub use views::Views;

pub use crate::document::Half;
use crate::input::Scroll;
use crate::settings::Fit;

/// What the reader can ask of pages that lie flat. Distances are in logical pixels.
#[derive(Clone, Copy)]
pub enum ViewAction {
    /// Down the page, then to the next column or page; or the reverse.
    ReadOn(Way),
    /// Looks further right and down. If the pages end there, it turns this way.
    Pan(Scroll, Option<Way>),
    /// About a point, or else the middle of the window.
    Magnify(f32, Option<Point>),
    Fit(Fit),
    /// Goes to this fit from the whole book, and from anything else back to that.
    Toggle(Fit),
}

/// A view leaves this much of the window free above and below, in logical pixels.
pub const BUTTON_STRIP: f32 = 36.0;
/// The share of the window, at either side, where a tap reads on through flat pages.
const FLAT_MARGIN: f32 = 0.1;
