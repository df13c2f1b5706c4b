//! The work that follows an import, because it has to read the whole book.
//!
//! Each book is examined once for each edition: every chapter is parsed and indexed, and what is wrong joins its
//! warnings. The catalogue and the index record which books are done, so the work carries on after a restart.

use std::collections::HashSet;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use octavo_publication::{Cause, OpenError, Publication};
use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::Json;
use crate::edition::Edition;
use crate::error::at;
use crate::import::warnings;
use crate::priority::Priority;
use crate::search::Index;
use crate::{BookId, Error, Library, Result};

/// Each round starts by listing the whole library, so during an import books are left to gather between rounds.
const REST: Duration = Duration::from_millis(500);

/// Books taken out of the index in one transaction.
const PRUNED_AT_ONCE: usize = 200;

/// The background threads, to be woken when a book arrives.
#[derive(Default)]
pub(crate) struct Wakers(Mutex<Vec<Weak<Control>>>);

impl Wakers {
    pub(crate) fn wake(&self) {
        for control in self.all().iter().filter_map(Weak::upgrade) {
            control.set(|state| state.idle = false);
        }
    }

    fn all(&self) -> MutexGuard<'_, Vec<Weak<Control>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A thread at idle priority that examines and indexes new books, and otherwise sleeps. Dropping this stops it.
#[derive(Debug)]
pub struct Background(Arc<Control>);

#[derive(Debug, Default)]
struct Control {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// No book has arrived since the thread last began to look.
    idle: bool,
    paused: bool,
    stopped: bool,
}

impl Control {
    fn set(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.wait_while(|_| false));
        self.changed.notify_all();
    }

    /// Waits out a pause, and says whether to go on.
    fn proceed(&self) -> bool {
        !self.wait_while(|state| state.paused).stopped
    }

    /// Waits for a book to arrive, and says whether to go on.
    fn await_work(&self) -> bool {
        let mut state = self.wait_while(|state| state.idle);
        state.idle = true;
        !state.stopped
    }

    fn rest(&self) {
        drop(self.changed.wait_timeout_while(self.wait_while(|_| false), REST, |state| !state.stopped));
    }

