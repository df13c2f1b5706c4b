//! A book's bytes change, and its place and notes stay on their words.

use octavo_library_store::{Arrival, Storage};
use octavo_publication::fixture::Fixture;
use serde_json::{Value, json};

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

#[test]
fn what_is_worked_out_from_the_old_text_is_not_taken_for_the_new() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let old = desk.library.marks(id).unwrap().remove(0);
    desk.library.replace(id, &desk.write("new.epub", &revised("Lantern")), Storage::Copy).unwrap();
    assert_ne!(desk.library.marks(id).unwrap()[0].mark, old.mark);
    desk.library.update_mark(old.id, &old.mark).unwrap();
    desk.library.cache(id, "pages", b"1");
    desk.assert_read(id);
    assert_eq!(desk.library.cached(id, "pages"), None);
}

/// It takes minutes if the book is read again for each mark, or every match of a short one is weighed.
#[test]
fn thousands_of_short_marks_are_placed_and_found_again() {
    let desk = Desk::new();
    let waves: String = (0..20_000).map(|wave| format!("<p>Wave {wave} broke on the rock.</p>")).collect();
    let novel = Fixture::new("Waves").chapter("One", &waves);
    let id = desk.library.import_file(&desk.write("a.epub", &novel), Storage::Copy).unwrap().id;
    let note = |wave| {
        let quote = json!({ "type": "TextQuoteSelector", "exact": "the", "prefix": format!("Wave {wave} broke on ") });
        json!({ "target": { "selector": quote } })
    };
    let file = desk.home.join("notes.json");
    std::fs::write(&file, (0..20_000).step_by(4).map(note).collect::<Value>().to_string()).unwrap();
    assert_eq!(desk.library.import_marks(id, &file).unwrap().added, 5_000);
    let before = desk.library.marks(id).unwrap();

    let revised = Fixture::new("Waves").chapter("Preface", STORY).chapter("One", &format!("<p>New.</p>{waves}"));
    desk.library.replace(id, &desk.write("b.epub", &revised), Storage::Copy).unwrap();
    let after = desk.library.marks(id).unwrap();
    let moved = before.iter().map(|saved| (saved.id, 1, saved.mark.start.offset.0 + 4, false));
    assert!(
        after
            .iter()
            .map(|saved| (saved.id, saved.mark.start.item.0, saved.mark.start.offset.0, saved.adrift))
            .eq(moved)
    );
    assert_eq!(number(&desk.catalogue(), "SELECT count(*) FROM marks JOIN books USING (hash)"), 5_000);
}
