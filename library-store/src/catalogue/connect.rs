//! Opens the catalogue without ever harming one that is newer, corrupt or not ours.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::{Fault, migrate};
use crate::error::{Error, at};

/// A busy writer lets go only for moments, so a waiting one must look often. It gives up after about a minute.
fn wait_for_turn(attempts: i32) -> bool {
    std::thread::sleep(Duration::from_millis(2));
    attempts < 30_000
}

pub(crate) fn connect(path: &Path) -> Result<Connection, Fault> {
    let mut connection = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    connection.busy_handler(Some(wait_for_turn))?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// A connection that can write, to a catalogue in the present format.
pub(super) fn writable(path: &Path) -> Result<Connection, Fault> {
    // Processes take turns here, so that only one creates or migrates the catalogue.
    let lock_path = path.with_extension("lock");
    let lock = File::create(&lock_path).map_err(at(&lock_path))?;
    lock.lock().map_err(at(&lock_path))?;

    let mut connection = connect(path)?;
    leave_log_on_close(&connection, true)?;
    let format = format(&connection, path)?;
    if connection.is_readonly(MAIN_DB)? {
        return Err(Error::ReadOnly { path: path.to_owned() }.into());
    }
    if (1..migrate::CURRENT).contains(&format) {
        check(&connection, path)?;
        let second = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        back_up(&connection, &backups(path).join(format!("format-{format}-{second}.sqlite")))?;
    }
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
    if format < migrate::CURRENT {
        migrate::run(&mut connection, format)?;
    }
    leave_log_on_close(&connection, false)?;
    Ok(connection)
}

/// A copy in memory of a catalogue that cannot be written, in the present format.
pub(super) fn snapshot(path: &Path) -> Result<Connection, Fault> {
    let stored = untouched(path)?;
    let format = format(&stored, path)?;
    let mut copy = Connection::open_in_memory()?;
    Backup::new(&stored, &mut copy)?.step(-1)?;
    migrate::run(&mut copy, format)?;
    Ok(copy)
}

/// Opens a database for reading without creating, locking or changing any file.
pub(crate) fn untouched(path: &Path) -> rusqlite::Result<Connection> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    // An immutable database ignores its log. A log is read without shared memory only under an exclusive lock, which
    // this file system layer pretends to take.
    let has_log = fs::metadata(log).is_ok_and(|log| log.len() > 0);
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

/// The catalogue's format: 0 for an empty database.
fn format(connection: &Connection, path: &Path) -> Result<u32, Fault> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    let found = number("PRAGMA user_version")? as u32;
    let owner = number("PRAGMA application_id")? as u32;
    let is_empty = found == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    let path = path.to_owned();
    if !is_empty && (owner != migrate::APPLICATION_ID || found == 0) {
        Err(Error::Corrupt { path, cause: "it is not an Octavo catalogue".to_owned() }.into())
    } else if found > migrate::CURRENT {
        Err(Error::Newer { path, found, known: migrate::CURRENT }.into())
    } else {
        Ok(found)
    }
}

/// Reads every page of the catalogue, looking for damage.
pub(super) fn check(connection: &Connection, path: &Path) -> Result<(), Fault> {
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        verdict => Err(Error::Corrupt { path: path.to_owned(), cause: verdict.replace('\n', " ") }.into()),
    }
}

pub(super) fn backups(catalogue: &Path) -> PathBuf {
    catalogue.with_file_name("backups")
}

/// Saves a consistent copy, which appears whole or not at all.
pub(super) fn back_up(connection: &Connection, target: &Path) -> Result<(), Fault> {
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(at(folder))?;
    let draft = tempfile::Builder::new().prefix(".draft").tempfile_in(folder).map_err(at(folder))?;
    let mut copy = connect(draft.path())?;
    Backup::new(connection, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    copy.execute_batch("PRAGMA journal_mode = DELETE")?;
    drop(copy);
    draft.persist(target).map_err(|error| at(target)(error.error))?;
    Ok(())
}
