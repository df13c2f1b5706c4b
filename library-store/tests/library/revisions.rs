//! A book's bytes change, and its place and notes stay on their words.

use octavo_library_store::{Arrival, Storage};
use octavo_publication::fixture::Fixture;

use crate::desk::*;

#[test]
fn a_revised_copy_replaces_the_old_and_keeps_place_and_notes() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let replaced =
        desk.library.replace(id, &desk.write("new.epub", &revised("Lantern, Revised")), Storage::Copy).unwrap();
    assert_eq!(
        (replaced.id, replaced.arrival, desk.titles()),
        (id, Arrival::Revised, vec!["Lantern, Revised".to_owned()])
    );
    desk.assert_read(id);
    assert_eq!(desk.library.place(id).unwrap().item.0, 1);

    desk.library.refresh().unwrap();
    assert_eq!((desk.titles().len(), desk.copies()), (1, 2));
    desk.library.empty_trash().unwrap();
    assert_eq!(desk.copies(), 1);
    desk.assert_read(id);
}

#[test]
fn a_revised_copy_imported_as_new_is_offered_and_then_merged() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.library.add_mark(id, &desk.highlight(id)).unwrap();
    let path = desk.write("new.epub", &revised("Lantern"));
    let second = desk.library.import_file(&path, Storage::Copy).unwrap();
    assert_eq!((second.arrival, second.revises), (Arrival::New, Some(id)));
    desk.read(second.id);

    desk.library.replace(id, &path, Storage::Copy).unwrap();
    assert_eq!((desk.titles().len(), desk.library.place(id)), (1, Some(desk.at(id, "By morning"))));
    let marks: Vec<_> = desk.library.marks(id).unwrap().into_iter().map(|saved| saved.mark).collect();
    assert_eq!(marks, [desk.highlight(id), desk.highlight(id)]);
}

#[test]
fn a_note_whose_words_are_gone_is_kept_and_returns_with_them() {
    let desk = Desk::new();
    let (id, original) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let abridged = desk.write("new.epub", &Fixture::new("Lantern").chapter("One", "<p>Nothing is left.</p>"));
    desk.library.replace(id, &abridged, Storage::Copy).unwrap();
    let marks = desk.library.marks(id).unwrap();
    assert_eq!((marks[0].adrift, marks[0].mark.note.as_str()), (true, "Which gull?"));
    assert!(desk.library.place(id).is_some());

    desk.library.replace(id, &original, Storage::Copy).unwrap();
    desk.library.empty_trash().unwrap();
    desk.assert_read(id);
}

#[test]
fn a_place_saved_from_the_old_text_after_a_revision_is_still_found() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    let place = desk.at(id, "By morning");
    let mark = desk.highlight(id);
    desk.library.replace(id, &desk.write("new.epub", &revised("Lantern")), Storage::Copy).unwrap();
    desk.library.save_place(id, &place, 0.5).unwrap();
    desk.library.add_mark(id, &mark).unwrap();
    desk.assert_read(id);
}

#[test]
fn a_bad_replacement_changes_nothing() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    std::fs::write(&path, "").unwrap();
    assert!(desk.library.replace(id, &path, Storage::Copy).is_err());
    desk.assert_read(id);
}
