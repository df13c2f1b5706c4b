//! Removing a book loses nothing.

use octavo_library_store::{Arrival, Storage};

use crate::desk::*;

#[test]
fn removal_is_undone_with_place_and_notes() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Copy);
    std::fs::remove_file(path).unwrap();
    desk.read(id);
    desk.library.set_left_open(Some(id)).unwrap();
    desk.library.remove(id).unwrap();
    desk.library.refresh().unwrap();
    assert_eq!(
        (desk.titles().len(), desk.library.left_open(), desk.library.removed_books().unwrap()[0].id),
        (0, None, id)
    );

    desk.library.restore(id).unwrap();
    desk.library.empty_trash().unwrap();
    desk.assert_read(id);
}

#[test]
fn the_users_own_file_is_never_touched() {
    let desk = Desk::new();
    let ids = [desk.add("Copied", Storage::Copy).0, desk.add("Linked", Storage::Link).0];
    let before = tree(&desk.home);
    for id in ids {
        desk.library.remove(id).unwrap();
    }
    desk.library.empty_trash().unwrap();
    assert_eq!((tree(&desk.home), desk.copies()), (before, 0));
}

#[test]
fn importing_a_book_again_brings_its_notes_back_even_after_the_trash_is_emptied() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    desk.library.remove(id).unwrap();
    desk.library.empty_trash().unwrap();
    let again = desk.library.import_file(&path, Storage::Copy).unwrap();
    assert_eq!((again.id, again.arrival), (id, Arrival::Restored));
    desk.assert_read(id);
}

#[test]
fn a_removed_copy_is_deleted_after_thirty_days() {
    let desk = Desk::new();
    desk.library.remove(desk.add("Lantern", Storage::Copy).0).unwrap();
    let catalogue = rusqlite::Connection::open(desk.folders.data.join("library.sqlite")).unwrap();
    for (days, copies) in [(29, 1), (2, 0)] {
        catalogue.execute("UPDATE discards SET since = since - ? * 86400000", [days]).unwrap();
        desk.library.refresh().unwrap();
        assert_eq!(desk.copies(), copies);
    }
}
