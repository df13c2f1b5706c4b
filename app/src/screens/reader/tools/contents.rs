//! The contents panel.

use egui::{Rect, Ui, pos2};
use octavo_publication::ContentsEntry;
use octavo_reader_fsm::PanelState;

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::session::{Goal, Trip};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

const NARROWEST: f32 = 280.0;
const WIDEST: f32 = 440.0;
/// The sheet's margins, and some slack for an entry that has fewer letters but wider ones.
const BESIDE_ROWS: f32 = 88.0;
const INDENT: f32 = 16.0;
/// Deeper entries are indented no further.
const DEEPEST: usize = 5;
/// At the end of a row, for its page number.
const NUMBER_WIDTH: f32 = 46.0;
/// From one dot of a leader to the next.
const LEADER_STEP: f32 = 7.0;

#[derive(Default)]
pub struct Contents {
    bring_into_view: Option<usize>,
    /// The sheet's, once the entries have been measured.
    width: Option<f32>,
}

impl Contents {
    pub fn find_chapter(&mut self, reading: &Reading) {
        self.bring_into_view = current_chapter(reading);
    }

    fn list(&mut self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let Some(entries) = reading.session.document().map(|document| document.contents()) else { return };
        let current = current_chapter(reading);
        if entries.is_empty() {
            kit.nothing_here(ui, Icon::Contents, &say!("no-contents"));
        }
        ui::rows(ui, ui::TARGET, entries.len(), self.bring_into_view.take(), |ui, index| {
            let entry = &entries[index];
            let is_current = current == Some(index);
            let (row, chosen) = kit.row(ui, &entry.label, ui::TARGET, is_current);
            let text = row.with_min_x(row.left() + indent(entry)).with_max_x(row.right() - NUMBER_WIDTH);
            let size = if entry.depth == 0 { 17.0 } else { 16.0 };
            kit.line(ui, text, &entry.label, Type::new(size, if is_current { ui::BRASS } else { ui::CREAM }));
            if let Some(page) = reading.shown.numbering().and_then(|numbering| numbering.contents.get(index)) {
                let number = reading.shown.name_of(*page);
                let label = kit.text(ui, &entry.label, Type::new(size, ui::CREAM), text.width());
                let from = text.left() + label.map_or(text.width(), |label| label.size().x);
                leader(ui, row.with_min_x(from).with_max_x(row.right() - kit.width_of(ui, &number, 15.0)));
                kit.aside(ui, row, number);
            }
            if chosen {
                out.dismiss();
                out.act(Action::go(Goal::Chapter(index), Trip::Move));
            }
        });
    }
}

impl Tool for Contents {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if panel.state != PanelState::Contents {
            return;
        }
        if let Some(document) = reading.session.document().filter(|_| self.width.is_none()) {
            self.width = Some(width_for(ui, kit, document.contents()));
        }
        let sheet = Panel::at_side("contents", self.width.unwrap_or(NARROWEST));
        panel.sheet(ui, kit, sheet, out, |ui, out| self.list(ui, kit, reading, out));
    }
}

fn width_for(ui: &Ui, kit: &Kit, entries: &[ContentsEntry]) -> f32 {
    // Measuring them all would be slow in a long book.
    let longest = entries.iter().max_by_key(|entry| entry.label.chars().count() + 2 * entry.depth.min(DEEPEST));
    let words = longest.map_or(0.0, |entry| indent(entry) + kit.width_of(ui, &entry.label, 17.0));
    (words + NUMBER_WIDTH + BESIDE_ROWS).round().clamp(NARROWEST, WIDEST)
}

fn indent(entry: &ContentsEntry) -> f32 {
    INDENT * entry.depth.min(DEEPEST) as f32
}

/// The dots stand in columns, as a printer's do.
fn leader(ui: &Ui, gap: Rect) {
    let first = (gap.left() / LEADER_STEP).ceil() as i32 + 1;
    for dot in first..(gap.right() / LEADER_STEP) as i32 {
        let at = pos2(dot as f32 * LEADER_STEP + 0.5, gap.center().y + 4.5);
        ui.painter().circle_filled(at, 0.8, ui::FADED.gamma_multiply(0.5));
    }
}

fn current_chapter(reading: &Reading) -> Option<usize> {
    reading.shown.numbering()?.chapter_at(reading.shown.heading_for?)
}
