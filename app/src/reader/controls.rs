//! The reader's buttons, and the contents panel.

use std::cell::Cell;

use egui::{Align, Align2, Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use octavo_reader_fsm::{
    AppEvent, AppFSM, AppState, Destination, PanelController, PanelEvent, PanelState, ReaderEvent,
};
use octavo_typeset::LabelFace;

use super::Reader;
use crate::motion::{Between, Fade};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Sheet};

#[derive(Default)]
pub struct Contents {
    pub opacity: Fade,
    /// An entry that the list is to be scrolled to when it is next laid out.
    bring_into_view: Cell<Option<usize>>,
}

impl PanelController for Reader {
    fn do_find_chapter(&mut self) {
        self.contents.bring_into_view.set(self.chapter());
    }
}

impl Reader {
    pub fn controls(&self, ui: &mut Ui, kit: &Kit, machine: &AppFSM, between: Between) {
        let in_front = matches!(machine.state(), AppState::Opening | AppState::Reader);
        let panel_is_open = machine.panel().state() == PanelState::Contents;
        if machine.state() == AppState::Reader {
            let text = ui.interact(ui.max_rect(), Id::unique("text"), Sense::hover());
            text.widget_info(|| WidgetInfo::labeled(Role::Label, true, self.showing().text));
        }
        let opacity = self.buttons.opacity.at(between) * self.dimness(between).powi(4);
        ui::layer(ui, opacity, in_front && !panel_is_open && self.buttons.opacity.is_aimed_up(), |ui| {
            self.buttons(ui, kit)
        });
        let sheet = Sheet {
            title: say!("contents"),
            side: Align::Min,
            size: vec2(420.0, f32::MAX),
            close: AppEvent::Panel(PanelEvent::Dismiss),
        };
        kit.sheet(ui, sheet, self.contents.opacity.at(between), panel_is_open, |ui| self.list(ui, kit));
    }

    /// They keep to the strips above and below the pages.
    fn buttons(&self, ui: &Ui, kit: &Kit) {
        let window = ui.max_rect();
        let buttons = [
            (28.0, Icon::Shelf, "shelf", AppEvent::Back),
            (74.0, Icon::Contents, "contents", AppEvent::Panel(PanelEvent::Contents)),
            (window.right() - 28.0, Icon::Settings, "settings", AppEvent::Settings),
        ];
        for (x, icon, key, event) in buttons {
            if kit.icon_button(ui, pos2(x, 22.0), icon, &say!(key)) {
                self.services.raise(event);
            }
        }
        if let super::Showing { page: Some(page), pages: Some(pages), .. } = self.showing() {
            let text = say!("page-of", page = page, pages = pages);
            ui.painter().text(
                window.center_bottom() - vec2(0.0, 13.0),
                Align2::CENTER_CENTER,
                text,
                ui::serif(15.0),
                ui::FADED,
            );
        }
    }

    /// The last entry of the contents that starts on or before the open spread.
    fn chapter(&self) -> Option<usize> {
        let (loan, edition) = self.loan.as_ref().and_then(|loan| Some((loan, loan.edition.as_ref()?)))?;
        let ([_, last], starts) = (edition.numbers(loan.turning.target)?, edition.press.count.as_ref()?.contents());
        (0..starts.len()).filter(|&entry| starts[entry].0 <= last).max_by_key(|&entry| starts[entry].0)
    }

    fn list(&self, ui: &mut Ui, kit: &Kit) {
        let Some((loan, publication)) = self.loan.as_ref().and_then(|loan| Some((loan, loan.publication.as_ref()?)))
        else {
            return;
        };
        let count = loan.edition.as_ref().and_then(|edition| edition.press.count.as_ref());
        let (entries, current, mut area) =
            (publication.contents(), self.chapter(), ScrollArea::vertical().auto_shrink(false));
        if let Some(entry) = self.contents.bring_into_view.take() {
            area =
                area.vertical_scroll_offset(((entry as f32 + 0.5) * ui::TARGET - ui.available_height() / 2.0).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ui::TARGET, entries.len(), |ui, rows| {
            for (index, entry) in rows.clone().zip(&entries[rows]) {
                let (rect, chosen) = kit.row(ui, &entry.label, current == Some(index));
                let colour = if current == Some(index) { ui::BRASS } else { ui::CREAM };
                let text = Rect::from_min_max(
                    rect.min + vec2(10.0 + 16.0 * entry.depth.min(5) as f32, 0.0),
                    rect.max - vec2(56.0, 0.0),
                );
                kit.line(ui, text, &entry.label, LabelFace::Regular, colour);
                if let Some(page) = count.and_then(|count| count.contents().get(index)) {
                    ui.painter().text(
                        rect.right_center() - vec2(14.0, 0.0),
                        Align2::RIGHT_CENTER,
                        page.0,
                        ui::serif(16.0),
                        ui::FADED,
                    );
                }
                if chosen {
                    self.services.raise(AppEvent::Panel(PanelEvent::Dismiss));
                    self.services.raise(AppEvent::Reader(ReaderEvent::Jump(Destination::Entry(index))));
                }
            }
        });
    }
}
