//! The SQLite database: one connection that writes and one that reads, so that a reader never waits for an import.

mod columns;
mod connect;
mod migrate;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, TransactionBehavior};

use crate::{Error, Result};
pub(crate) use columns::{Json, RawPath, Time};
pub(crate) use connect::{connect, untouched};

/// How old the routine backup may grow.
const BACKUP_AGE: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) struct Catalogue {
    path: PathBuf,
    reader: Mutex<Connection>,
    /// `None` for a library that cannot be written.
    writer: Option<Mutex<Writer>>,
}

struct Writer {
    connection: Connection,
    /// The search for damage reads the whole file, so it waits for the first write rather than slow every start.
    checked: bool,
}

/// A failure inside a query or transaction, before it is blamed on a file.
pub(crate) enum Fault {
    Sql(rusqlite::Error),
    Other(Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sql(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl Fault {
    /// Whether SQLite found the file to be corrupt.
    pub(crate) fn is_damage(&self) -> bool {
        let Self::Sql(error) = self else { return false };
        matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
    }

    pub(crate) fn blame(self, path: &Path) -> Error {
        let path = path.to_owned();
        let is_damage = self.is_damage();
        match self {
            Self::Other(error) => error,
            Self::Sql(error) => match error.sqlite_error_code() {
                _ if is_damage => Error::Corrupt { path, cause: error.to_string() },
                Some(ErrorCode::ReadOnly) => Error::ReadOnly { path },
                _ => Error::Database { path, cause: error.to_string() },
            },
        }
    }
}

impl Catalogue {
    /// Opens or creates a catalogue. One that cannot be written is opened for reading.
    pub(crate) fn open(path: PathBuf) -> Result<Self> {
        let both = connect::writable(&path).and_then(|writer| Ok((connect::connect(&path)?, writer)));
        let (reader, writer) = match both.map_err(|fault| fault.blame(&path)) {
            Ok((reader, connection)) => (reader, Some(Mutex::new(Writer { connection, checked: false }))),
            Err(Error::File { .. } | Error::Database { .. } | Error::ReadOnly { .. }) if path.is_file() => {
                (connect::snapshot(&path).map_err(|fault| fault.blame(&path))?, None)
            }
            Err(error) => return Err(error),
        };
        Ok(Self { path, reader: Mutex::new(reader), writer })
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.writer.is_none()
    }

    /// Runs queries that see one state of the catalogue.
    pub(crate) fn read<T>(&self, queries: impl FnOnce(&Sql) -> Result<T, Fault>) -> Result<T> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = reader.transaction().map_err(Fault::from);
        transaction.and_then(|transaction| queries(&Sql(&transaction))).map_err(|fault| fault.blame(&self.path))
    }

    /// Runs a transaction while every other writer, in any process, waits. It is on the disk when this returns.
    pub(crate) fn write<T>(&self, changes: impl FnOnce(&Sql) -> Result<T, Fault>) -> Result<T> {
        let write = || -> Result<T, Fault> {
            let mut writer = self.writer()?;
            let transaction = writer.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let outcome = changes(&Sql(&transaction))?;
            transaction.commit()?;
            Ok(outcome)
        };
        write().map_err(|fault| fault.blame(&self.path))
    }

    /// Fails as a write would, if the catalogue is read-only or corrupt.
    pub(crate) fn expect_to_write(&self) -> Result<()> {
        self.writer().map(drop).map_err(|fault| fault.blame(&self.path))
    }

    fn writer(&self) -> Result<MutexGuard<'_, Writer>, Fault> {
        let writer = self.writer.as_ref().ok_or_else(|| Error::ReadOnly { path: self.path.clone() })?;
        let mut writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
        if !writer.checked {
            let verdict = connect::check(&writer.connection, &self.path);
            connect::leave_log_on_close(&writer.connection, verdict.is_err())?;
            verdict?;
            writer.checked = true;
        }
        Ok(writer)
    }

    /// A number that changes whenever another process, or another opening of the library, has written.
    pub(crate) fn foreign_version(&self) -> Option<i64> {
        self.writer().ok()?.connection.query_row("PRAGMA data_version", [], |row| row.get(0)).ok()
    }

    /// Renews the routine backup if it is old, keeping the one before it.
    pub(crate) fn back_up_daily(&self) -> Result<()> {
        let latest = connect::backups(&self.path).join("latest.sqlite");
        let age = fs::metadata(&latest).and_then(|backup| backup.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age < BACKUP_AGE) {
            return Ok(());
        }
        // There is none to keep the first time.
        let _ = fs::rename(&latest, latest.with_file_name("previous.sqlite"));
        self.back_up(&latest)
    }

    pub(crate) fn back_up(&self, target: &Path) -> Result<()> {
        self.read(|sql| connect::check(sql.0, &self.path).and_then(|()| connect::back_up(sql.0, target)))
    }
}

/// Statements on a connection, each prepared once.
pub(crate) struct Sql<'a>(pub &'a Connection);

impl Sql<'_> {
    /// Says how many rows were changed.
    pub(crate) fn run(&self, statement: &str, values: impl Params) -> Result<usize, Fault> {
        Ok(self.0.prepare_cached(statement)?.execute(values)?)
    }

    pub(crate) fn first<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, Fault> {
        Ok(self.0.prepare_cached(query)?.query_row(values, read).optional()?)
    }

    pub(crate) fn all<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Fault> {
        Ok(self.0.prepare_cached(query)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}
