//! The filter and the buttons on the cornice, and the books as controls.

use egui::{Align2, Color32, Id, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use octavo_geometry::Slot;
use octavo_reader_fsm::{AppEvent, DeskEvent, ShelfState};

use super::lineup::Spot;
use super::plan::{CORNICE, Plan};
use super::{Shelf, card};
use crate::input::{Request, Wanted};
use crate::motion::Between;
use crate::settings::{Layout, Settings};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

pub const FILTER: &str = "filter";

impl Shelf {
    pub fn controls(&mut self, ui: &mut Ui, kit: &Kit, state: ShelfState) {
        let Some(plan) = self.plan else { return };
        ui.scope(|ui| self.cornice(ui, kit, &plan));
        self.with_slots(|plan, slots| {
            if plan.layout == Layout::List {
                self.list(ui, kit, plan, slots);
            }
            self.scrubber(ui, kit, plan, slots);
            if ui.is_enabled() && state == ShelfState::Idle {
                self.books(ui, kit, plan, slots);
            }
            Some(())
        });
        self.invite(ui, kit, &plan);
        if state == ShelfState::Carrying {
            self.show_carried(ui, kit);
        } else if self.is_selecting() {
            self.selection_bar(ui, kit);
        } else if !self.query.is_empty() {
            self.filter_bar(ui, kit);
        }
    }

    /// Typing anywhere on the shelf goes to the filter. `None` rubs a letter out.
    pub fn type_into_filter(&mut self, text: Option<&str>) {
        match text {
            Some(text) if self.query.words.is_empty() && text.trim().is_empty() => return,
            Some(text) => self.query.words.extend(text.chars().map(|c| if c.is_control() { ' ' } else { c })),
            None => _ = self.query.words.pop(),
        }
        self.choose(None);
        self.services.focus(FILTER, ui::Arrival::Appends);
    }

    /// Brings back the words that Escape put aside.
    pub fn focus_filter(&mut self) {
        if self.query.words.is_empty() {
            self.query.words = std::mem::take(&mut self.put_aside);
        }
        self.services.focus(FILTER, ui::Arrival::Appends);
    }

    /// What Enter does when no book's name matches.
    pub fn search_texts_for_filter(&self) {
        if !self.query.words.trim().is_empty() {
            self.services.raise(AppEvent::Desk(DeskEvent::Search));
        }
    }

    pub fn toggled_layout(&self) -> Settings {
        let settings = self.services.settings.get();
        Settings { layout: if settings.layout == Layout::Case { Layout::List } else { Layout::Case }, ..settings }
    }

    pub fn zoomed(&self, steps: i8) -> Settings {
        let settings = self.services.settings.get();
        let [most, least] = self.plan.map_or([0; 2], |plan| plan.zooms);
        Settings { zoom: (settings.zoom.min(most).max(least) + steps).min(most).max(least), ..settings }
    }

    fn cornice(&mut self, ui: &mut Ui, kit: &Kit, plan: &Plan) {
        let window = ui.max_rect();
        let y = CORNICE / 2.0 - 6.0;
        let margin = plan.case.upright;
        let is_wide = window.width() >= 700.0;
        let step = if window.width() >= 500.0 { 46.0 } else { 38.0 };
        let switch =
            if plan.layout == Layout::Case { (Icon::Contents, "show-list") } else { (Icon::Shelf, "show-case") };
        let place = |from_right: f32| pos2(window.right() - margin - 20.0 - step * from_right, y);
        let name = if is_wide { 110.0 } else { 0.0 };
        for (offset, colour) in
            [(1.0, Color32::from_black_alpha(150)), (0.0, ui::BRASS)].into_iter().filter(|_| is_wide)
        {
            kit.write(
                ui,
                pos2(margin + 6.0, y + offset),
                Align2::LEFT_CENTER,
                &say!("name"),
                Type::new(27.0, colour),
                name,
            );
        }
        let left = margin + name;
        let right = place(if is_wide { 5.0 } else { 4.0 }).x - 28.0;
        let width = (right - left).clamp(20.0, 340.0);
        let middle = window.center().x.min(right - width / 2.0).max(left + width / 2.0);
        // The wood shows through the field and the buttons.
        ui.visuals_mut().extreme_bg_color = Color32::from_black_alpha(90);
        kit.field(ui, Rect::from_center_size(pos2(middle, y), vec2(width, 36.0)), FILTER, &mut self.query.words);
        if is_wide && kit.icon_button(ui, place(5.0), switch.0, &say!(switch.1)) {
            let settings = self.toggled_layout();
            self.services.soon(move |screens| screens.change(settings));
        }
        for (from_right, icon, key, event) in [
            (4.0, Icon::Arrange, "arrange", Some(AppEvent::Desk(DeskEvent::Arrange))),
            (3.0, Icon::Library, "library", Some(AppEvent::Desk(DeskEvent::Manage))),
            (2.0, Icon::Add, "add", None),
            (1.0, Icon::Settings, "settings", Some(AppEvent::Settings)),
            (0.0, Icon::Info, "info", Some(AppEvent::Info)),
        ] {
            match (kit.icon_button(ui, place(from_right), icon, &say!(key)), event) {
                (true, Some(event)) => self.services.raise(event),
                (true, None) => self.services.request(Request::PickFiles(Wanted::Books)),
                (false, _) => {}
            }
        }
    }

    fn filter_bar(&self, ui: &Ui, kit: &Kit) {
        let has_words = !self.query.words.trim().is_empty();
        let tag = self.query.tag.as_ref().map(|tag| tag.name().into());
        let row = self.bar(ui, kit, &say!("books", count = self.lineup.volumes.len()), 220.0, "show-all");
        let name = if has_words {
            Some(say!("search-texts"))
        } else {
            tag.or(self.query.status.map(|status| say!(status.key())))
        };
        if name.is_some_and(|name| kit.button(ui, row, &name, None)) {
            self.services.raise(AppEvent::Desk(if has_words { DeskEvent::Search } else { DeskEvent::Arrange }));
        }
    }

    fn invite(&self, ui: &Ui, kit: &Kit, plan: &Plan) {
        let count = self.lineup.volumes.len();
        let key = match count {
            0 if !self.query.is_empty() => "no-match",
            _ if self.query.is_empty() && self.stock.iter().all(|(_, entry)| entry.book.builtin) => "invitation",
            _ => return,
        };
        let row = count.min(plan.rows_in_view().saturating_sub(2) as usize) as f32;
        let at = pos2(
            plan.window.x / 2.0,
            CORNICE + plan.case.pitch * if row == 0.0 && count > 0 { 0.07 } else { row + 0.48 },
        );
        let kind = Type::new(22.0, ui::CREAM.gamma_multiply(0.7)).lines(2);
        kit.write(ui, at, Align2::CENTER_CENTER, &say!(key), kind, plan.case.width - 20.0);
    }

    fn books(&self, ui: &Ui, kit: &Kit, plan: &Plan, slots: &[Slot]) {
        for spot in plan.spots_at(slots, self.scroll.now()) {
            let volume = self.lineup.volumes[spot];
            let slot = &slots[spot];
            let is_list = plan.layout == Layout::List;
            let rect =
                if is_list { self.list_row(plan, spot) } else { self.face(plan, slot, Spot(spot), Between(1.0)) };
            let book = &self.stock[volume].book;
            let is_chosen = self.chosen == Some(volume);
            // Pointers reach books through the 3D scene. This is for screen readers and scripts.
            let response = ui.interact(rect, Id::unique(("book", spot)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &book.title));
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.set_description(format!("{}. {}", book.authors.join(", "), card::progress(book)));
                node.set_selected(self.selection.contains(volume));
            });
            if response.clicked() {
                self.services.raise(AppEvent::Open(volume));
            }
            if is_chosen && self.lineup.home(volume) == Some(Spot(spot)) {
                kit.stand_in_for_focus(response.id);
                if !is_list {
                    card::show(ui, kit, book, rect, plan.facing(slot.row));
                }
            }
        }
    }
}
