//! The screen that says what this program is, and lists its keys.

use std::rc::Rc;

use egui::{Align, Ui, vec2};
use octavo_reader_fsm::AppState;

use crate::command::Commands;
use crate::screen::Situation;
use crate::services::Services;
use crate::sheet::SheetContents;
use crate::strings::say;
use crate::ui::{self, Kit, Sheet};

pub struct Info {
    services: Rc<Services>,
}

impl Info {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { services: services.clone() }
    }

    fn facts(&self, ui: &mut Ui, kit: &Kit) {
        let facts = [
            ("version", env!("CARGO_PKG_VERSION").into()),
            ("licence", say!("licence-text")),
            ("typefaces", say!("typefaces-text")),
            ("renderer", self.services.gpu.name()),
            ("library", self.services.library.folders().data.display().to_string()),
        ];
        kit.heading(ui, &say!("about"));
        for (key, fact) in facts {
            kit.pair(ui, 0.2, &say!(key), &fact);
        }
    }
}

impl SheetContents for Info {
    fn is_up(&self, state: AppState) -> bool {
        matches!(state, AppState::Info | AppState::ReaderInfo)
    }

    fn frame(&self) -> Sheet {
        Sheet { title: say!("name"), side: Align::Center, size: vec2(680.0, 740.0) }
    }

    /// Over a book, its keys come first.
    fn fill(&mut self, ui: &mut Ui, kit: &Kit, situation: Situation, _: &mut Commands) {
        ui::scrolled(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            if situation.scope.is_some() {
                keys(ui, kit, ["keys-book", "keys-anywhere", "keys-shelf"]);
                self.facts(ui, kit);
            } else {
                self.facts(ui, kit);
                keys(ui, kit, ["keys-shelf", "keys-book", "keys-anywhere"]);
            }
        });
    }
}

/// Each string is a heading, and then a line for each key, with a bar before what it does.
fn keys(ui: &mut Ui, kit: &Kit, strings: [&str; 3]) {
    for string in strings {
        for line in say!(string).lines() {
            match line.split_once(" | ") {
                Some((keys, effect)) => kit.pair(ui, 0.4, keys, effect),
                None => kit.heading(ui, line),
            }
        }
    }
}