    fn wait_while(&self, condition: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed
            .wait_while(state, |state| !state.stopped && condition(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Background {
    /// Stops work after the chapter in hand.
    pub fn pause(&self) {
        self.0.set(|state| state.paused = true);
    }

    /// Carries on.
    pub fn resume(&self) {
        self.0.set(|state| state.paused = false);
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.0.wait_while(|_| false).paused
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.set(|state| state.stopped = true);
    }
}

impl Library {
    /// Starts the background work. `on_examined` is called on its thread for each book that is done.
    pub fn start_background(&self, mut on_examined: impl FnMut(BookId) + Send + 'static) -> Result<Background> {
        let background = Background(Arc::default());
        self.0.background.all().push(Arc::downgrade(&background.0));
        let library = self.clone();
        let control = Arc::clone(&background.0);
        let work = move || {
            Priority::Idle.apply();
            while control.await_work() {
                // After a failure, such as a full disk, the next book to arrive brings another try.
                let _ = library.run_backlog(&control, &mut on_examined);
                control.rest();
            }
        };
        thread::Builder::new().name("background".to_owned()).spawn(work).map_err(at(&self.0.folders.data))?;
        Ok(background)
    }

    /// How many books the background work has yet to reach. In a read-only library it has none to do.
    pub fn pending(&self) -> Result<usize> {
        if self.is_read_only() {
            return Ok(0);
        }
        Ok(self.backlog(Some(&self.index()?.volumes()?))?.len())
    }

    /// Does all the pending background work now, on this thread.
    pub fn finish_pending(&self) -> Result<()> {
        self.finish_pending_with(|_| {})
    }

    /// As [`finish_pending`](Self::finish_pending), telling of each book that is done.
    pub fn finish_pending_with(&self, mut on_examined: impl FnMut(BookId)) -> Result<()> {
        self.run_backlog(&Control::default(), &mut on_examined)
    }

    fn run_backlog(&self, control: &Control, on_examined: &mut impl FnMut(BookId)) -> Result<()> {
        if self.is_read_only() {
            return Ok(());
        }
        let mut pass = || self.index().and_then(|index| self.examine_backlog(Some(&index), control, on_examined));
        let outcome = match pass() {
            Err(Error::IndexDamaged { .. }) => pass(),
            outcome => outcome,
        };
        // Books get their warnings even if the cache folder cannot be written.
        if outcome.is_err() {
            self.examine_backlog(None, control, on_examined)?;
        }
        outcome
    }

    /// The books that have not been examined, or are not among those indexed.
    fn backlog(&self, indexed: Option<&HashSet<Edition>>) -> Result<Vec<Holding>> {
        self.0.catalogue.read(|sql| {
            let new = sql.all("SELECT id FROM books WHERE NOT examined ORDER BY id", [], |row| row.get(0))?;
            let mut books = Holding::select(sql, "NOT missing AND removed IS NULL", [])?;
            books.retain(|book| {
                new.binary_search(&book.id).is_ok() || indexed.is_some_and(|all| !all.contains(&book.edition()))
            });
            Ok(books)
        })
    }

    fn examine_backlog(
        &self,
        index: Option<&Index>,
        control: &Control,
        on_examined: &mut impl FnMut(BookId),
    ) -> Result<()> {
        let indexed = index.map(|index| self.prune(index)).transpose()?;
        for holding in self.backlog(indexed.as_ref())? {
            // A file that has gone or cannot be read just now is examined in a later round.
            if !self.file_of(&holding).exists() {
                continue;
            }
            let (edition, (tokens, found)) = match self.peek_without_password(holding.id) {
                Ok((book, edition)) => match examine(&book.publication, control) {
                    Some(examined) => (edition, examined),
                    None => continue,
                },
                Err(Error::Book(OpenError { cause: Cause::PasswordNeeded, .. })) if self.is_unchanged(&holding)? => {
                    (holding.edition(), (Vec::new(), Vec::new()))
                }
                Err(Error::Book(error)) if !error.cause.is_transient() && self.is_unchanged(&holding)? => {
                    (holding.edition(), (Vec::new(), vec![error.cause.to_string()]))
                }
                Err(_) => continue,
            };
            if !control.proceed() {
                break;
            }
            if let Some(index) = index {
                index.add(edition, &tokens)?;
            }
            self.0.catalogue.write(|sql| {
                let is_current =
                    Holding::select(sql, "id = ?", [holding.id])?.iter().any(|now| now.edition() == edition);
                let statement = "UPDATE books SET examined = 1, warnings = ?1
                                 WHERE id = ?2 AND ?3 AND NOT (examined AND warnings = ?1)";
                sql.run(statement, params![Json(found), holding.id, is_current])
            })?;
            on_examined(holding.id);
        }
        Ok(())
    }

    /// Takes removed books and former editions out of the index, and says what it had.
    fn prune(&self, index: &Index) -> Result<HashSet<Edition>> {
        // The index is read first, so that a book which another process adds meanwhile is not taken for a stray.
        let indexed = index.volumes()?;
        let shelved = self.0.catalogue.read(|sql| Holding::select(sql, "removed IS NULL", []))?;
        let shelved = shelved.iter().map(Holding::edition).collect();
        let strays: Vec<Edition> = indexed.difference(&shelved).copied().collect();
        for some in strays.chunks(PRUNED_AT_ONCE) {
            index.remove(some)?;
        }
        Ok(indexed)
    }
}

/// The tokens of each item, and the book's warnings once all of it has been read. `None` if a read failed.
fn examine(book: &Publication, control: &Control) -> Option<(Vec<String>, Vec<String>)> {
    book.contents();
    let tokens = book.item_indices().take_while(|_| control.proceed()).map(|item| book.tokens(item)).collect();
    book.read_failure().is_none().then(|| (tokens, warnings(book)))
}
