//! Removing a book loses nothing.

use octavo_library_store::{Arrival, Error, Storage};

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

#[test]
fn many_books_are_removed_restored_and_finished_all_together_or_not_at_all() {
    let desk = Desk::new();
    let library = &desk.library;
    let [a, b, c] = ["A", "B", "C"].map(|title| desk.add(title, Storage::Link).0);
    let unknown = "99".parse().unwrap();
    assert!(matches!(library.remove_books(&[a, unknown, b]), Err(Error::NoSuchBook(id)) if id == unknown));
    assert!(library.set_books_finished(&[a, unknown], true).is_err());
    assert!(library.books().unwrap().iter().filter(|book| !book.finished).count() == 3);

    library.set_finished(b, true).unwrap();
    assert_eq!(library.set_books_finished(&[a, b, a], true).unwrap(), [a]);
    assert_eq!(library.set_books_finished(&[a, c], false).unwrap(), [a]);

    library.remove_books(&[a, c, a]).unwrap();
    assert!(library.restore_books(&[a, unknown]).is_err());
    assert_eq!(desk.titles(), ["B"]);
    std::fs::remove_file(desk.home.join("C.epub")).unwrap();
    library.restore_books(&[c, a]).unwrap();
    let states: Vec<_> = library.books().unwrap().iter().map(|book| (book.finished, book.missing)).collect();
    assert_eq!(states, [(false, false), (true, false), (false, true)]);
}

#[test]
fn a_bulk_action_that_fails_at_its_last_book_changes_none() {
    let desk = Desk::new();
    let ids = ["A", "B", "C"].map(|title| desk.add(title, Storage::Copy).0);
    let trap = "CREATE TRIGGER trap BEFORE UPDATE ON books WHEN old.title = 'C' BEGIN SELECT raise(FAIL, 'no'); END";
    tamper(&desk.catalogue(), trap);
    assert!(!desk.library.remove_books(&ids).unwrap_err().is_transient());
    assert_eq!((desk.titles().len(), number(&desk.catalogue(), "SELECT count(*) FROM discards")), (3, 0));
}

#[test]
fn many_marks_are_deleted_and_restored_together() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    let [a, b, c] = ["A", "B", "C"].map(|note| desk.library.add_mark(id, &bookmark(note)).unwrap());
    desk.library.delete_marks(&[a, c]).unwrap();
    assert_eq!(notes(&desk.library, id), ["B"]);
    assert_eq!(desk.library.restore_marks(&[a, b, c]).unwrap(), 2);
    assert_eq!(notes(&desk.library, id), ["A", "B", "C"]);
}
