//! The menu that a right click opens.

use egui::{Pos2, Rect, Ui, UiBuilder, vec2};
use octavo_reader_fsm::{AppEvent, PanelEvent, PanelState};

use super::{Action, Outbox, Panel, Reading, Tool, marks};
use crate::strings::say;
use crate::ui::{self, Kit};

#[derive(Default)]
pub struct Menu {
    at: Pos2,
}

impl Tool for Menu {
    fn perform(&mut self, action: &Action, _: &Reading, out: &mut Outbox) {
        if let Action::OpenMenu(at) = action {
            self.at = *at;
            out.open(PanelEvent::Menu);
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if panel.state == PanelState::Menu {
            panel.bare(ui, |ui| self.show(ui, kit, reading, out));
        }
    }
}

impl Menu {
    fn show(&self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let bookmark = if reading.bookmarks_here().next().is_some() { "unbookmark" } else { "bookmark" };
        let items = [
            (bookmark, Action::Marks(marks::Message::ToggleBookmark)),
            ("pin", Action::TogglePin),
            ("zoom-page", Action::ZoomPage(Some(self.at))),
            ("contents", Action::open(PanelEvent::Contents)),
            ("search", Action::open(PanelEvent::Search)),
            ("marks", Action::open(PanelEvent::Marks)),
            ("go-to", Action::open(PanelEvent::GoTo)),
            ("shelf", Action::Raise(AppEvent::Back)),
        ];
        let window = ui.max_rect().shrink(4.0);
        let size = vec2(260.0, items.len() as f32 * ui::TARGET + 12.0);
        let card = Rect::from_min_size(self.at.min(window.max - size).max(window.min), size);
        if kit.pop_up(ui, card) {
            out.dismiss();
        }
        ui::plate(ui, card);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card.shrink(6.0)));
        ui.spacing_mut().item_spacing.y = 0.0;
        for (key, action) in items {
            if kit.text_row(&mut ui, &say!(key), false).1 {
                out.dismiss();
                out.act(action);
            }
        }
    }
}
