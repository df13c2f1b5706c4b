//! The catalogue's backups: making them, finding them, and deciding which to keep.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::Connection;

use super::connect::{self, Draft};
use super::{Fault, Sql, check, migrate};
use crate::calendar::{self, DAY};
use crate::dates;
use crate::error::{at, invalid};

/// The newest two have these names. Older ones are named for their dates.
const LATEST: &str = "latest.sqlite";
const PREVIOUS: &str = "previous.sqlite";
const DATED: &str = "catalogue-";

/// Days in a period, and how many periods keep their last backup. One with no backup does not count.
const SCHEDULE: [(u64, usize); 3] = [(1, 7), (7, 5), (30, 7)];

/// How long new books and marks may go without a backup.
const HOUR: Duration = Duration::from_hours(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Latest,
    Previous,
    Dated,
    /// From before a migration, or the user's own. It is never deleted.
    Other,
}

pub(super) struct Backup {
    path: PathBuf,
    kind: Kind,
    pub made: SystemTime,
}

/// A mark, by its id and the time that it was made.
type MarkKey = (i64, i64);

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let stem = name.strip_suffix(".sqlite").filter(|stem| !stem.starts_with('.'))?;
        let modified = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        let (kind, made) = match (name, stem.strip_prefix(DATED).and_then(dates::parse)) {
            (LATEST, _) => (Kind::Latest, modified),
            (PREVIOUS, _) => (Kind::Previous, modified),
            // A copied file has a later date than its name.
            (_, Some(named)) => (Kind::Dated, named.min(modified)),
            _ => (Kind::Other, modified),
        };
        Some(Self { path, kind, made })
    }

    fn connect(&self) -> Result<Connection, Fault> {
        if !connect::has_bytes(&self.path) {
            return Err(Fault::Damage("it is empty".to_owned()));
        }
        Ok(connect::untouched(&self.path)?)
    }

    /// A connection and its format, if it is sound throughout.
    fn checked(&self) -> Option<(Connection, u32)> {
        let connection = self.connect().ok()?;
        let format = check::format(&connection, &self.path).ok().filter(|format| *format > 0)?;
        check::everything(&connection).ok()?;
        Some((connection, format))
    }

    fn marks(&self, condition: &str) -> Result<HashSet<MarkKey>, Fault> {
        let connection = self.connect()?;
        // Marks came with the second format, and deleted ones with the fourth.
        let condition = match check::format(&connection, &self.path)? {
            0 | 1 => return Ok(HashSet::new()),
            2 | 3 => "true",
            _ => condition,
        };
        let query = format!("SELECT id, created FROM marks WHERE {condition}");
        Ok(Sql(&connection).all(&query, [], |row| row.try_into())?.into_iter().collect())
    }
}

fn folder(catalogue: &Path) -> PathBuf {
    catalogue.with_file_name("backups")
}

/// The newest first.
pub(super) fn list(catalogue: &Path) -> Vec<Backup> {
    let entries = fs::read_dir(folder(catalogue)).into_iter().flatten().flatten();
    let mut backups: Vec<Backup> = entries.filter_map(|entry| Backup::at(entry.path())).collect();
    backups.sort_by_key(|backup| (backup.kind.min(Kind::Dated), Reverse(backup.made)));
    backups
}

/// With a copy of it in memory, in the present format. One with no books has nothing to restore, and is passed over.
pub(super) fn newest_sound(catalogue: &Path) -> Option<(Backup, Connection)> {
    list(catalogue).into_iter().find_map(|backup| {
        let (stored, format) = backup.checked()?;
        if !check::has_books(&stored).ok()? {
            return None;
        }
        let mut copy = connect::in_memory(&stored).ok()?;
        migrate::run(&mut copy, format).ok()?;
        Some((backup, copy))
    })
}

/// Saves a checked copy, which appears whole or not at all.
pub(super) fn save(connection: &Connection, target: &Path) -> Result<(), Fault> {
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(at(folder))?;
    let name = tempfile::Builder::new().prefix(".draft").tempfile_in(folder).map_err(at(folder))?;
    checked_draft(connection, name.path().to_owned())?.keep(target)
}

pub(super) fn before_migration(connection: &Connection, catalogue: &Path, format: u32) -> Result<(), Fault> {
    let second = calendar::since_epoch(SystemTime::now()).as_secs();
    save(connection, &folder(catalogue).join(format!("format-{format}-{second}.sqlite")))
}

