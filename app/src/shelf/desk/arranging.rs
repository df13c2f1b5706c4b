//! The card that sorts and filters.

use egui::Ui;

use crate::settings::{Layout, Order};
use crate::shelf::Shelf;
use crate::shelf::stock::Status;
use crate::strings::say;
use crate::ui::{self, Kit};

impl Shelf {
    pub(super) fn arranging(&mut self, ui: &mut Ui, kit: &Kit) {
        let mut settings = self.services.settings.get();
        // A short window scrolls the whole card, and the tags get a few rows of their own.
        let tags = (ui.available_height() - 470.0).max(4.0 * ui::TARGET);
        ui::scrolled(ui, |ui| {
            kit.choice(ui, "order", &mut settings.order, &Order::ALL.map(|order| (order, order.key())));
            kit.choice(ui, "way", &mut settings.reverse_order, &[(false, "usual"), (true, "reversed")]);
            kit.choice(ui, "layout", &mut settings.layout, &[(Layout::Case, "case"), (Layout::List, "list")]);
            let [row] = ui::cells(ui);
            if let Some(steps) = kit.buttons(ui, row, &[(-1, "zoom-out"), (1, "zoom-in")]) {
                settings.zoom = self.zoomed(steps).zoom;
                settings.layout = Layout::Case;
            }
            let statuses =
                [Status::Unread, Status::Reading, Status::Finished].map(|status| (Some(status), status.key()));
            kit.choice(ui, "status", &mut self.query.status, &[&[(None, "all")], &statuses[..]].concat());
            if !self.desk.tags.is_empty() {
                kit.heading(ui, &say!("tags"));
                ui.allocate_ui(egui::vec2(ui.available_width(), tags), |ui| self.tags(ui, kit));
            }
        });
        if settings != self.services.settings.get() {
            self.services.soon(move |screens| screens.change(settings));
        }
    }

    fn tags(&mut self, ui: &mut Ui, kit: &Kit) {
        ui::rows(ui, ui::TARGET, self.desk.tags.len(), None, |ui, index| {
            let (tag, count) = &self.desk.tags[index];
            let is_current = self.query.tag.as_ref() == Some(tag);
            let (row, pressed) = kit.text_row(ui, tag.name(), is_current);
            kit.aside(ui, row, count);
            if pressed {
                self.query.tag = (!is_current).then(|| tag.clone());
            }
        });
    }
}
