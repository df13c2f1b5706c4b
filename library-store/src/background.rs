//! The work that follows an import, because it has to read the whole book.
//!
//! Each book is examined once for each revision: every chapter is unpacked and parsed, and what is wrong joins its
//! warnings. The catalogue records which books are done, so the work carries on after a restart.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use octavo_publication::Publication;
use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::Json;
use crate::error::at;
use crate::import::warnings;
use crate::priority::Priority;
use crate::{BookId, Library, Result};

const PENDING: &str = "NOT examined AND NOT missing AND removed IS NULL";

/// The background threads, to be woken when a book arrives.
#[derive(Default)]
pub(crate) struct Wakers(Mutex<Vec<Weak<Switches>>>);

impl Wakers {
    pub(crate) fn wake(&self) {
        self.all().iter().filter_map(Weak::upgrade).for_each(|switches| switches.set(|state| state.idle = false));
    }

    fn all(&self) -> MutexGuard<'_, Vec<Weak<Switches>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A thread at idle priority that examines new books, and sleeps when there are none. Dropping this stops it.
#[derive(Debug)]
pub struct Background(Arc<Switches>);

#[derive(Debug, Default)]
struct Switches {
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

impl Switches {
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
        let (library, switches) = (self.clone(), Arc::clone(&background.0));
        let work = move || {
            Priority::Idle.assume();
            while switches.await_work() {
                // After a failure, such as a full disk, the next book to arrive brings another try.
                library.examine_pending(&switches, &mut on_examined).ok();
            }
        };
        thread::Builder::new().name("background".to_owned()).spawn(work).map_err(at(&self.0.folders.data))?;
        Ok(background)
    }

    /// How many books the background work has yet to reach.
    pub fn pending(&self) -> Result<usize> {
        Ok(self.0.catalogue.read(|sql| Holding::select(sql, PENDING, []))?.len())
    }

    /// Does all the pending background work now, on this thread.
    pub fn finish_pending(&self) -> Result<()> {
        self.examine_pending(&Switches::default(), &mut |_| {})
    }

    fn examine_pending(&self, switches: &Switches, on_examined: &mut impl FnMut(BookId)) -> Result<()> {
        if self.is_read_only() {
            return Ok(());
        }
        for holding in self.0.catalogue.read(|sql| Holding::select(sql, PENDING, []))? {
            let file = self.file_of(&holding);
            let found = match Publication::open(&file) {
                Ok(book) => examine(&book, switches),
                // A file that has gone is examined once it is found.
                Err(_) if !file.exists() => continue,
                Err(error) => vec![error.cause.to_string()],
            };
            if !switches.proceed() {
                break;
            }
            let statement = "UPDATE books SET examined = 1, warnings = ? WHERE id = ? AND hash = ?";
            self.0.catalogue.write(|sql| sql.run(statement, params![Json(found), holding.id, holding.hash]))?;
            on_examined(holding.id);
        }
        Ok(())
    }
}

fn examine(book: &Publication, switches: &Switches) -> Vec<String> {
    book.contents();
    book.item_indices().take_while(|_| switches.proceed()).for_each(|item| drop(book.document(item)));
    warnings(book)
}
