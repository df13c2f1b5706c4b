//! Chooses books to add, and any other file or folder, on systems that offer no file dialog.

mod browser;
mod picker;

use std::path::PathBuf;
use std::rc::Rc;

use browser::Browser;
use egui::Ui;
use octavo_reader_fsm::{AppEvent, AppState};
pub use picker::Picker;

use crate::command::{Command, Commands, Edit};
use crate::input::Wanted;
use crate::screen::Situation;
use crate::services::Services;
use crate::sheet::SheetContents;
use crate::ui::{self, Emphasis, Kit, Sheet};

pub struct Chooser {
    browser: Browser,
}

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Watch,
    Add,
}

impl Chooser {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { browser: Browser::new(services, Wanted::Books) }
    }

    pub fn browse(&mut self) {
        self.browser.refresh();
    }
}

impl SheetContents for Chooser {
    fn is_up(&self, state: AppState) -> bool {
        state == AppState::Chooser
    }

    fn frame(&self) -> Sheet {
        self.browser.frame()
    }

    fn update(&mut self, commands: &mut Commands) {
        if let Some(file) = self.browser.update(commands) {
            add(file, commands);
        }
    }

    fn fill(&mut self, ui: &mut Ui, kit: &Kit, _: Situation, commands: &mut Commands) {
        self.browser.location(ui, kit);
        let buttons =
            [(Button::Watch, "watch-folder", Emphasis::Plain), (Button::Add, "add-folder", Emphasis::Primary)];
        let buttons = if self.browser.folder().is_some() { &buttons[..] } else { &[] };
        let pressed = ui::above_buttons(ui, kit, buttons, |ui| {
            if let Some(file) = self.browser.entries(ui, kit) {
                add(file, commands);
            }
        });
        if let Some((folder, button)) = self.browser.folder().zip(pressed) {
            if button == Button::Watch {
                commands.push(Command::Edit(Edit::Watch(folder.into())));
            }
            add(folder.into(), commands);
        }
    }
}

fn add(path: PathBuf, commands: &mut Commands) {
    commands.raise(AppEvent::Back);
    commands.push(Command::Import(vec![path]));
}
