//! The card for the library as a whole: how books are kept, watched folders, indexing, and removed books.

use egui::{Rect, Ui};
use octavo_library_store::{Book, Library, Result, WatchedFolder};
use octavo_reader_fsm::{AppEvent, DeskState};

use crate::shelf::Shelf;
use crate::strings::say;
use crate::ui::{self, Kit, Type};

/// More are kept, and `octavo restore` reaches them.
const MOST_REMOVED: usize = 60;

#[derive(Default)]
pub struct Ledger {
    watched: Vec<WatchedFolder>,
    removed: Vec<Book>,
    /// Books that have yet to be indexed.
    pub pending: usize,
}

impl Shelf {
    pub(super) fn read_ledger(&self) {
        let read = |library: &Library| {
            Ok(Ledger {
                watched: library.watched_folders()?,
                removed: library.removed_books()?,
                pending: library.pending()?,
            })
        };
        self.services.store(read, |screens, ledger| screens.shelf.desk.ledger = ledger);
    }

    /// Keeps the cards that tell of indexing up with it.
    pub(in crate::shelf) fn count_indexed(&mut self) {
        self.desk.ledger.pending = self.desk.ledger.pending.saturating_sub(1);
        match self.desk.veil.card {
            Some(DeskState::Searching) if self.desk.ledger.pending.is_multiple_of(20) => self.search_texts(),
            Some(DeskState::Managing | DeskState::Searching) => self.services.refresh_controls(),
            _ => {}
        }
    }

    pub(super) fn ledger(&mut self, ui: &mut Ui, kit: &Kit) {
        let mut settings = self.services.settings.get();
        let ledger = &self.desk.ledger;
        ui::scrolled(ui, |ui| {
            kit.choice(ui, "storage", &mut settings.link_books, &[(false, "copy"), (true, "link")]);
            kit.choice(ui, "indexing", &mut settings.pause_indexing, &[(false, "on"), (true, "paused")]);
            kit.prose(ui, &say!("to-index", count = ledger.pending), Type::QUIET);

            kit.heading(ui, &say!("watched"));
            for folder in &ledger.watched {
                let path = folder.path.clone();
                self.entry(ui, kit, &folder.path.display().to_string(), "unwatch", move |library| {
                    library.unwatch_folder(&path).map(drop)
                });
            }
            let [button, _] = ui::cells(ui);
            if kit.button(ui, button, &say!("watch-a-folder"), None) {
                self.services.raise(AppEvent::Add);
            }

            if !ledger.removed.is_empty() {
                kit.heading(ui, &say!("removed-books"));
            }
            for &Book { id, ref title, .. } in ledger.removed.iter().take(MOST_REMOVED) {
                self.entry(ui, kit, title, "restore", move |library| library.restore(id));
            }
        });
        if settings != self.services.settings.get() {
            self.services.soon(move |screens| screens.change(settings));
        }
    }

    /// A name, and a button that makes a change.
    fn entry(
        &self,
        ui: &mut Ui,
        kit: &Kit,
        name: &str,
        key: &str,
        change: impl FnOnce(&Library) -> Result<()> + Send + 'static,
    ) {
        let [row] = ui::cells(ui);
        let (text, button): (Rect, _) = row.split_left_right_at_x((row.right() - 140.0).max(row.left()));
        kit.line(ui, text.with_max_x(text.right() - 8.0), name, Type::BODY);
        if ui.push_id(row.top() as i32, |ui| kit.button(ui, button, &say!(key), None)).inner {
            self.edit_then(change, |shelf| shelf.read_ledger());
        }
    }
}
