//! The contents panel.

use egui::Ui;
use octavo_reader_fsm::PanelState;

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::session::{Goal, Trip};
use crate::strings::say;
use crate::ui::{self, Kit, Type};

#[derive(Default)]
pub struct Contents {
    bring_into_view: Option<usize>,
}

impl Contents {
    pub fn find_chapter(&mut self, reading: &Reading) {
        self.bring_into_view = current_chapter(reading);
    }

    fn list(&mut self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let Some(entries) = reading.session.document().map(|document| document.contents()) else { return };
        let current = current_chapter(reading);
        if entries.is_empty() {
            kit.prose(ui, &say!("no-contents"), Type::QUIET);
        }
        ui::rows(ui, ui::TARGET, entries.len(), self.bring_into_view.take(), |ui, index| {
            let entry = &entries[index];
            let is_current = current == Some(index);
            let (row, chosen) = kit.row(ui, &entry.label, ui::TARGET, is_current);
            let text = row.with_min_x(row.left() + 16.0 * entry.depth.min(5) as f32).with_max_x(row.right() - 46.0);
            kit.line(ui, text, &entry.label, Type::new(17.0, if is_current { ui::BRASS } else { ui::CREAM }));
            if let Some(page) = reading.shown.numbering().and_then(|numbering| numbering.contents.get(index)) {
                kit.aside(ui, row, page.0);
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
        if panel.state == PanelState::Contents {
            panel.sheet(ui, kit, Panel::at_side("contents"), out, |ui, out| self.list(ui, kit, reading, out));
        }
    }
}

fn current_chapter(reading: &Reading) -> Option<usize> {
    reading.shown.numbering()?.chapter_at(reading.shown.heading_for?)
}
