//! Covers, descriptions, openings and new editions.

use octavo_library_store::{BookId, Redescription, Storage};
use octavo_publication::fixture::Fixture;

use crate::desk::*;

fn add(desk: &Desk, book: &Fixture) -> (BookId, Option<BookId>) {
    let imported = desk.library.import_file(&desk.write("a.epub", book), Storage::Copy).unwrap();
    (imported.id, imported.revises)
}

#[test]
fn a_chosen_cover_beats_the_books_own_until_it_is_taken_back() {
    let desk = Desk::new();
    let (covered, _) = add(&desk, &story("Covered").cover("art.png", "image/png", *b"own"));
    let (bare, _) = add(&desk, &story("Bare"));
    let cover = |id| (desk.library.book(id).unwrap().has_cover, desk.library.cover(id).unwrap());
    desk.library.cache(covered, "thumbnail", b"old");
    for id in [covered, bare] {
        desk.library.set_cover(id, Some(b"chosen")).unwrap();
        assert_eq!(cover(id), (true, Some(b"chosen".to_vec())));
    }
    assert_eq!(desk.library.cached(covered, "thumbnail"), None);
    desk.library.set_cover(covered, None).unwrap();
    assert_eq!([cover(covered), cover(bare)], [(true, Some(b"own".to_vec())), (true, Some(b"chosen".to_vec()))]);
    desk.library.set_cover(bare, None).unwrap();
    assert_eq!((cover(bare), tree(&desk.folders.data.join("covers")).len()), ((false, None), 0));
}

#[test]
fn a_description_language_and_subjects_are_edited_and_outlast_a_revision() {
    let desk = Desk::new();
    let own = "<dc:subject>Whaling -- Fiction</dc:subject><dc:description>Old.</dc:description>";
    let (id, _) = add(&desk, &story("Lantern").metadata(own));
    let mut edits = Redescription::default();
    edits.description = " One.\x1b\n\nTwo. ".into();
    edits.language = "French".into();
    edits.subjects = ["Sea", " ", "Sea", "Lamps"].map(String::from).into();
    desk.library.redescribe(id, &edits).unwrap();
    desk.library.replace(id, &desk.write("b.epub", &revised("Lantern").metadata(own)), Storage::Copy).unwrap();
    let book = desk.library.book(id).unwrap();
    assert_eq!((book.language.as_deref(), book.subjects), (Some("fr"), vec!["Sea".into(), "Lamps".into()]));
    assert_eq!(desk.library.details(id).unwrap().description.unwrap(), "One.\nTwo.");
    assert_eq!(desk.library.publication(id).unwrap().metadata().language.as_deref(), Some("fr"));

    edits.language = "en; DROP".into();
    assert!(desk.library.redescribe(id, &edits).unwrap_err().to_string().contains("“en; DROP” is not a language"));
    desk.library.redescribe(id, &Redescription::default()).unwrap();
    let book = desk.library.book(id).unwrap();
    assert_eq!((book.language, book.subjects.len(), desk.library.details(id).unwrap().description), (None, 0, None));
}

#[test]
fn a_book_that_was_only_consulted_has_been_opened_and_has_no_place() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    assert_eq!(desk.library.book(id).unwrap().last_read, None);
    desk.library.note_opened(id).unwrap();
    assert!(desk.library.book(id).unwrap().last_read.is_some() && desk.library.place(id).is_none());
}

#[test]
fn a_new_edition_is_known_by_title_author_and_text_whatever_its_identifier() {
    let desk = Desk::new();
    let text = |sentences: std::ops::Range<u32>| -> String {
        sentences.map(|n| format!("<p>Wave {n} broke at {n} past.</p>")).collect()
    };
    let edition = |number: u32, title: &str, author: &str, sentences| {
        let files = Fixture::new(title).author(author).chapter("One", &text(sentences)).files();
        let path = desk.home.join("a.epub");
        files.replace("OPS/book.opf", "</dc:identifier>", &format!("{number}</dc:identifier>")).write(&path);
        let imported = desk.library.import_file(&path, Storage::Copy).unwrap();
        (imported.id, imported.revises)
    };
    let (old, _) = edition(1, "Tides", "Ada B. Lovell", 0..100);
    let cases = [
        ("TIDES: A Novel", "Lovell, Ada", 20..130, Some(old)),
        ("Tides", "Ada Lovell", 90..200, None),
        ("Tides", "Bo Ek", 0..100, None),
        ("Tides of War", "Ada Lovell", 0..100, None),
    ];
    for (number, (title, author, sentences, revises)) in (2..).zip(cases) {
        let (id, found) = edition(number, title, author, sentences);
        assert_eq!(found, revises, "{title} by {author}");
        desk.library.remove(id).unwrap();
    }
}
