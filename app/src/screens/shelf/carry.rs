//! Books on the pointer, and the tray of collections that they can be dropped in.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use octavo_reader_fsm::Volume;

use super::action::{Action, Browsing, Outbox};
use crate::command::{Command, Edit};
use crate::strings::say;
use crate::ui::{self, Kit, Type};

const WIDEST: f32 = 190.0;
const NARROWEST: f32 = 110.0;

/// What was last lifted. It is in hand only while the machine is `Carrying`.
#[derive(Default)]
pub struct Carry {
    pub volumes: Vec<Volume>,
    pub at: Pos2,
}

impl Carry {
    pub fn set_down(&self, browsing: Browsing, out: &mut Outbox) {
        match tray(browsing).into_iter().find(|(rect, _)| self.is_over(*rect)) {
            Some((_, Some(name))) => out.push(Command::Edit(Edit::Collect(name, browsing.books.ids(&self.volumes)))),
            Some((_, None)) => out.act(Action::Collect(self.volumes.clone())),
            None => {}
        }
    }

    pub fn show(&self, ui: &Ui, kit: &Kit, browsing: Browsing) {
        let tray = tray(browsing);
        ui::plate(ui, tray.iter().fold(Rect::NOTHING, |all, (rect, _)| all.union(*rect)).expand(8.0));
        for (rect, name) in tray {
            let (fill, ink) = if self.is_over(rect) { (ui::BRASS, ui::WELL) } else { (ui::WELL, ui::CREAM) };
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
        for (depth, volume) in self.volumes.iter().take(3).enumerate().rev() {
            let shelved = &browsing.books[*volume];
            if let Some(cover) = shelved.cover_picture(kit, 132.0) {
                let corner = self.at - vec2(cover.size.x / 2.0, cover.size.y + 6.0) + vec2(9.0, -6.0) * depth as f32;
                ui::plate(ui, Rect::from_min_size(corner, cover.size));
                cover.paint(ui, corner, kit.room_light());
            }
        }
    }

    fn is_over(&self, rect: Rect) -> bool {
        rect.expand(4.0).contains(self.at)
    }
}

/// As many collections as fit, and then `None`, for a new one or any other.
fn tray(browsing: Browsing) -> Vec<(Rect, Option<String>)> {
    let window = browsing.services.viewport().size();
    let room = ((window.x - 32.0) / NARROWEST).max(1.0) as usize - 1;
    let names: Vec<_> = browsing.books.collections().into_iter().take(room).map(Some).chain([None]).collect();
    let count = names.len();
    let width = (count as f32 * WIDEST).min(window.x - 32.0);
    let row = Rect::from_center_size(pos2(window.x / 2.0, window.y - 54.0), vec2(width, 64.0));
    names.into_iter().enumerate().map(|(index, name)| (ui::cell(row, index, count), name)).collect()
}