/// Damage in the copy is the catalogue's only if the catalogue has it too.
fn checked_draft(connection: &Connection, path: PathBuf) -> Result<Draft, Fault> {
    let draft = Draft::write(connection, path)?;
    if let Err(fault) = check::everything(&connect::untouched(draft.path())?) {
        check::everything(connection)?;
        return Err(at(draft.path())(invalid(format!("the backup cannot be read back: {}", fault.cause()))).into());
    }
    Ok(draft)
}

/// Makes the routine backup if it is due. No older one is touched until the new one has been checked.
pub(super) fn renew(connection: &Connection, catalogue: &Path) -> Result<(), Fault> {
    let folder = folder(catalogue);
    let latest = folder.join(LATEST);
    if !is_due(connection, &latest)? {
        return Ok(());
    }
    let lock_path = folder.with_extension("lock");
    let lock = File::create(&lock_path).map_err(at(&lock_path))?;
    match lock.try_lock() {
        Ok(()) => {}
        // Another thread or process is making it.
        Err(TryLockError::WouldBlock) => return Ok(()),
        Err(TryLockError::Error(error)) => return Err(at(&lock_path)(error).into()),
    }
    fs::create_dir_all(&folder).map_err(at(&folder))?;
    let draft = checked_draft(connection, folder.join(".draft"))?;
    if latest.exists() {
        let previous = folder.join(PREVIOUS);
        if let Some(backup) = Backup::at(previous.clone()) {
            rename(&previous, &dated_name(&folder, backup.made))?;
        }
        rename(&latest, &previous)?;
    }
    connect::delete_logs(&latest)?;
    draft.keep(&latest)?;
    thin(list(catalogue));
    Ok(())
}

/// Daily; hourly while books or marks are being added; and at once when they have doubled, as in a new library.
fn is_due(connection: &Connection, latest: &Path) -> Result<bool, Fault> {
    let added = |connection: &Connection| {
        let query = "SELECT (SELECT coalesce(max(id), 0) FROM books), (SELECT coalesce(max(id), 0) FROM marks)";
        Ok::<[i64; 2], Fault>(connection.query_row(query, [], |row| Ok([row.get(0)?, row.get(1)?]))?)
    };
    let Some(backup) = Backup::at(latest.to_owned()) else { return Ok(true) };
    let Some(age) = backup.made.elapsed().ok().filter(|age| *age < DAY) else { return Ok(true) };
    let Ok(then) = backup.connect().and_then(|backup| added(&backup)) else { return Ok(true) };
    Ok(added(connection)?.into_iter().zip(then).any(|(now, then)| now > then && (age >= HOUR || now / 2 >= then)))
}

fn dated_name(folder: &Path, mut made: SystemTime) -> PathBuf {
    loop {
        let path = folder.join(format!("{DATED}{}.sqlite", calendar::for_file_name(made)));
        if !path.exists() {
            return path;
        }
        made += Duration::from_secs(1);
    }
}

fn rename(from: &Path, to: &Path) -> Result<(), Fault> {
    Ok(fs::rename(from, to).map_err(at(from))?)
}

/// Deletes the backups that the schedule does not keep, but for any that is the last to have some mark.
fn thin(mut backups: Vec<Backup>) {
    backups.retain(|backup| backup.kind != Kind::Other);
    let mut scheduled = HashSet::new();
    for (days, count) in SCHEDULE {
        let mut periods = HashSet::new();
        let period = |backup: &Backup| calendar::since_epoch(backup.made).as_secs() / (days * DAY.as_secs());
        let last_of_each = backups.iter().filter(|backup| periods.insert(period(backup)));
        scheduled.extend(last_of_each.take(count).map(|backup| backup.path.clone()));
    }
    let (mut kept, surplus): (Vec<Backup>, Vec<Backup>) =
        backups.into_iter().partition(|backup| backup.kind != Kind::Dated || scheduled.contains(&backup.path));
    for backup in surplus {
        if has_marks_of_its_own(&backup, &kept) {
            kept.push(backup);
        } else {
            // It is tried again after the next backup.
            let _ = fs::remove_file(&backup.path);
        }
    }
}

/// A mark that another backup has as deleted was not lost: the reader deleted it.
fn has_marks_of_its_own(backup: &Backup, others: &[Backup]) -> bool {
    let mut own = match backup.marks("deleted IS NULL") {
        Ok(marks) => marks,
        Err(fault) => return !fault.is_damage(),
    };
    for other in others {
        if own.is_empty() {
            break;
        }
        let theirs = other.marks("true").unwrap_or_default();
        if !own.is_disjoint(&theirs) && other.checked().is_some() {
            own.retain(|mark| !theirs.contains(mark));
        }
    }
    !own.is_empty()
}
