//! Statements, and their failures before they are blamed on a file.

use std::path::Path;

use octavo_publication::one_line;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};

use crate::{Error, Result};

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

/// A failure inside a query or transaction, before it is blamed on a file.
pub(crate) enum Fault {
    Sql(rusqlite::Error),
    /// What is wrong with a database that SQLite could read.
    Damage(String),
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
    /// Whether the file is corrupt, or holds a value that was never written to it.
    pub(crate) fn is_damage(&self) -> bool {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        match self {
            Self::Damage(_) => true,
            Self::Sql(
                FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..),
            ) => true,
            Self::Sql(error) => {
                matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
            }
            Self::Other(_) => false,
        }
    }

    pub(crate) fn cause(&self) -> String {
        match self {
            Self::Sql(error) => one_line(&error.to_string()),
            Self::Damage(cause) => one_line(cause),
            Self::Other(error) => error.to_string(),
        }
    }

    pub(crate) fn blame(self, path: &Path) -> Error {
        let path = path.to_owned();
        let cause = self.cause();
        match self {
            Self::Other(error) => error,
            Self::Sql(ref error) if !self.is_damage() => match error.sqlite_error_code() {
                Some(ErrorCode::ReadOnly) => Error::ReadOnly { path },
                Some(ErrorCode::ConstraintViolation | ErrorCode::TooBig) | None => Error::Rejected { path, cause },
                Some(_) => Error::Database { path, cause },
            },
            Self::Sql(_) | Self::Damage(_) => Error::Corrupt { path, cause },
        }
    }
}
