//! Connections to SQLite files, and copies of them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::Fault;
use crate::error::at;

/// A busy writer lets go only for moments, so a waiting one must look often. It gives up after about a minute.
fn wait_for_turn(attempts: i32) -> bool {
    std::thread::sleep(Duration::from_millis(2));
    attempts < 30_000
}

/// Opens a database, or creates it.
pub(crate) fn connect(path: &Path) -> Result<Connection, Fault> {
    with_flags(path, OpenFlags::default())
}

/// A connection for looking at a database that is in use. Closing it changes nothing.
pub(super) fn existing(path: &Path) -> Result<Connection, Fault> {
    let connection = with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    leave_log_on_close(&connection, true)?;
    Ok(connection)
}

fn with_flags(path: &Path, flags: OpenFlags) -> Result<Connection, Fault> {
    let mut connection = Connection::open_with_flags(path, flags - OpenFlags::SQLITE_OPEN_URI)?;
    connection.busy_handler(Some(wait_for_turn))?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// Opens a database for reading without creating, locking or changing any file.
pub(crate) fn untouched(path: &Path) -> rusqlite::Result<Connection> {
    // An immutable database ignores its log. A log is read without shared memory only under an exclusive lock, which
    // this file system layer pretends to take.
    let has_log = has_bytes(&log_of(path));
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let lockless = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let uri = format!("file:{escaped}?{}", if has_log { lockless } else { "immutable=1" });
    let connection = Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?;
    leave_log_on_close(&connection, true)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

/// Closing the last connection folds the log into the database, which a refused one must be spared.
pub(super) fn leave_log_on_close(connection: &Connection, leave: bool) -> rusqlite::Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leave).map(drop)
}

/// The write-ahead log beside a database.
pub(super) fn log_of(path: &Path) -> PathBuf {
    with_suffix(path, "-wal")
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn has_bytes(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

/// Deletes the files that SQLite keeps beside a database, which would corrupt another that took its name.
pub(super) fn delete_logs(path: &Path) -> Result<(), Fault> {
    for log in ["-wal", "-shm", "-journal"].map(|suffix| with_suffix(path, suffix)) {
        delete(&log)?;
    }
    Ok(())
}

fn delete(path: &Path) -> Result<(), Fault> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(at(path)(error).into()),
        _ => Ok(()),
    }
}

pub(super) fn in_memory(stored: &Connection) -> Result<Connection, Fault> {
    let mut copy = Connection::open_in_memory()?;
    Backup::new(stored, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    Ok(copy)
}

/// A consistent copy of a database in one file, which is deleted unless it is kept.
pub(super) struct Draft(PathBuf);

impl Draft {
    /// Overwrites whatever is at the path, such as the draft of a process that was killed.
    pub(super) fn write(source: &Connection, path: PathBuf) -> Result<Self, Fault> {
        delete_logs(&path)?;
        File::create(&path).map_err(at(&path))?;
        let draft = Self(path);
        let mut copy = connect(&draft.0)?;
        Backup::new(source, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
        copy.execute_batch("PRAGMA journal_mode = DELETE")?;
        Ok(draft)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn keep(self, target: &Path) -> Result<(), Fault> {
        fs::rename(&self.0, target).map_err(at(target))?;
        if cfg!(unix)
            && let Some(folder) = target.parent()
        {
            File::open(folder).and_then(|folder| folder.sync_all()).map_err(at(folder))?;
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // What cannot be deleted is only litter.
        let _ = delete(&self.0).and_then(|()| delete_logs(&self.0));
    }
}
