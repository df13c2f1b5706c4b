//! The part of the library's dialog that has the notes folder, the dictionaries and the words that were looked up.

use std::collections::HashSet;
use std::path::PathBuf;

use egui::{Ui, vec2};
use octavo_library_store::{DictionaryFacts, Library, LookedUp, Result};

use super::library::name_and_button;
use crate::command::{Command, Commands, Edit};
use crate::input::{Request, Wanted};
use crate::strings::say;
use crate::ui::{self, Emphasis, Icon, Kit, Type};

const WORDS_IN_VIEW: f32 = 4.5;

#[derive(Default)]
pub struct Study {
    notes_folder: Option<PathBuf>,
    dictionaries: Vec<DictionaryFacts>,
    /// Why others could not be opened.
    problems: Vec<String>,
    /// Each once, the latest first.
    words: Vec<LookedUp>,
}

impl Study {
    /// It blocks.
    pub fn read(library: &Library) -> Result<Self> {
        let dictionaries = library.dictionaries();
        let mut words = library.looked_up()?;
        let mut seen = HashSet::new();
        words.retain(|word| seen.insert(word.headword.clone()));
        Ok(Self {
            notes_folder: library.notes_folder()?,
            problems: dictionaries.problems().iter().map(ToString::to_string).collect(),
            dictionaries: dictionaries.list(),
            words,
        })
    }

    pub fn show(&self, ui: &mut Ui, kit: &Kit, commands: &mut Commands) {
        self.notes_folder(ui, kit, commands);
        self.dictionaries(ui, kit, commands);
        self.words(ui, kit, commands);
    }

    fn notes_folder(&self, ui: &mut Ui, kit: &Kit, commands: &mut Commands) {
        kit.heading(ui, &say!("notes-folder"));
        if let Some(folder) = &self.notes_folder {
            if name_and_button(ui, kit, &folder.display().to_string(), "stop-keeping-notes", Emphasis::Destroys) {
                commands.push(Command::Edit(Edit::KeepNotesIn(None)));
            }
            return;
        }
        kit.prose(ui, &say!("notes-folder-advice"), Type::QUIET);
        if buttons(ui, kit, &["choose-folder"]).is_some() {
            commands.request(Request::PickFiles(Wanted::NotesFolder));
        }
    }

    fn dictionaries(&self, ui: &mut Ui, kit: &Kit, commands: &mut Commands) {
        kit.heading(ui, &say!("dictionaries"));
        for dictionary in &self.dictionaries {
            kit.prose(ui, &dictionary.name, Type::BODY);
        }
        for problem in &self.problems {
            kit.prose(ui, problem, Type::QUIET);
        }
        match buttons(ui, kit, &["add-dictionary", "get-dictionaries"]) {
            Some(0) => commands.request(Request::PickFiles(Wanted::Dictionary)),
            Some(_) => commands.request(Request::Open(say!("dictionaries-address").into())),
            None => {}
        }
    }

    fn words(&self, ui: &mut Ui, kit: &Kit, commands: &mut Commands) {
        kit.heading(ui, &say!("looked-up"));
        kit.prose(ui, &say!("words-kept", count = self.words.len()), Type::QUIET);
        if self.words.is_empty() {
            return;
        }
        ui::inset_rows(ui, WORDS_IN_VIEW, self.words.len(), |ui, index| {
            let LookedUp { headword, sentence, .. } = &self.words[index];
            let [row] = ui::cells(ui);
            let (word, rest) = row.shrink2(vec2(8.0, 0.0)).split_left_right_at_fraction(0.3);
            kit.line(ui, word.with_max_x(word.right() - 8.0), headword, Type::BODY);
            kit.line(ui, rest.with_max_x(rest.right() - 36.0), sentence, Type::QUIET);
            let name = say!("forget-word", word = headword.as_str());
            if kit.bare_button(ui, row.right_center() - vec2(20.0, 0.0), Icon::Trash, &name, ui::DANGER) {
                commands.push(Command::Edit(Edit::ForgetWord(headword.clone())));
            }
        });
        if buttons(ui, kit, &["export-words"]).is_some() {
            commands.request(Request::PickFiles(Wanted::place_for_words()));
        }
    }
}

/// At the left of a row. Gives the position of the one that was pressed.
fn buttons(ui: &mut Ui, kit: &Kit, keys: &[&str]) -> Option<usize> {
    let [row] = ui::cells(ui);
    let buttons: Vec<_> = keys.iter().enumerate().map(|(index, key)| (index, *key, Emphasis::Plain)).collect();
    ui::buttons(ui, kit, row.with_max_x(row.right().min(row.left() + 164.0 * keys.len() as f32 - 4.0)), &buttons)
}
