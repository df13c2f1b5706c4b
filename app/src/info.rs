//! The screen that says what this program is, and lists its keys.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};
use octavo_reader_fsm::AppEvent;

use crate::services::Services;
use crate::strings::say;
use crate::ui::{self, Kit, Sheet};

const KEYS: [&str; 10] = ["turn", "back", "ends", "contents", "size", "shelf", "sheets", "tab", "escape", "window"];

pub fn sheet(ui: &mut Ui, kit: &Kit, opacity: f32, live: bool, services: &Services) {
    let sheet = Sheet { title: say!("name"), side: Align::Center, size: vec2(600.0, 575.0), close: AppEvent::Back };
    kit.sheet(ui, sheet, opacity, live, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let facts = [
                ("version", env!("CARGO_PKG_VERSION").into()),
                ("licence", say!("licence-text")),
                ("typefaces", say!("typefaces-text")),
                ("renderer", services.gpu.name()),
                ("library", services.library.folders().data.display().to_string()),
            ];
            ui.add_space(4.0);
            facts.into_iter().for_each(|(key, fact)| pair(ui, 0.2, say!(key), fact));
            ui.add_space(14.0);
            kit.heading(ui, &say!("keys"));
            KEYS.into_iter()
                .for_each(|key| pair(ui, 0.46, say!(&format!("keys-{key}")), say!(&format!("keys-{key}-does"))));
        });
    });
}

/// Two columns, of which the first takes `share` of the width.
fn pair(ui: &mut Ui, share: f32, name: String, value: String) {
    let width = ui.available_width() - 12.0;
    ui.horizontal_top(|ui| {
        for (text, share, colour) in [(name, share, ui::BRASS), (value, 1.0 - share, ui::CREAM)] {
            ui.allocate_ui_with_layout(vec2(width * share, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width((width * share).max(0.0));
                ui.add(Label::new(RichText::new(text).font(ui::serif(17.0)).color(colour)).wrap());
            });
        }
    });
}
