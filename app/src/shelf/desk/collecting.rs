//! The card that puts books into collections, and takes them out.

use egui::Ui;
use octavo_reader_fsm::DeskController;

use crate::shelf::Shelf;
use crate::shelf::lineup::Tag;
use crate::strings::say;
use crate::ui::{self, Kit, Typing};

impl Shelf {
    pub(super) fn collecting(&mut self, ui: &mut Ui, kit: &Kit) {
        let row = ui::above_buttons(ui, |ui| {
            let count = self.desk.tags.partition_point(|(tag, _)| matches!(tag, Tag::Collection(_)));
            if count == 0 {
                kit.prose(ui, &say!("no-collections"), ui::Type::QUIET);
            }
            ui::rows(ui, ui::TARGET, count, None, |ui, index| self.collection(ui, kit, self.desk.tags[index].0.name()));
        });
        let (field, button) = row.split_left_right_at_x((row.right() - 96.0).max(row.left()));
        let typing =
            kit.field(ui, field.with_max_x(field.right() - 6.0), "new-collection", &mut self.desk.new_collection);
        if kit.button(ui, button, &say!("create"), None) || typing == Typing::Entered {
            let name = self.desk.new_collection.clone();
            let ids = self.ids(&self.desk.subject);
            self.edit_then(
                move |library| library.add_to_collection(&name, &ids),
                |shelf| {
                    shelf.desk.new_collection.clear();
                    shelf.do_count_tags();
                },
            );
        }
    }

    fn collection(&self, ui: &mut Ui, kit: &Kit, name: &str) {
        let is_in = |volume: &_| self.stock[*volume].book.collections.iter().any(|other| other == name);
        let has_all = self.desk.subject.iter().all(is_in);
        let (row, pressed) = kit.text_row(ui, name, has_all);
        if has_all {
            kit.icon(ui, row.right_center() - egui::vec2(12.0, 0.0), ui::Icon::Bookmarked, ui::BRASS);
        }
        if pressed {
            let name = name.to_owned();
            let ids = self.ids(&self.desk.subject);
            self.edit(move |library| {
                if has_all {
                    library.remove_from_collection(&name, &ids)
                } else {
                    library.add_to_collection(&name, &ids)
                }
            });
        }
    }
}
