//! Routine backups, over days that pass by making the files older.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use octavo_library_store::Storage;

use crate::desk::*;

const DAY: Duration = Duration::from_hours(24);

fn backups(desk: &Desk) -> Vec<PathBuf> {
    fs::read_dir(desk.folders.data.join("backups")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn pass(desk: &Desk, time: Duration) {
    for backup in backups(desk) {
        let file = File::options().write(true).open(backup).unwrap();
        file.set_modified(file.metadata().unwrap().modified().unwrap() - time).unwrap();
    }
    desk.library.back_up_if_due().unwrap();
}

fn with_marks(desk: &Desk) -> usize {
    backups(desk).iter().filter(|backup| number(backup, "SELECT count(*) FROM marks") > 0).count()
}

fn noted() -> Desk {
    let desk = Desk::new();
    desk.read(desk.add("Lantern", Storage::Copy).0);
    desk.library.refresh().unwrap();
    desk
}

#[test]
fn backups_thin_out_from_days_to_weeks_to_months() {
    let desk = noted();
    for days in [[30; 9], [7; 9], [1; 9]].concat() {
        pass(&desk, DAY * days);
    }
    let age = |backup: &PathBuf| SystemTime::now().duration_since(fs::metadata(backup).unwrap().modified().unwrap());
    let mut ages: Vec<u64> =
        backups(&desk).iter().map(|backup| age(backup).unwrap().as_secs() / DAY.as_secs()).collect();
    ages.sort_unstable();
    assert_eq!(ages[..7], [0, 1, 2, 3, 4, 5, 6]);
    assert!(ages.len() <= 19 && ages.iter().any(|age| (14..35).contains(age)) && ages[ages.len() - 1] > 90, "{ages:?}");
}

#[test]
fn a_backup_is_due_each_day_and_sooner_for_new_marks() {
    let desk = noted();
    let id = desk.library.books().unwrap()[0].id;
    let backed_up = || number(&desk.folders.data.join("backups/latest.sqlite"), "SELECT count(*) FROM marks");
    pass(&desk, DAY / 2);
    assert_eq!(backups(&desk).len(), 1);
    for (time, expected) in [(Duration::ZERO, 2), (DAY / 48, 2), (DAY / 24, 4)] {
        desk.library.add_mark(id, &bookmark("")).unwrap();
        pass(&desk, time);
        assert_eq!(backed_up(), expected);
    }
}

#[test]
fn backups_that_have_lost_marks_never_push_out_the_last_that_has_them() {
    let desk = noted();
    pass(&desk, DAY);
    tamper(&desk.catalogue(), "DELETE FROM marks");
    for _ in 0..12 {
        pass(&desk, DAY * 31);
    }
    assert_eq!((with_marks(&desk), backups(&desk).len()), (1, 8));
}

#[test]
fn a_mark_that_the_reader_deleted_keeps_no_backup_for_ever() {
    let desk = noted();
    let id = desk.library.books().unwrap()[0].id;
    desk.library.delete_mark(desk.library.marks(id).unwrap()[0].id).unwrap();
    pass(&desk, DAY * 31);
    desk.library.empty_trash().unwrap();
    for _ in 0..9 {
        pass(&desk, DAY * 31);
    }
    assert_eq!(with_marks(&desk), 0);
}

#[test]
fn a_damaged_catalogue_is_never_backed_up() {
    let desk = noted();
    let latest = desk.folders.data.join("backups/latest.sqlite");
    File::options().write(true).open(&latest).unwrap().set_modified(SystemTime::now() - 2 * DAY).unwrap();
    let before = tree(&desk.folders.data.join("backups"));
    tamper(&desk.catalogue(), "UPDATE marks SET mark = 'noise'");
    assert!(desk.library.back_up_if_due().unwrap_err().to_string().contains("marks.mark cannot be read"));
    assert!(tree(&desk.folders.data.join("backups")) == before);
}
