//! One file at a time.

use std::fs;

use octavo_library_store::{Arrival, BookId, Error, Library, Mark, MarkKind, Storage};
use octavo_publication::fixture::Fixture;
use octavo_publication::{Direction, Locator};

use crate::desk::*;

#[test]
fn a_copied_book_is_catalogued_and_outlives_its_original() {
    let desk = Desk::new();
    let series = "<meta name='calibre:series' content='Tides'/><dc:subject>Sea</dc:subject><dc:description>Good.</dc:description>";
    let book =
        story("Lantern").author("Given Family").language("he").metadata(series).cover("art.png", "image/png", *b"art");
    let path = desk.write("a.epub", &book);
    let id = desk.library.import_file(&path, Storage::Copy).unwrap().id;
    fs::remove_file(path).unwrap();

    let library = Library::open(&desk.folders).unwrap();
    let listed = library.book(id).unwrap();
    assert_eq!((listed.title.as_str(), listed.sort_author.as_str()), ("Lantern", "Family, Given"));
    assert_eq!((listed.authors, listed.subjects), (vec!["Given Family".to_owned()], vec!["Sea".to_owned()]));
    assert_eq!(
        (listed.direction, listed.storage, listed.series.unwrap().name),
        (Direction::Rtl, Storage::Copy, "Tides".into())
    );
    assert_eq!((listed.progress, listed.last_read, listed.builtin, listed.missing), (0.0, None, false, false));
    assert_eq!(library.cover(id).unwrap().unwrap(), b"art");
    let details = library.details(id).unwrap();
    assert_eq!((fs::read(details.file).unwrap(), details.description.unwrap()), (book.bytes(), "Good.".to_owned()));
}

#[test]
fn the_same_bytes_are_one_book_whatever_their_path_or_storage() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Copy);
    let elsewhere = desk.write("elsewhere.zip", &story("Lantern"));
    for (path, storage) in [(&path, Storage::Copy), (&elsewhere, Storage::Copy), (&elsewhere, Storage::Link)] {
        let again = desk.library.import_file(path, storage).unwrap();
        assert_eq!((again.id, again.arrival), (id, Arrival::AlreadyThere));
    }
    assert_eq!((desk.titles().len(), desk.copies(), desk.library.book(id).unwrap().storage), (1, 1, Storage::Copy));
}

#[test]
fn different_books_that_share_an_identifier_are_two() {
    let desk = Desk::new();
    let first = desk.add("One", Storage::Copy).0;
    let second = desk.add("Two", Storage::Copy).0;
    assert_eq!(desk.library.details(first).unwrap().identifier, desk.library.details(second).unwrap().identifier);
    assert_eq!(desk.titles(), ["One", "Two"]);
}

#[test]
fn an_unpacked_book_is_copied_or_linked() {
    for storage in [Storage::Copy, Storage::Link] {
        let desk = Desk::new();
        let first = desk.home.join("first");
        let second = desk.home.join("second");
        for folder in [&first, &second] {
            story("Lantern").files().unpack(folder);
        }
        let id = desk.library.import_file(&first, storage).unwrap().id;
        assert_eq!(desk.library.import_file(&second, storage).unwrap().id, id);
        assert_eq!(desk.library.publication(id).unwrap().metadata().title, "Lantern");
        assert_eq!(desk.copies(), usize::from(storage == Storage::Copy));
    }
}

#[test]
fn a_refused_file_is_named_and_leaves_nothing_behind() {
    let desk = Desk::new();
    let path = desk.home.join("paper.epub");
    fs::write(&path, "%PDF-1.4").unwrap();
    for (path, cause) in [(&path, "PDF"), (&desk.home.join("absent.epub"), "os error 2")] {
        let message = desk.library.import_file(path, Storage::Copy).unwrap_err().to_string();
        assert!(message.starts_with(path.to_str().unwrap()) && message.contains(cause), "{message}");
    }
    assert_eq!((desk.titles().len(), desk.copies()), (0, 0));
}

#[test]
fn a_books_words_stay_text() {
    let desk = Desk::new();
    let title = "../../x'); DROP TABLE books; --";
    desk.library.import_file(&desk.write("a.epub", &story(title)), Storage::Copy).unwrap();
    assert_eq!((desk.titles(), desk.copies()), (vec![title.to_owned()], 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf8() {
    let desk = Desk::new();
    let path = desk.home.join(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9.epub"));
    story("Lantern").write(&path);
    let id = desk.library.import_file(&path, Storage::Link).unwrap().id;
    assert_eq!(desk.library.details(id).unwrap().file, path);
}

#[test]
fn length_follows_the_text_and_not_the_markup() {
    let desk = Desk::new();
    let length = |name: &str, paragraph: &str| {
        let book = (0..5).fold(Fixture::new(name), |book, _| book.chapter("Chapter", &paragraph.repeat(200)));
        desk.library.book(desk.library.import_file(&desk.write(name, &book), Storage::Link).unwrap().id).unwrap().length
    };
    assert!(length("plain", "<p>Ten chars.</p>").abs_diff(10_000) < 100);
    assert!(length("heavy", "<p class='a long list of classes'><span>Ten chars.</span></p>").abs_diff(10_000) < 100);
}

#[test]
fn the_place_and_the_open_book_survive_reopening() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    assert_eq!((desk.library.place(id), desk.library.left_open()), (None, None));
    desk.read(id);
    desk.library.set_left_open(Some(id)).unwrap();

    let library = Library::open(&desk.folders).unwrap();
    assert_eq!((library.place(id), library.left_open()), (Some(desk.at(id, "By morning")), Some(id)));
    assert!(library.book(id).unwrap().last_read.is_some());
    library.set_left_open(None).unwrap();
    assert_eq!(desk.library.left_open(), None);
}

#[test]
fn progress_is_kept_between_0_and_1() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    for (given, kept) in [(7.0, 1.0), (f32::NAN, 0.0), (-1.0, 0.0)] {
        desk.library.save_place(id, &Locator::start(), given).unwrap();
        assert_eq!(desk.library.book(id).unwrap().progress, kept);
    }
}

#[test]
fn marks_are_edited_deleted_and_listed_in_reading_order() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    let bookmark = Mark { start: desk.at(id, "lamp"), kind: MarkKind::Bookmark, note: String::new() };
    let second = desk.library.add_mark(id, &desk.highlight(id)).unwrap();
    let first = desk.library.add_mark(id, &bookmark).unwrap();
    assert_eq!(desk.library.marks(id).unwrap().iter().map(|saved| saved.id).collect::<Vec<_>>(), [first, second]);

    let edited = Mark { note: "Edited".to_owned(), ..bookmark };
    desk.library.delete_mark(second).unwrap();
    assert_eq!([first, second].map(|mark| desk.library.update_mark(mark, &edited).unwrap()), [true, false]);
    assert_eq!(desk.library.marks(id).unwrap().into_iter().map(|saved| saved.mark).collect::<Vec<_>>(), [edited]);
}

#[test]
fn an_id_is_a_string_and_an_unknown_one_is_an_error() {
    let id: BookId = "41".parse().unwrap();
    assert_eq!(serde_json::to_string(&id).unwrap(), "\"41\"");
    assert_eq!(serde_json::from_str::<BookId>("\"41\"").unwrap(), id);
    let desk = Desk::new();
    assert!(matches!(desk.library.publication(id), Err(Error::NoSuchBook(_))));
    assert!(matches!(desk.library.save_place(id, &Locator::start(), 0.0), Err(Error::NoSuchBook(_))));
    assert!(matches!(desk.library.remove(id), Err(Error::NoSuchBook(_))));
}
