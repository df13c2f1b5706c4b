//! Several books at once, and the bar that acts on them.

use std::collections::HashSet;

use egui::{Rect, Ui, vec2};
use octavo_reader_fsm::{AppEvent, DeskEvent, Volume};

use super::Shelf;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

#[derive(Default)]
pub struct Selection {
    volumes: HashSet<Volume>,
    /// Where a run starts.
    last: Option<Volume>,
}

#[derive(Clone, Copy)]
enum Act {
    Details,
    Collect,
    Finish,
    Remove,
}

impl Selection {
    pub fn contains(&self, volume: Volume) -> bool {
        self.volumes.contains(&volume)
    }

    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty()
    }

    pub fn keep(&mut self, keeps: impl Fn(Volume) -> bool) {
        self.volumes.retain(|volume| keeps(*volume));
    }
}

impl Shelf {
    pub fn is_selecting(&self) -> bool {
        !self.selection.is_empty()
    }

    pub fn toggle(&mut self, volume: Volume) {
        if !self.selection.volumes.remove(&volume) {
            self.selection.volumes.insert(volume);
        }
        self.selection.last = Some(volume);
        self.services.refresh_controls();
    }

    /// Adds the run from the book that was last selected.
    pub fn select_through(&mut self, volume: Volume) {
        let from = self.selection.last.replace(volume).filter(|_| self.is_selecting()).unwrap_or(volume);
        if let Some((from, to)) = self.lineup.home(from).zip(self.lineup.home(volume)) {
            self.selection.volumes.extend(&self.lineup.volumes[from.min(to).0..=from.max(to).0]);
        }
        self.services.refresh_controls();
    }

    pub fn select_all(&mut self) {
        self.selection.volumes.extend(&self.lineup.volumes);
        self.services.refresh_controls();
    }

    /// The selection in shelf order, unless `volume` is a book outside it.
    pub fn selected_or(&self, volume: Option<Volume>) -> Vec<Volume> {
        if let Some(volume) = volume.filter(|volume| !self.selection.contains(*volume)) {
            return vec![volume];
        }
        let mut volumes: Vec<_> = self.selection.volumes.iter().copied().collect();
        volumes.sort_by_key(|volume| self.lineup.home(*volume));
        volumes
    }

    pub(super) fn selection_bar(&mut self, ui: &Ui, kit: &Kit) {
        let volumes = self.selected_or(None);
        let finish = if self.are_finished(&volumes) { "mark-unfinished" } else { "mark-finished" };
        let acts =
            [(Act::Details, "details"), (Act::Collect, "collect"), (Act::Finish, finish), (Act::Remove, "remove")];
        let row = self.bar(ui, kit, &say!("selected", count = volumes.len()), 560.0, "deselect");
        match kit.buttons(ui, row, &acts[usize::from(volumes.len() > 1)..]) {
            Some(Act::Details) => self.services.raise(AppEvent::Desk(DeskEvent::Inspect(volumes[0]))),
            Some(Act::Collect) => {
                self.desk.subject = volumes;
                self.services.raise(AppEvent::Desk(DeskEvent::Collect));
            }
            Some(Act::Finish) => self.toggle_finished(&volumes),
            Some(Act::Remove) => self.remove(&volumes),
            None => {}
        }
    }

    /// A plate at the foot of the window, which Escape would clear. Gives the room for its buttons.
    pub(super) fn bar(&self, ui: &Ui, kit: &Kit, words: &str, room: f32, close: &str) -> Rect {
        let window = ui.max_rect();
        let label = if window.width() > room + 190.0 { 116.0 } else { 0.0 };
        let size = vec2((room + label + 60.0).min(window.width() - 8.0), 54.0);
        let rect = Rect::from_center_size(window.center_bottom() - vec2(0.0, 40.0), size);
        ui::plate(ui, rect);
        kit.claim(ui, rect);
        if label > 0.0 {
            kit.line(ui, Rect::from_min_size(rect.min + vec2(16.0, 0.0), vec2(label, size.y)), words, Type::BODY);
        }
        if kit.icon_button(ui, rect.right_center() - vec2(27.0, 0.0), Icon::Close, &say!(close)) {
            self.services.raise(AppEvent::Desk(DeskEvent::Escape));
        }
        Rect::from_min_max(rect.min + vec2(8.0 + label, 7.0), rect.max - vec2(52.0, 7.0))
    }
}
