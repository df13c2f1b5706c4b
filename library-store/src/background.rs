//! The work that follows an import, because it has to read the whole book.
//!
//! Each book is examined once for each revision: every chapter is unpacked and parsed, and what is wrong joins its
//! warnings. The catalogue records which books are done, so the work carries on after a restart.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};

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
pub(crate) struct Wakers(Mutex<Vec<Thread>>);

impl Wakers {
    pub(crate) fn wake(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Thread::unpark);
    }
}

/// A thread at idle priority that examines new books, and sleeps when there are none. Dropping this stops it.
#[derive(Debug)]
pub struct Background {
    switches: Arc<Switches>,
    thread: Thread,
}

#[derive(Debug, Default)]
struct Switches {
    paused: AtomicBool,
    stopped: AtomicBool,
}

impl Switches {
    /// Waits out a pause, and says whether to go on.
    fn proceed(&self) -> bool {
        while self.paused.load(Ordering::SeqCst) && !self.stopped.load(Ordering::SeqCst) {
            thread::park();
        }
        !self.stopped.load(Ordering::SeqCst)
    }
}

impl Background {
    /// Stops work after the chapter in hand.
    pub fn pause(&self) {
        self.switches.paused.store(true, Ordering::SeqCst);
    }

    /// Carries on.
    pub fn resume(&self) {
        self.switches.paused.store(false, Ordering::SeqCst);
        self.thread.unpark();
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.switches.paused.load(Ordering::SeqCst)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.switches.stopped.store(true, Ordering::SeqCst);
        self.thread.unpark();
    }
}

impl Library {
    /// Starts the background work. `on_examined` is called on its thread for each book that is done.
    pub fn start_background(&self, mut on_examined: impl FnMut(BookId) + Send + 'static) -> Result<Background> {
        let switches = Arc::new(Switches::default());
        let (library, shared) = (self.clone(), Arc::clone(&switches));
        let work = move || {
            Priority::Idle.assume();
            library.0.background.0.lock().unwrap_or_else(PoisonError::into_inner).push(thread::current());
            while shared.proceed() {
                // After a failure, such as a full disk, the next book to arrive brings another try.
                if !library.examine_pending(&shared, &mut on_examined).is_ok_and(|count| count > 0) && shared.proceed()
                {
                    thread::park();
                }
            }
        };
        let handle =
            thread::Builder::new().name("background".to_owned()).spawn(work).map_err(at(&self.0.folders.data))?;
        Ok(Background { switches, thread: handle.thread().clone() })
    }

    /// How many books the background work has yet to reach.
    pub fn pending(&self) -> Result<usize> {
        Ok(self.0.catalogue.read(|sql| Holding::select(sql, PENDING, []))?.len())
    }

    /// Does all the pending background work now, on this thread.
    pub fn finish_pending(&self) -> Result<()> {
        self.examine_pending(&Switches::default(), &mut |_| {}).map(drop)
    }

    /// Says how many books it finished.
    fn examine_pending(&self, switches: &Switches, on_examined: &mut impl FnMut(BookId)) -> Result<usize> {
        self.0.catalogue.expect_to_write()?;
        let mut finished = 0;
        for holding in self.0.catalogue.read(|sql| Holding::select(sql, PENDING, []))? {
            // A file that has gone is examined once it is found.
            let Ok(book) = Publication::open(&self.file_of(&holding)) else { continue };
            book.contents();
            book.item_indices().take_while(|_| switches.proceed()).for_each(|item| drop(book.document(item)));
            if !switches.proceed() {
                break;
            }
            let statement = "UPDATE books SET examined = 1, warnings = ? WHERE id = ? AND hash = ?";
            self.0
                .catalogue
                .write(|sql| sql.run(statement, params![Json(warnings(&book)), holding.id, holding.hash]))?;
            on_examined(holding.id);
            finished += 1;
        }
        Ok(finished)
    }
}
