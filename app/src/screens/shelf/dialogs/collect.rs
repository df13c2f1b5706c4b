//! The dialog that puts books into collections, and takes them out.

use egui::{Ui, vec2};
use octavo_reader_fsm::Volume;

use crate::command::{Command, Commands, Edit};
use crate::screens::shelf::catalogue::Books;
use crate::strings::say;
use crate::ui::{self, Emphasis, Field, Icon, Kit, Typing};

#[derive(Default)]
pub struct Collect {
    /// One that is emptied stays for now, so that its books can be put back.
    collections: Vec<String>,
    new_name: String,
}

impl Collect {
    pub fn begin(&mut self, books: &Books) {
        self.collections = books.collections();
    }

    /// Books have been put in a collection, which may be the new one.
    pub fn hear_of(&mut self, name: &str, books: &Books) {
        if name == self.new_name {
            self.new_name.clear();
            self.begin(books);
        }
    }

    pub fn fill(&mut self, ui: &mut Ui, kit: &Kit, books: &Books, subject: &[Volume], commands: &mut Commands) {
        let foot = ui::above(ui, ui::TARGET, |ui| {
            if self.collections.is_empty() {
                kit.nothing_here(ui, Icon::Shelf, &say!("no-collections"));
            }
            ui::rows(ui, ui::TARGET, self.collections.len(), None, |ui, index| {
                let name = &self.collections[index];
                let has_all = subject.iter().all(|volume| books[*volume].book.collections.contains(name));
                let (row, pressed) = kit.text_row(ui, name, has_all);
                if has_all {
                    kit.icon(ui, row.right_center() - vec2(12.0, 0.0), Icon::Tick, ui::BRASS);
                }
                if pressed {
                    let edit = if has_all { Edit::Uncollect } else { Edit::Collect };
                    commands.push(Command::Edit(edit(name.clone(), books.ids(subject))));
                }
            });
        });
        let (field, button) = foot.split_left_right_at_x((foot.right() - 96.0).max(foot.left()));
        let typing = kit.field(ui, field.with_max_x(field.right() - 8.0), Field::NewCollection, &mut self.new_name);
        if ui::button(ui, kit, button, &say!("create"), Emphasis::Primary) || typing == Typing::Entered {
            commands.push(Command::Edit(Edit::Collect(self.new_name.clone(), books.ids(subject))));
        }
    }
}
