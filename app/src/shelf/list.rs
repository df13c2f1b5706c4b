//! The library as a dense list, whose headings sort it.

use std::time::SystemTime;

use egui::{Rect, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};
use octavo_geometry::Slot;

use super::plan::{CORNICE, Plan};
use super::stock::Entry;
use super::{Shelf, card, order};
use crate::settings::{Order, Settings};
use crate::strings::say;
use crate::ui::{self, Kit, Type};

/// Each with its share of the width, and the least window that has room for it.
const COLUMNS: [(Order, f32, f32); 6] = [
    (Order::Title, 3.4, 0.0),
    (Order::Author, 2.0, 0.0),
    (Order::Series, 1.7, 900.0),
    (Order::Added, 1.1, 760.0),
    (Order::Recent, 1.1, 1100.0),
    (Order::Progress, 1.1, 520.0),
];

impl Shelf {
    pub(super) fn list_row(&self, plan: &Plan, spot: usize) -> Rect {
        let top = (plan.head() + spot as f32 * plan.pitch() - self.scroll.now()).round();
        Rect::from_min_size(
            pos2((plan.window.x - plan.case.width) / 2.0 + 6.0, top),
            vec2(plan.case.width - 12.0, plan.pitch()),
        )
    }

    pub(super) fn list(&self, ui: &mut Ui, kit: &Kit, plan: &Plan, slots: &[Slot]) {
        let settings = self.services.settings.get();
        let across = self.list_row(plan, 0).shrink2(vec2(10.0, 0.0)).x_range();
        let shown = COLUMNS.into_iter().filter(|(.., least)| plan.window.x >= *least);
        let unit = (across.span() - 22.0) / shown.clone().map(|(_, share, _)| share).sum::<f32>();
        let columns: Vec<_> = shown
            .scan(across.min + 22.0, |left, (order, share, _)| {
                *left += share * unit;
                Some((order, *left - share * unit..=*left - 10.0))
            })
            .collect();
        for (order, across) in &columns {
            let rect = Rect::from_x_y_ranges(across.clone(), CORNICE + 2.0..=plan.head() - 2.0);
            let name = say!(&format!("order-{}", order.key()));
            let response = ui::named(
                ui,
                ui.interact(rect, ui.scope_id().with(order), egui::Sense::click()),
                &name,
                Some(settings.order == *order),
            );
            kit.claim(ui, rect);
            let is_lit = settings.order == *order || response.hovered() || response.has_focus();
            kit.line(ui, rect, &name, Type::new(16.0, if is_lit { ui::BRASS } else { ui::FADED }));
            let rule = if settings.order == *order || response.has_focus() { ui::BRASS } else { ui::RULE };
            ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, rule));
            if response.clicked() {
                let settings = Settings {
                    order: *order,
                    reverse_order: settings.order == *order && !settings.reverse_order,
                    ..settings
                };
                self.services.soon(move |screens| screens.change(settings));
            }
        }
        let mut ui = ui.new_child(UiBuilder::new().max_rect(ui.max_rect()));
        ui.set_clip_rect(ui.max_rect().with_min_y(plan.head()));
        for spot in plan.spots_at(slots, self.scroll.now()) {
            let volume = self.lineup.volumes[spot];
            let row = self.list_row(plan, spot);
            let entry = &self.stock[volume];
            let is_selected = self.selection.contains(volume);
            let fill = ui::RULE.gamma_multiply(if is_selected { 0.8 } else { 0.14 * (spot % 2) as f32 });
            let edge = if self.chosen == Some(volume) { Stroke::new(1.0, ui::BRASS) } else { Stroke::NONE };
            ui.painter().rect(row, 5, fill, edge, StrokeKind::Inside);
            let [r, g, b] = entry.look.cloth;
            let spine = Rect::from_center_size(row.left_center() + vec2(15.0, 0.0), vec2(9.0, 26.0));
            ui.painter().rect(
                spine,
                2,
                egui::Color32::from_rgb(r, g, b),
                Stroke::new(1.0, ui::RULE),
                StrokeKind::Outside,
            );
            for (order, across) in &columns {
                let kind = if *order == Order::Title { Type::BODY } else { Type::new(16.0, ui::FADED) };
                kit.line(&ui, Rect::from_x_y_ranges(across.clone(), row.y_range()), &cell(entry, *order), kind);
            }
        }
    }
}

fn cell(Entry { book, .. }: &Entry, column: Order) -> String {
    match column {
        Order::Title => book.title.clone(),
        Order::Author => book.authors.join(", "),
        Order::Series => card::series(book),
        Order::Collection => book.collections.join(", "),
        Order::Added => ago(book.added),
        Order::Recent => book.last_read.map(ago).unwrap_or_default(),
        Order::Progress => card::progress(book),
    }
}

pub fn ago(time: SystemTime) -> String {
    match order::days_between(time, SystemTime::now()) {
        days @ ..60 => say!("days-ago", count = days),
        days @ ..730 => say!("months-ago", count = days / 30),
        days => say!("years-ago", count = days / 365),
    }
}
