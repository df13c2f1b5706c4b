//! The buttons on the cornice, the books as controls, and the card of the chosen book.

use egui::{Align2, Color32, Id, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use glam::Vec3;
use octavo_geometry::{Bookcase, Facing, Slot};
use octavo_library_store::Book;
use octavo_reader_fsm::{AppEvent, ShelfState, Volume};
use octavo_typeset::LabelFace;

use super::Shelf;
use super::plan::{CORNICE, Plan};
use crate::input::Request;
use crate::motion::Between;
use crate::strings::say;
use crate::ui::{self, Icon, Kit};

impl Shelf {
    pub fn controls(&self, ui: &mut Ui, kit: &Kit, state: ShelfState) {
        let (window, y) = (ui.max_rect(), CORNICE / 2.0 - 6.0);
        let margin = self.plan.map_or(0.0, |plan| plan.case.upright);
        for (offset, colour) in [(1.0, Color32::from_black_alpha(150)), (0.0, ui::BRASS)] {
            ui.painter().text(
                pos2(margin + 6.0, y + offset),
                Align2::LEFT_CENTER,
                say!("name"),
                ui::serif(27.0),
                colour,
            );
        }
        if ui.is_enabled() && state == ShelfState::Idle {
            self.with_slots(|plan, slots| {
                self.books(ui, kit, plan, slots);
                Some(())
            });
        }
        let button = |from_right: f32, icon, key| {
            kit.icon_button(ui, pos2(window.right() - margin - 20.0 - 46.0 * from_right, y), icon, &say!(key))
        };
        if button(2.0, Icon::Add, "add") {
            self.services.request(Request::PickFiles);
        }
        for (from_right, icon, key, event) in
            [(1.0, Icon::Settings, "settings", AppEvent::Settings), (0.0, Icon::Info, "info", AppEvent::Info)]
        {
            if button(from_right, icon, key) {
                self.services.raise(event);
            }
        }
        if let Some(plan) = self.plan.filter(|_| self.entries.iter().all(|entry| entry.book.builtin)) {
            let row = self.entries.len().min(plan.rows_in_view() as usize - 2) as f32;
            let at = pos2(
                window.center().x,
                CORNICE + plan.case.pitch * if row == 0.0 && !self.entries.is_empty() { 0.07 } else { row + 0.48 },
            );
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                say!("invitation"),
                ui::serif(22.0),
                ui::CREAM.gamma_multiply(0.7),
            );
        }
    }

    fn books(&self, ui: &Ui, kit: &Kit, plan: &Plan, slots: &[Slot]) {
        for index in Bookcase::slots_in(slots, plan.rows_at(self.scroll.now())) {
            let (volume, slot) = (Volume(index as u32), &slots[index]);
            let (book, rect) = (&self.entry(volume).book, self.rect(plan, slot, volume));
            // Pointers reach books through the 3D scene. This is for screen readers and scripts.
            let response = ui.interact(rect, Id::unique(("book", index)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &book.title));
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.set_description(format!("{}. {}", book.authors.join(", "), progress(book)))
            });
            if response.clicked() {
                self.services.raise(AppEvent::Open(volume));
            }
            if self.chosen == Some(volume) {
                card(ui, kit, book, rect, plan.facing);
            }
        }
    }

    fn rect(&self, plan: &Plan, slot: &Slot, volume: Volume) -> Rect {
        let placing = self.place(plan, slot, volume, Between(1.0));
        let half = (placing.turn * slot.size).abs() / 2.0;
        let corner =
            |side: f32| plan.lens().pixel(placing.middle + half * Vec3::new(side, -side, 1.0)).to_array().into();
        Rect::from_min_max(corner(-1.0), corner(1.0))
    }
}

fn progress(book: &Book) -> String {
    match book.progress {
        ..=0.0 => say!("unread"),
        1.0.. => say!("finished"),
        share => say!("percent-read", percent = ((share * 100.0) as u32).max(1)),
    }
}

/// Below the book, or above it where there is no room, so that it never hides the book's neighbours.
fn card(ui: &Ui, kit: &Kit, book: &Book, beside: Rect, facing: Facing) {
    const PAD: f32 = 12.0;
    let width = (ui.max_rect().width() - 160.0).clamp(80.0, 240.0);
    let cover = (facing == Facing::Spine).then(|| kit.cover(book, 132.0));
    let lines = [
        kit.label(&book.title, LabelFace::Regular, 19.0, width, 3),
        kit.label(&book.authors.join(", "), LabelFace::Italic, 16.0, width, 2),
    ];
    let ([Some(title), Some(author)], None | Some(Some(_))) = (lines, cover) else { return };
    let progress = ui.painter().layout_no_wrap(progress(book), ui::sans(12.5), ui::BRASS);
    let text =
        vec2(title.size.x.max(author.size.x).max(110.0), title.size.y + author.size.y + progress.size().y + 10.0);
    let picture = cover.flatten().map_or(vec2(0.0, 0.0), |cover| cover.size + vec2(PAD, 0.0));
    let size = vec2(picture.x + text.x + 8.0, picture.y.max(text.y)) + vec2(2.0, 2.0) * PAD;
    let below = beside.bottom() + 10.0 + size.y < ui.max_rect().bottom();
    let top = if below { beside.bottom() + 10.0 } else { beside.top() - 16.0 - size.y };
    let left = (beside.center().x - size.x / 2.0).min(ui.max_rect().right() - size.x - 8.0).max(8.0);
    let rect = Rect::from_min_size(pos2(left, top.max(4.0)).round(), size);
    ui::plate(ui, rect);
    cover.flatten().inspect(|cover| cover.paint(ui, rect.min + vec2(PAD, PAD), Color32::WHITE));
    let (middle, mut y) = (rect.right() - PAD - 4.0 - text.x / 2.0, rect.center().y - text.y / 2.0);
    for (line, colour) in [(title, ui::CREAM), (author, ui::FADED)] {
        line.paint(ui, pos2(middle - line.size.x / 2.0, y), colour);
        y += line.size.y + 3.0;
    }
    ui.painter().galley(pos2(middle - progress.size().x / 2.0, y + 4.0), progress, ui::BRASS);
}
