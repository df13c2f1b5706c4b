//! Fits the bookcase to the window, and the books to the bookcase.

use std::ops::Range;

use egui::{Rect, pos2};
use glam::{Vec2, vec3};
use octavo_geometry::{Bookcase, Facing, Lens, Slot};

use crate::memory::{FrameMemory, Span};
use crate::screens::shelf::catalogue::{Books, Lineup};
use crate::settings::{Layout, Settings, Showing};
use crate::ui;

/// The height of the rail that carries the buttons.
pub const CORNICE: f32 = 58.0;
/// Left to itself, a library turns its spines out when its covers would fill more windows than this.
const WINDOWS_OF_COVERS: f32 = 1.4;
/// The tallest book's height, as a share of the distance between shelves.
const TALLEST: f32 = 0.83;
/// The least distance between shelves, in logical pixels, and the most of them in a window.
const CLOSEST: f32 = 70.0;
const MOST_ROWS: f32 = 9.0;

#[derive(Clone, Copy)]
pub struct Plan {
    pub window: Vec2,
    pub case: Bookcase,
    pub layout: Layout,
    /// Of the books below the first `display_rows`, which stand face out whatever this is.
    pub facing: Facing,
    display_rows: u32,
    pub rows: u32,
    /// One for each spot of the line-up. In the list, each has a row to itself.
    pub slots: Span<Slot>,
    /// The zooms that show one shelf, and the most.
    pub zooms: [i8; 2],
}

impl Plan {
    /// Takes the lasting end of frame memory. Books that would take more than half of the block are left out.
    pub fn new(window: Vec2, settings: Settings, books: &Books, lineup: &Lineup, memory: &mut FrameMemory) -> Self {
        let roomy = rows_at_pitch(window, 370.0);
        let dense = rows_at_pitch(window, 250.0);
        let covers_in_view = |rows: f32| case(window, rows).covers_per_row() as f32 * rows;
        let facing_of = |count: usize| match settings.shelf {
            Showing::Automatic if count as f32 > WINDOWS_OF_COVERS * covers_in_view(dense).max(18.0) => Facing::Spine,
            Showing::Spines => Facing::Spine,
            _ => Facing::Cover,
        };
        // The case suits the whole library, so that it stands still while a filter is typed.
        let count = books.iter().count();
        let few = covers_in_view(roomy) * if facing_of(count) == Facing::Cover { 1.0 } else { 6.0 };
        let usual = if count as f32 <= few + 0.5 { roomy } else { dense };
        let fewest = rows_at_pitch(window, f32::MAX);
        let most = rows_at_pitch(window, CLOSEST).min(MOST_ROWS).max(usual);
        let zooms = [usual - fewest, usual - most].map(|zoom| zoom as i8);
        let case = case(window, (usual - f32::from(settings.zoom)).min(most).max(fewest));

        memory.clear_lasting();
        let room = memory.usage().total / 2 / size_of::<Slot>();
        let (span, slots) = memory.keep::<Slot>(lineup.volumes.len().min(room)).unwrap_or_default();
        for (row, (slot, volume)) in (0..).zip(slots.iter_mut().zip(&lineup.volumes)) {
            *slot = Slot { size: books[*volume].look.shelved * TALLEST * case.pitch, row, ..Slot::default() };
        }
        let facing = facing_of(slots.len());
        let layout = settings.layout;
        let plan = Self { window, case, layout, facing, display_rows: 0, rows: slots.len() as u32, slots: span, zooms };
        if layout == Layout::List {
            return plan;
        }
        for section in &lineup.sections {
            // Room for the label, at about this much a letter.
            let width = case.pitch * (0.05 + 0.03 * section.label.chars().count() as f32).min(0.5);
            if let Some(slot) = slots.get_mut(section.spots.start) {
                slot.section = width;
            }
        }
        let on_display = if facing == Facing::Spine { lineup.on_display.min(slots.len()) } else { 0 };
        let (displayed, shelved) = slots.split_at_mut(on_display);
        let display_rows = case.arrange(Facing::Cover, displayed);
        let rows = case.arrange(facing, shelved);
        for slot in shelved.iter_mut() {
            slot.row += display_rows;
        }
        Self { display_rows, rows: display_rows + rows, ..plan }
    }

