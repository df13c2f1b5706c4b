//! The dialog that sorts and filters.

use egui::{Ui, vec2};

use crate::command::Command;
use crate::screens::shelf::action::{Action, Browsing, Outbox};
use crate::screens::shelf::catalogue::{Books, Status, Tag};
use crate::settings::{Layout, Order};
use crate::strings::say;
use crate::ui::{self, Kit};

#[derive(Default)]
pub struct Arrange {
    /// Each with its number of books.
    tags: Vec<(Tag, usize)>,
}

impl Arrange {
    pub fn count_tags(&mut self, books: &Books) {
        let collections =
            books.tally(|book| &book.collections).into_iter().map(|(name, count)| (Tag::Collection(name), count));
        let subjects = books.tally(|book| &book.subjects).into_iter().map(|(name, count)| (Tag::Subject(name), count));
        self.tags = collections.chain(subjects).collect();
    }

    pub fn fill(&self, ui: &mut Ui, kit: &Kit, browsing: Browsing, out: &mut Outbox) {
        let mut settings = browsing.services.settings();
        let mut query = browsing.query.clone();
        // A short window scrolls the whole dialog, and the tags get a few rows of their own.
        let tags_height = (ui.available_height() - 470.0).max(4.0 * ui::TARGET);
        ui::scrolled(ui, |ui| {
            kit.choice(ui, "order", &mut settings.order, &Order::ALL.map(|order| (order, order.key())));
            kit.choice(ui, "way", &mut settings.reverse_order, &[(false, "usual"), (true, "reversed")]);
            kit.choice(ui, "layout", &mut settings.layout, &[(Layout::Case, "case"), (Layout::List, "list")]);
            let [row] = ui::cells(ui);
            if let Some(steps) = kit.buttons(ui, row, &[(-1, "zoom-out"), (1, "zoom-in")]) {
                settings.zoom = browsing.zoomed(steps).zoom;
                settings.layout = Layout::Case;
            }
            let statuses =
                [Status::Unread, Status::Reading, Status::Finished].map(|status| (Some(status), status.key()));
            kit.choice(ui, "status", &mut query.status, &[&[(None, "all")], &statuses[..]].concat());
            if !self.tags.is_empty() {
                kit.heading(ui, &say!("tags"));
                ui.allocate_ui(vec2(ui.available_width(), tags_height), |ui| self.tags(ui, kit, &mut query.tag));
            }
        });
        if settings != browsing.services.settings() {
            out.push(Command::ChangeSettings(settings));
        }
        if query != *browsing.query {
            out.act(Action::SetQuery(query));
        }
    }

    fn tags(&self, ui: &mut Ui, kit: &Kit, chosen: &mut Option<Tag>) {
        ui::rows(ui, ui::TARGET, self.tags.len(), None, |ui, index| {
            let (tag, count) = &self.tags[index];
            let is_current = chosen.as_ref() == Some(tag);
            let (row, pressed) = kit.text_row(ui, tag.name(), is_current);
            kit.aside(ui, row, count);
            if pressed {
                *chosen = (!is_current).then(|| tag.clone());
            }
        });
    }
}
