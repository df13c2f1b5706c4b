//! A solid archive, unpacked once from its start into a nameless temporary file. A page waits only for its own bytes.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::unpacker::{self, Archive, Listing, Order, SOLID_ARCHIVE, STOP};
use crate::sandbox::{self, Fault, damaged};

/// Dropping it stops the unpacking, and gives back the disk.
pub(super) struct Spool(Arc<Shared>);

struct Shared {
    archive: Archive,
    /// For each file of the archive, whether it is kept.
    wanted: Vec<bool>,
    /// The bytes that may be unpacked.
    room: u64,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    file: Option<File>,
    /// The start and the length of each file that has arrived.
    places: HashMap<usize, (u64, usize)>,
    unpacked: u64,
    progress: Progress,
}

#[derive(Default)]
enum Progress {
    #[default]
    Idle,
    Unpacking,
    /// With why no further file will come.
    Ended(Fault),
}

impl Spool {
    pub(super) fn new(archive: Archive, wanted: Vec<bool>, room: u64) -> Self {
        Self(Arc::new(Shared { archive, wanted, room, state: Mutex::default(), changed: Condvar::new() }))
    }

    pub(super) fn read(&self, number: usize) -> Result<Vec<u8>, Fault> {
        let mut state = self.0.lock();
        loop {
            if let Some((&(start, length), mut file)) = state.places.get(&number).zip(state.file.as_ref()) {
                let mut bytes = vec![0; length];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                return Ok(bytes);
            }
            match &state.progress {
                Progress::Ended(fault) => return Err(fault.clone()),
                Progress::Unpacking => state = self.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
                Progress::Idle => {
                    state.file = Some(temporary_file().map_err(no_room)?);
                    let shared = Arc::clone(&self.0);
                    thread::Builder::new().name("unpacker".to_owned()).spawn(move || shared.unpack())?;
                    state.progress = Progress::Unpacking;
                }
            }
        }
    }
}

impl Drop for Spool {
    fn drop(&mut self) {
        self.0.end(damaged("the book has been closed"));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unpack(&self) {
        let answer = |message: &[u8]| {
            if let Some(Err(fault)) = unpacker::received(message).map(|(number, bytes)| self.keep(number, bytes)) {
                self.end(fault);
            }
            self.changed.notify_all();
            if matches!(self.lock().progress, Progress::Ended(_)) { STOP.to_vec() } else { Vec::new() }
        };
        // With no worker the decoder runs in this thread, and its readers must not be left waiting if it panics.
        let call = || sandbox::call::<Listing>(&SOLID_ARCHIVE, &(&self.archive, Order::All), &answer);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(call));
        self.end(outcome.ok().and_then(Result::err).unwrap_or_else(|| damaged("the archive does not hold it")));
    }

    fn keep(&self, number: usize, bytes: &[u8]) -> Result<(), Fault> {
        let mut state = self.lock();
        if state.places.contains_key(&number) {
            return Ok(());
        }
        state.unpacked += bytes.len() as u64;
        if state.unpacked > self.room {
            return Err(Fault::Damaged(format!("the archive unpacks to over the limit of {} MiB", self.room >> 20)));
        }
        let Some(mut file) = state.file.as_ref().filter(|_| self.wanted.get(number) == Some(&true)) else {
            return Ok(());
        };
        let start = file.seek(SeekFrom::End(0)).and_then(|start| file.write_all(bytes).map(|()| start));
        state.places.insert(number, (start.map_err(no_room)?, bytes.len()));
        Ok(())
    }

    /// The first reason stands.
    fn end(&self, fault: Fault) {
        let mut state = self.lock();
        if !matches!(state.progress, Progress::Ended(_)) {
            state.progress = Progress::Ended(fault);
        }
        self.changed.notify_all();
    }
}

/// `/tmp` is often memory, and `/var/tmp` never is.
fn temporary_file() -> io::Result<File> {
    let on_disk = (cfg!(unix) && std::env::var_os("TMPDIR").is_none()).then(|| tempfile::tempfile_in("/var/tmp"));
    on_disk.and_then(Result::ok).map_or_else(tempfile::tempfile, Ok)
}

fn no_room(error: io::Error) -> Fault {
    Fault::Unavailable(format!("it cannot be unpacked into the temporary folder: {error}"))
}
