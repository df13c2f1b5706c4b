//! The screen that says what this program is, and lists its keys.

use egui::{Align, Layout, Ui, vec2};
use octavo_reader_fsm::AppEvent;

use crate::services::Services;
use crate::strings::say;
use crate::ui::{self, Kit, Sheet, Type};

/// Over a book, its keys come first.
pub fn sheet(ui: &mut Ui, kit: &Kit, opacity: f32, live: bool, services: &Services, is_over_book: bool) {
    let sheet = Sheet { title: say!("name"), side: Align::Center, size: vec2(680.0, 740.0), close: AppEvent::Back };
    kit.sheet(ui, sheet, opacity, live, |ui| {
        ui::scrolled(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            if is_over_book {
                for key in ["keys-book", "keys-anywhere", "keys-shelf"] {
                    keys(ui, kit, key);
                }
                facts(ui, kit, services);
            } else {
                facts(ui, kit, services);
                for key in ["keys-shelf", "keys-book", "keys-anywhere"] {
                    keys(ui, kit, key);
                }
            }
        });
    });
}

fn facts(ui: &mut Ui, kit: &Kit, services: &Services) {
    let facts = [
        ("version", env!("CARGO_PKG_VERSION").into()),
        ("licence", say!("licence-text")),
        ("typefaces", say!("typefaces-text")),
        ("renderer", services.gpu.name()),
        ("library", services.library.folders().data.display().to_string()),
    ];
    kit.heading(ui, &say!("about"));
    for (key, fact) in facts {
        pair(ui, kit, 0.2, &say!(key), &fact);
    }
}

/// The string is a heading, and then a line for each key, with a bar before what it does.
fn keys(ui: &mut Ui, kit: &Kit, key: &str) {
    for line in say!(key).lines() {
        match line.split_once(" | ") {
            Some((keys, deed)) => pair(ui, kit, 0.4, keys, deed),
            None => kit.heading(ui, line),
        }
    }
}

/// Two columns, of which the first takes `share` of the width.
pub fn pair(ui: &mut Ui, kit: &Kit, share: f32, name: &str, value: &str) {
    let width = (ui.available_width() - 12.0).max(0.0);
    ui.horizontal_top(|ui| {
        for (text, share, colour) in [(name, share, ui::BRASS), (value, 1.0 - share, ui::CREAM)] {
            ui.allocate_ui_with_layout(vec2(width * share, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width * share);
                kit.prose(ui, text, Type::new(16.0, colour));
            });
        }
    });
}
