//! The dialog that sorts and filters.

use egui::Ui;

use crate::command::Command;
use crate::screens::shelf::action::{Action, Browsing, Outbox};
use crate::screens::shelf::catalogue::{Books, Status, Tag};
use crate::screens::shelf::wording;
use crate::settings::{Layout, Order};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

#[derive(Default)]
pub struct Arrange {
    /// Each with its number of books. Collections are the reader's own, and subjects are what the books say.
    collections: Vec<(Tag, usize)>,
    subjects: Vec<(Tag, usize)>,
}

impl Arrange {
    pub fn count_tags(&mut self, books: &Books) {
        let tagged = |tally: Vec<(String, usize)>, tag: fn(String) -> Tag| {
            tally.into_iter().map(|(name, count)| (tag(name), count)).collect()
        };
        self.collections = tagged(books.tally(|book| &book.collections), Tag::Collection);
        self.subjects = tagged(books.tally(|book| &book.subjects), Tag::Subject);
    }

    pub fn fill(&self, ui: &mut Ui, kit: &Kit, browsing: Browsing, out: &mut Outbox) {
        let mut settings = browsing.services.settings();
        let mut query = browsing.query.clone();
        // A short window scrolls the whole dialog, and the tags get a few rows of their own.
        let rows_left = (ui.available_height() - 470.0) / ui::TARGET;
        let collections_in_view = (self.collections.len() as f32).min((rows_left / 2.0).max(3.5));
        let taken = if self.collections.is_empty() { 0.0 } else { collections_in_view + 1.3 };
        let lists = [
            ("collect", &self.collections, collections_in_view),
            ("subjects", &self.subjects, (rows_left - taken).max(2.5)),
        ];
        ui::scrolled(ui, |ui| {
            kit.heading(ui, &say!("order"));
            kit.segments(ui, "order", &mut settings.order, &Order::ALL.map(|order| (order, order.key())));
            kit.named_switch(ui, "way", &mut settings.reverse_order, ["usual", "reversed"]);
            let layouts = [(Layout::Case, "case", Icon::Spines), (Layout::List, "list", Icon::List)];
            kit.pictured(ui, "layout", &mut settings.layout, &layouts);
            let zoom = match browsing.zoomed(0).zoom {
                0 => say!("zoom-usual"),
                zoom => format!("{zoom:+}"),
            };
            let steps = kit.stepper(ui, "zoom", &zoom, ["zoom-out", "zoom-in"]);
            if steps != 0 {
                settings.zoom = browsing.zoomed(steps).zoom;
                settings.layout = Layout::Case;
            }
            let statuses =
                [Status::Unread, Status::Reading, Status::Finished].map(|status| (Some(status), status.key()));
            kit.heading(ui, &say!("status"));
            kit.segments(ui, "status", &mut query.status, &[&[(None, "all")], &statuses[..]].concat());
            for (key, list, in_view) in lists.into_iter().filter(|(_, list, _)| !list.is_empty()) {
                kit.heading(ui, &say!(key));
                ui.push_id(key, |ui| tags(ui, kit, list, in_view, &mut query.tag));
            }
        });
        if settings != browsing.services.settings() {
            out.push(Command::ChangeSettings(settings));
        }
        if query != *browsing.query {
            out.act(Action::SetQuery(query));
        }
    }
}

fn tags(ui: &mut Ui, kit: &Kit, tags: &[(Tag, usize)], in_view: f32, chosen: &mut Option<Tag>) {
    ui::inset_rows(ui, in_view, tags.len(), |ui, index| {
        let (tag, count) = &tags[index];
        let is_current = chosen.as_ref() == Some(tag);
        let (row, pressed) = kit.row(ui, tag.name(), ui::TARGET, is_current);
        let kind = Type::new(17.0, if is_current { ui::BRASS } else { ui::CREAM });
        kit.line(ui, row.with_max_x(row.right() - 40.0), &wording::subject(tag.name()), kind);
        kit.aside(ui, row, count);
        if pressed {
            *chosen = (!is_current).then(|| tag.clone());
        }
    });
}