    pub fn facing(&self, row: u32) -> Facing {
        if row < self.display_rows { Facing::Cover } else { self.facing }
    }

    pub fn tallest(&self) -> f32 {
        TALLEST * self.case.pitch
    }

    /// From one row to the next.
    pub fn pitch(&self) -> f32 {
        if self.layout == Layout::List { ui::TARGET } else { self.case.pitch }
    }

    /// How much of the window lies above the rows. The list has its headings there.
    pub fn head(&self) -> f32 {
        CORNICE + if self.layout == Layout::List { ui::TARGET + 4.0 } else { 0.0 }
    }

    /// The eye is a little above the middle, so that it sees the tops of most shelves.
    pub fn lens(&self) -> Lens {
        Lens { size: self.window, eye: vec3(0.0, 0.24 * self.window.y, 1.25 * self.window.max_element()) }
    }

    /// The y of the first row's top, when the view has gone `scroll` down.
    pub fn top(&self, scroll: f32) -> f32 {
        self.window.y / 2.0 - self.head() + scroll
    }

    pub fn most_scroll(&self) -> f32 {
        (self.length() - self.depth()).max(0.0).round()
    }

    /// The most rows that can be partly in view at once.
    pub fn rows_in_view(&self) -> u32 {
        (self.depth() / self.pitch() - 0.01).ceil() as u32 + 1
    }

    pub fn rows_at(&self, scroll: f32) -> Range<u32> {
        let first = ((scroll + 0.5) / self.pitch()) as u32;
        first..(((scroll + self.depth() - 0.5) / self.pitch()).ceil() as u32).max(first)
    }

    pub fn spots_at(&self, slots: &[Slot], scroll: f32) -> Range<usize> {
        Bookcase::slots_in(slots, self.rows_at(scroll))
    }

    /// The least change of `scroll` that shows all of a row.
    pub fn scroll_showing(&self, row: u32, scroll: f32) -> f32 {
        let top = row as f32 * self.pitch();
        scroll.max(top + self.pitch() - self.depth()).min(top).round()
    }

    /// The stretch that the scrubber's thumb runs along, if there is far enough to go.
    pub fn scrubber(&self) -> Option<Rect> {
        let right = self.window.x;
        let track = Rect::from_min_max(
            pos2(right - 0.85 * self.case.upright, CORNICE + 22.0),
            pos2(right, self.window.y - 22.0),
        );
        (self.most_scroll() > 0.5 * self.depth() && track.is_positive()).then_some(track)
    }

    /// From the top of the first row to the bottom of the last. The scrubber's track stands for this.
    pub fn length(&self) -> f32 {
        self.rows as f32 * self.pitch()
    }

    /// The height in which rows show.
    pub fn depth(&self) -> f32 {
        (self.window.y - self.head()).max(0.0)
    }
}

/// The whole number of shelves in the window that puts them about `pitch` apart.
fn rows_at_pitch(window: Vec2, pitch: f32) -> f32 {
    let height = (window.y - CORNICE).max(120.0);
    // A large window gets larger books as well as more of them, and a narrow one must still hold a cover.
    (height / (pitch * (height / 742.0).max(1.0).sqrt()).min(window.x.max(160.0) * 0.9)).round().max(1.0)
}

fn case(window: Vec2, rows: f32) -> Bookcase {
    let pitch = (window.y - CORNICE).max(120.0) / rows;
    let upright = (0.028 * window.x).clamp(16.0, 40.0).round();
    let width = (window.x - 1.7 * upright).max(80.0);
    Bookcase { width, pitch, board: (0.075 * pitch).round(), upright, depth: 0.8 * pitch }
}
