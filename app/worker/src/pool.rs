//! The workers of this process: started when they are needed, and kept for a while.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crate::connection::Connection;
use crate::process::Process;
use crate::{Failure, lock};

/// With this many workers busy, a call waits a moment for one of them before it starts another.
const USUAL_WORKERS: usize = 2;
const PATIENCE: Duration = Duration::from_millis(100);
/// With this many it waits for as long as it takes, which bounds their memory.
const MOST_WORKERS: usize = 8;
/// Long enough to last from page to page of someone who is leafing through pictures.
const IDLE_TIME: Duration = Duration::from_secs(10);

static POOL: Mutex<Pool> =
    Mutex::new(Pool { program: None, is_shut: false, idle: Vec::new(), busy: 0, all: Vec::new() });
static FREED: Condvar = Condvar::new();

struct Pool {
    program: Option<PathBuf>,
    is_shut: bool,
    /// The one that was used last is last. Some may have ended.
    idle: Vec<Connection>,
    busy: usize,
    all: Vec<Weak<Process>>,
}

/// One of the places for a busy worker.
struct Place;

/// Makes workers of the running program, which must start with [`serve_if_asked`](crate::serve_if_asked).
pub fn use_this_program() {
    // This link leads to the running program even after an upgrade has replaced its file.
    let link = Path::new("/proc/self/exe");
    let has_link = cfg!(target_os = "linux") && link.exists();
    use_program(&if has_link { link.into() } else { std::env::current_exe().unwrap_or_default() });
}

/// Makes further workers of another program, as a test must.
pub fn use_program(program: &Path) {
    lock(&POOL).program = Some(program.into());
}

/// Kills every worker, as the system might, and says how many there were.
pub fn kill_all() -> usize {
    let all = std::mem::take(&mut lock(&POOL).all);
    let running: Vec<_> = all.iter().filter_map(Weak::upgrade).filter(|process| process.extend(IDLE_TIME)).collect();
    for process in &running {
        let _told_to_its_caller = process.end();
    }
    running.len()
}

/// Ends every worker, and starts no more. Calls that are in hand fail at once.
pub fn shut_down() {
    lock(&POOL).is_shut = true;
    kill_all();
}

pub(crate) fn program() -> Option<PathBuf> {
    lock(&POOL).program.clone()
}

pub(crate) fn with_worker<T>(
    program: &Path,
    work: impl FnOnce(&mut Connection) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let (_place, idle) = Place::take();
    let mut worker = match idle {
        Some(worker) => worker,
        None => start(program)?,
    };
    let outcome = work(&mut worker);
    if worker.process.extend(IDLE_TIME) {
        lock(&POOL).idle.push(worker);
    }
    outcome
}

fn start(program: &Path) -> Result<Connection, Failure> {
    drop(open_pool()?);
    let worker = Connection::open(program)?;
    let mut pool = open_pool()?;
    pool.all.retain(|process| process.strong_count() > 0);
    pool.all.push(Arc::downgrade(&worker.process));
    Ok(worker)
}

fn open_pool() -> Result<MutexGuard<'static, Pool>, Failure> {
    Some(lock(&POOL)).filter(|pool| !pool.is_shut).ok_or_else(|| Failure::Unavailable("has been shut down".into()))
}

impl Place {
    /// Waits for a place, and gives an idle worker with it if there is one.
    fn take() -> (Self, Option<Connection>) {
        let is_crowded = |pool: &mut Pool| pool.idle.is_empty() && pool.busy >= USUAL_WORKERS;
        let (pool, _) =
            FREED.wait_timeout_while(lock(&POOL), PATIENCE, is_crowded).unwrap_or_else(PoisonError::into_inner);
        let mut pool = FREED.wait_while(pool, |pool| pool.busy >= MOST_WORKERS).unwrap_or_else(PoisonError::into_inner);
        pool.busy += 1;
        let idle = std::iter::from_fn(|| pool.idle.pop()).find(|worker| worker.process.extend(IDLE_TIME));
        (Self, idle)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&POOL).busy -= 1;
        FREED.notify_all();
    }
}
