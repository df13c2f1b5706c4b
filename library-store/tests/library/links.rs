//! Linked files get moved, edited and deleted behind the library's back.

use std::fs;

use octavo_library_store::{Arrival, Error, Storage};
use octavo_publication::fixture::Fixture;

use crate::desk::*;

#[test]
fn a_missing_file_keeps_its_notes_and_is_found_again_by_content() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    desk.read(id);
    fs::remove_file(&path).unwrap();
    assert_eq!([(); 2].map(|()| desk.library.refresh().unwrap()), [true, false]);
    assert!(desk.library.book(id).unwrap().missing);
    assert!(matches!(desk.library.publication(id), Err(Error::Missing { path: named }) if named == path));
    assert_eq!((desk.library.marks(id).unwrap().len(), desk.library.place(id).is_some()), (1, true));

    let found =
        desk.library.import_file(&desk.write("far/away/and/deep/x.epub", &story("Lantern")), Storage::Link).unwrap();
    assert_eq!((found.id, found.arrival, desk.library.book(id).unwrap().missing), (id, Arrival::Found, false));
    desk.assert_read(id);
}

#[test]
fn a_file_renamed_or_moved_nearby_is_found_without_being_asked() {
    let desk = Desk::new();
    let (id, mut path) = desk.add("Lantern", Storage::Link);
    desk.read(id);
    desk.write("Lanterm.epub", &story("Lanterm"));
    for name in ["renamed.epub", "sorted/novels/moved.epub", "sorted/sibling/moved.epub"] {
        let new_path = desk.home.join(name);
        fs::create_dir_all(new_path.parent().unwrap()).unwrap();
        fs::rename(std::mem::replace(&mut path, new_path), &path).unwrap();
        desk.assert_read(id);
        assert_eq!(desk.library.details(id).unwrap().file, path);
    }
    assert_eq!(desk.titles(), ["Lantern"]);
}

#[test]
fn a_renamed_folder_is_found() {
    let desk = Desk::new();
    let id = desk.library.import_file(&desk.write("old/a.epub", &story("Lantern")), Storage::Link).unwrap().id;
    fs::rename(desk.home.join("old"), desk.home.join("new")).unwrap();
    assert!(desk.library.refresh().unwrap());
    assert_eq!(desk.library.details(id).unwrap().file, desk.home.join("new/a.epub"));
}

#[test]
fn a_drive_that_comes_back_brings_its_books_back() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Link);
    let unplugged = desk.folders.data.with_file_name("unplugged");
    for (from, to, missing) in [(&desk.home, &unplugged, true), (&unplugged, &desk.home, false)] {
        fs::rename(from, to).unwrap();
        assert!(desk.library.refresh().unwrap());
        assert_eq!(desk.library.book(id).unwrap().missing, missing);
    }
}

#[test]
fn a_file_edited_in_place_is_the_same_book() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    desk.read(id);
    revised("Lantern").author("Editor").write(&path);
    desk.assert_read(id);
    assert_eq!((desk.titles().len(), desk.library.book(id).unwrap().authors), (1, vec!["Editor".to_owned()]));
}

#[test]
fn another_book_saved_over_a_file_does_not_inherit_its_notes() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    desk.read(id);
    revised("Another").write(&path);
    assert!(matches!(desk.library.publication(id), Err(Error::Missing { .. })));
    let books = desk.library.books().unwrap();
    assert_eq!(
        books.iter().map(|book| (book.title.as_str(), book.missing)).collect::<Vec<_>>(),
        [("Lantern", true), ("Another", false)]
    );
    assert_eq!([id, books[1].id].map(|id| desk.library.marks(id).unwrap().len()), [1, 0]);
}

#[test]
fn importing_a_linked_book_as_a_copy_takes_a_copy() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    desk.read(id);
    desk.library.import_file(&path, Storage::Copy).unwrap();
    fs::remove_file(path).unwrap();
    desk.assert_read(id);
}

#[test]
fn a_deleted_copy_is_made_again_from_its_original() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    fs::remove_dir_all(desk.folders.data.join("books")).unwrap();
    desk.assert_read(id);
    assert_eq!(desk.copies(), 1);
}

#[test]
fn nothing_is_kept_from_a_file_that_is_cut_short_for_a_moment() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    desk.read(id);
    let whole = revised("Lantern").bytes();
    fs::write(&path, &whole).unwrap();
    desk.library.publication(id).unwrap();
    for length in [0, 600, whole.len() - 200] {
        fs::write(&path, &whole[..length]).unwrap();
        desk.library.cache(id, "pages", b"12");
        desk.library.finish_pending().unwrap();
        assert!(!desk.library.marks(id).unwrap()[0].adrift && desk.library.publication(id).unwrap_err().is_transient());
        assert!(desk.library.place(id).unwrap().quote.after.starts_with("By morning"));
    }
    fs::write(&path, &whole).unwrap();
    desk.assert_read(id);
    desk.library.finish_pending().unwrap();
    assert_eq!((desk.library.cached(id, "pages"), desk.library.book(id).unwrap().warnings), (None, vec![]));
    assert_eq!(desk.library.search("gull", None).unwrap().len(), 1);
}

#[test]
fn a_file_that_is_edited_before_it_is_indexed_is_not_indexed_as_the_old_edition() {
    let desk = Desk::new();
    let (_, path) = desk.add("Lantern", Storage::Link);
    Fixture::new("Lantern").chapter("One", "<p>An albatross.</p>").write(&path);
    desk.library.finish_pending().unwrap();
    assert_eq!(desk.library.search("albatross", None).unwrap().len(), 1);
    story("Lantern").write(&path);
    desk.library.refresh().unwrap();
    desk.library.finish_pending().unwrap();
    assert_eq!(desk.library.search("gull", None).unwrap().len(), 1);
}
