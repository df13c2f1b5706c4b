//! Reads the catalogue, and makes the changes that the reader asks for.

use octavo_library_store::{Background, BookId, Library, Result};
use octavo_reader_fsm::Volume;

use super::stock::{Entry, Status};
use super::{Dye, Shelf, covers};
use crate::notice::Offer;
use crate::strings::say;

/// Not for the frame thread.
pub fn read(library: &Library) -> Result<Vec<Entry>> {
    let dyes = covers::dyes(library);
    let enter = |book: octavo_library_store::Book| {
        let dye = dyes.get(&(book.id, book.length)).copied().filter(|_| book.has_cover);
        Entry::new(book, dye)
    };
    Ok(library.books()?.into_iter().map(enter).collect())
}

impl Shelf {
    pub fn reload(&self) {
        self.edit(|_| Ok(()));
    }

    pub fn edit(&self, change: impl FnOnce(&Library) -> Result<()> + Send + 'static) {
        self.edit_then(change, |_| ());
    }

    /// The shelf shows what was stored, and `then` runs, only once the change is safe.
    pub(super) fn edit_then(
        &self,
        change: impl FnOnce(&Library) -> Result<()> + Send + 'static,
        then: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let read_at = self.stock.now;
        self.services.store(
            |library| Ok((change(library), read(library)?)),
            move |screens, (changed, entries)| {
                screens.shelf.restock(entries, read_at);
                match changed {
                    Ok(()) => then(&mut screens.shelf),
                    Err(cause) => screens.services.notify(cause),
                }
            },
        );
    }

    /// Starts watching folders and indexing books.
    pub fn keep_house(&mut self) {
        self.background = crate::keeper::start(&self.services);
        self.pace_background();
    }

    pub(super) fn pace_background(&self) {
        let is_paused = self.services.settings.get().pause_indexing;
        self.background.iter().for_each(if is_paused { Background::pause } else { Background::resume });
    }

    /// News from the background, of a book that may be far out of view.
    pub fn examined(&mut self, id: BookId, dye: Option<Dye>) {
        if let Some(volume) = self.stock.find(id).filter(|volume| dye.is_some() && self.stock[*volume].dye.is_none()) {
            self.stock.dye(volume, dye);
        }
        self.count_indexed();
    }

    pub(super) fn ids(&self, volumes: &[Volume]) -> Vec<BookId> {
        volumes.iter().map(|volume| self.id(*volume)).collect()
    }

    pub fn remove(&self, volumes: &[Volume]) {
        let Some(first) = volumes.first() else { return };
        let ids = self.ids(volumes);
        let title = self.stock[*first].book.title.as_str();
        let message = say!("removed", count = ids.len(), title = title);
        let removed = ids.clone();
        let undo = Offer::undo(move |screens| {
            screens.shelf.edit(move |library| removed.into_iter().try_for_each(|id| library.restore(id)));
        });
        self.edit_then(
            move |library| ids.into_iter().try_for_each(|id| library.remove(id)),
            |shelf| shelf.services.offer(message, undo),
        );
    }

    pub(super) fn are_finished(&self, volumes: &[Volume]) -> bool {
        volumes.iter().all(|volume| self.stock[*volume].status() == Status::Finished)
    }

    pub(super) fn toggle_finished(&self, volumes: &[Volume]) {
        let ids = self.ids(volumes);
        let finished = !self.are_finished(volumes);
        self.edit(move |library| ids.into_iter().try_for_each(|id| library.set_finished(id, finished)));
    }
}
