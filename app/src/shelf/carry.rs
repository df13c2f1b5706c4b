//! Books on the pointer, and the tray of collections that they can be dropped in.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use octavo_reader_fsm::{AppEvent, DeskEvent};

use super::Shelf;
use crate::strings::say;
use crate::ui::{self, Kit, Type};

const WIDEST: f32 = 190.0;
const NARROWEST: f32 = 110.0;

impl Shelf {
    /// As many collections as fit, and then `None`, for a new one or any other.
    fn tray(&self) -> Vec<(Rect, Option<String>)> {
        let window = self.services.viewport.get().size();
        let room = ((window.x - 32.0) / NARROWEST).max(1.0) as usize - 1;
        let names: Vec<_> = self.collections().into_iter().take(room).map(Some).chain([None]).collect();
        let count = names.len();
        let width = (names.len() as f32 * WIDEST).min(window.x - 32.0);
        let row = Rect::from_center_size(pos2(window.x / 2.0, window.y - 54.0), vec2(width, 64.0));
        names.into_iter().enumerate().map(|(index, name)| (ui::cell(row, index, count), name)).collect()
    }

    pub(super) fn set_down(&mut self) {
        match self.tray().into_iter().find(|(rect, _)| rect.expand(4.0).contains(self.carried_to)) {
            Some((_, Some(name))) => {
                let ids = self.ids(&self.desk.subject);
                let message = say!("collected", name = name.as_str());
                self.edit_then(
                    move |library| library.add_to_collection(&name, &ids),
                    |shelf| shelf.services.notify(message),
                );
            }
            Some((_, None)) => self.services.raise(AppEvent::Desk(DeskEvent::Collect)),
            None => {}
        }
    }

    pub(super) fn show_carried(&self, ui: &Ui, kit: &Kit) {
        let tray = self.tray();
        ui::plate(ui, tray.iter().fold(Rect::NOTHING, |all, (rect, _)| all.union(*rect)).expand(8.0));
        for (rect, name) in tray {
            let is_under = rect.expand(4.0).contains(self.carried_to);
            let (fill, ink) = if is_under { (ui::BRASS, ui::WELL) } else { (ui::WELL, ui::CREAM) };
            ui.painter().rect(rect, 6, fill, Stroke::new(1.0, ui::RULE), StrokeKind::Inside);
            let name = name.unwrap_or_else(|| say!("another-collection"));
            kit.write(
                ui,
                rect.center(),
                Align2::CENTER_CENTER,
                &name,
                Type::new(17.0, ink).lines(2),
                rect.width() - 12.0,
            );
        }
        for (depth, volume) in self.desk.subject.iter().take(3).enumerate().rev() {
            if let Some(cover) = kit.cover(&self.stock[*volume].book, 132.0) {
                let corner =
                    self.carried_to - vec2(cover.size.x / 2.0, cover.size.y + 6.0) + vec2(9.0, -6.0) * depth as f32;
                ui::plate(ui, Rect::from_min_size(corner, cover.size));
                cover.paint(ui, corner, Color32::WHITE);
            }
        }
    }
}
