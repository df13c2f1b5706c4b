//! The card that searches the text of every book.

use egui::Ui;
use octavo_library_store::Found;
use octavo_reader_fsm::{AppEvent, DeskController};

use crate::shelf::Shelf;
use crate::strings::say;
use crate::ui::{self, Kit, Type, Typing};

impl Shelf {
    pub(super) fn search_texts(&self) {
        let words = self.query.words.clone();
        let indexes_now = self.background.is_none();
        let search = move |library: &octavo_library_store::Library| {
            let indexed = if indexes_now { library.finish_pending() } else { Ok(()) };
            (indexed.and_then(|()| Ok((library.search(&words, None)?, library.pending()?))), words)
        };
        self.services.ask(search, |screens, (outcome, words)| {
            let shelf = &mut screens.shelf;
            let (found, pending) = outcome.map_err(|cause| shelf.services.notify(cause)).unwrap_or_default();
            if words == shelf.query.words {
                shelf.desk.found = Some(found);
                shelf.desk.ledger.pending = pending;
            }
        });
    }

    pub(super) fn searching(&mut self, ui: &mut Ui, kit: &Kit) {
        let [field] = ui::cells(ui);
        if kit.field(ui, field, "words-to-find", &mut self.query.words) != Typing::Nothing {
            self.search_texts();
        }
        let Some(found) = &self.desk.found else { return kit.prose(ui, &say!("searching"), Type::QUIET) };
        let pending =
            Some(self.desk.ledger.pending).filter(|count| *count > 0).map(|count| say!("to-index", count = count));
        kit.prose(ui, &format!("{} {}", say!("hits", count = found.len()), pending.unwrap_or_default()), Type::QUIET);
        ui::rows(ui, ui::PASSAGE, found.len(), None, |ui, index| {
            let Found { id, title, hit } = &found[index];
            if kit.passage(ui, title, "", [&hit.before, &hit.text, &hit.after], false).1
                && let Some(volume) = self.stock.find(*id)
            {
                let hit = hit.clone();
                self.services.raise(AppEvent::Open(volume));
                self.services.soon(|screens| {
                    screens.reader.open_at(hit);
                    // The words were never meant for the books' names.
                    screens.shelf.do_put_filter_aside();
                });
            }
        });
    }
}
