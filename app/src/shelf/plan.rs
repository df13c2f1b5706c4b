//! Fits the bookcase to the window, and the books to the bookcase.

use std::ops::Range;

use glam::{Vec2, vec3};
use octavo_geometry::{Bookcase, Facing, Lens, Slot};

use super::Entry;
use crate::memory::{FrameMemory, Span};
use crate::settings::Showing;

/// The height of the rail that carries the buttons.
pub const CORNICE: f32 = 58.0;
/// Left to itself, a library turns its spines out when its covers would fill more windows than this.
const WINDOWS_OF_COVERS: f32 = 1.4;
/// The tallest book's height, as a share of the distance between shelves.
const TALLEST: f32 = 0.83;

#[derive(Clone, Copy)]
pub struct Plan {
    pub window: Vec2,
    pub case: Bookcase,
    pub facing: Facing,
    pub rows: u32,
    pub slots: Span<Slot>,
}

impl Plan {
    /// Takes the lasting end of frame memory. Books that would take more than half of the block are left out.
    pub fn new(window: Vec2, showing: Showing, entries: &[Entry], memory: &mut FrameMemory) -> Self {
        let (roomy, dense) = (case(window, 370.0), case(window, 250.0));
        let covers_in_view = |case: &Bookcase| case.covers_per_row() as f32 * (window.y - CORNICE) / case.pitch;
        let facing = match showing {
            Showing::Automatic if entries.len() as f32 > WINDOWS_OF_COVERS * covers_in_view(&dense).max(18.0) => {
                Facing::Spine
            }
            Showing::Spines => Facing::Spine,
            _ => Facing::Cover,
        };
        let few = if facing == Facing::Cover { covers_in_view(&roomy) + 0.5 } else { 6.0 * covers_in_view(&roomy) };
        let case = if entries.len() as f32 <= few { roomy } else { dense };

        memory.clear_lasting();
        let room = memory.usage().total / 2 / size_of::<Slot>();
        let (span, slots) = memory.keep::<Slot>(entries.len().min(room)).unwrap_or_default();
        for (slot, Entry { look, .. }) in slots.iter_mut().zip(entries) {
            let widest = case.pitch * if facing == Facing::Cover { 0.6 } else { 0.7 };
            slot.size = look.size * (TALLEST * case.pitch * look.stature / look.size.y).min(widest / look.size.x);
        }
        Self { window, case, facing, rows: case.arrange(facing, slots), slots: span }
    }

    pub fn tallest(&self) -> f32 {
        TALLEST * self.case.pitch
    }

    /// The eye is a little above the middle, so that it sees the tops of most shelves.
    pub fn lens(&self) -> Lens {
        Lens { size: self.window, eye: vec3(0.0, 0.24 * self.window.y, 1.25 * self.window.max_element()) }
    }

    /// The y of the case's top, when the view has gone `scroll` down it.
    pub fn top(&self, scroll: f32) -> f32 {
        self.window.y / 2.0 - CORNICE + scroll
    }

    pub fn most_scroll(&self) -> f32 {
        (self.rows as f32 * self.case.pitch - (self.window.y - CORNICE)).max(0.0).round()
    }

    /// The most rows that can be partly in view at once.
    pub fn rows_in_view(&self) -> u32 {
        ((self.window.y - CORNICE).max(0.0) / self.case.pitch - 0.01).ceil() as u32 + 1
    }

    pub fn rows_at(&self, scroll: f32) -> Range<u32> {
        let row = |down: f32| down / self.case.pitch;
        row(scroll + 0.5) as u32..row(scroll + self.window.y - CORNICE - 0.5).ceil() as u32
    }

    /// The least change of `scroll` that shows all of a row.
    pub fn scroll_showing(&self, row: u32, scroll: f32) -> f32 {
        let top = row as f32 * self.case.pitch;
        scroll.max(top + self.case.pitch - (self.window.y - CORNICE)).min(top).round()
    }
}

/// A case whose shelves are about `pitch` apart, with a whole number of them in the window.
fn case(window: Vec2, pitch: f32) -> Bookcase {
    let height = (window.y - CORNICE).max(120.0);
    // A large window gets larger books as well as more of them, and a narrow one must still hold a cover.
    let wanted = (pitch * (height / 742.0).max(1.0).sqrt()).min(window.x.max(160.0) * 0.9);
    let (pitch, upright) = (height / (height / wanted).round().max(1.0), (0.028 * window.x).clamp(12.0, 40.0).round());
    Bookcase {
        width: (window.x - 1.7 * upright).max(80.0),
        pitch,
        board: (0.07 * pitch).round(),
        upright,
        depth: 0.8 * pitch,
    }
}
