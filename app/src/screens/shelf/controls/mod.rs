//! The controls on and round the bookcase.

pub mod bars;
mod card;
pub mod cornice;
pub mod list;
pub mod scrubber;

use egui::{Align2, Id, Role, Sense, Ui, WidgetInfo, pos2};
use octavo_reader_fsm::{AppEvent, Volume};

use super::catalogue::{Query, Spot};
use super::selection::Selection;
use super::view::{CORNICE, Case};
use super::wording;
use crate::command::Commands;
use crate::settings::Layout;
use crate::strings::say;
use crate::ui::{self, Kit, Type};

/// Pointers reach books through the 3D scene. These are for screen readers and scripts.
pub fn books(ui: &Ui, kit: &Kit, case: Case, selection: &Selection, chosen: Option<Volume>, commands: &mut Commands) {
    for spot in case.in_view().map(Spot) {
        let volume = case.volume(spot);
        let book = &case.book(spot).book;
        let face = case.face(spot);
        let response = ui.interact(face, Id::unique(("book", spot.0)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &book.title));
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_description(format!("{}. {}", book.authors.join(", "), wording::progress(book)));
            node.set_selected(selection.contains(volume));
        });
        if response.clicked() {
            commands.raise(AppEvent::Open(volume));
        }
        if chosen.is_some() && case.at_home(spot) == chosen {
            kit.stand_in_for_focus(response.id);
            if case.plan.layout == Layout::Case {
                card::show(ui, kit, case.book(spot), face, case.facing(spot));
            }
        }
    }
}

/// Says why the case is bare, if it is.
pub fn invitation(ui: &Ui, kit: &Kit, case: Case, query: &Query) {
    let plan = case.plan;
    let count = case.lineup.volumes.len();
    let key = match count {
        0 if !query.is_empty() => "no-match",
        _ if query.is_empty() && case.books.iter().all(|(_, shelved)| shelved.book.builtin) => "invitation",
        _ => return,
    };
    let row = count.min(plan.rows_in_view().saturating_sub(2) as usize) as f32;
    let down = if row == 0.0 && count > 0 { 0.07 } else { row + 0.48 };
    let at = pos2(plan.window.x / 2.0, CORNICE + plan.case.pitch * down);
    let kind = Type::new(22.0, ui::CREAM).lines(2);
    kit.write(ui, at, Align2::CENTER_CENTER, &say!(key), kind, plan.case.width - 20.0);
}
