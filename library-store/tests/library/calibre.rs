//! calibre libraries: one built here with the tables that are read, and a real one where `calibredb` is installed.

use std::fs;
use std::process::Command;

use octavo_library_store::{BookId, Correction, Storage, WatchedFolder};
use octavo_publication::Series;
use rusqlite::Connection;

use crate::desk::*;

const TABLES: &str = "
    CREATE TABLE library_id (uuid); INSERT INTO library_id VALUES ('one');
    CREATE TABLE books (id, title, sort, pubdate, series_index, path);
    INSERT INTO books VALUES
        (1, 'The Better Title', 'Better Title, The', '1851-10-18 00:00:00+00:00', 2, 'Author/Old (1)'),
        (2, 'Only text', NULL, '0101-01-01 00:00:00+00:00', 1, 'Author/PDF (2)'),
        (3, 'No files', NULL, NULL, 1, 'Author/None (3)');
    CREATE TABLE data (book, format, name);
    INSERT INTO data VALUES (1, 'PDF', 'old'), (1, 'EPUB', 'old'), (2, 'TXT', 'paper');
    CREATE TABLE authors (id, name, sort);
    INSERT INTO authors VALUES (1, 'Second| Jr', 'Second'), (2, 'First Author', 'Author, First');
    CREATE TABLE books_authors_link (id, book, author); INSERT INTO books_authors_link VALUES (1, 1, 2), (2, 1, 1);
    CREATE TABLE series (id, name); INSERT INTO series VALUES (1, 'Tides');
    CREATE TABLE books_series_link (book, series); INSERT INTO books_series_link VALUES (1, 1);
    CREATE TABLE tags (id, name); INSERT INTO tags VALUES (1, 'Sea'), (2, 'Birds');
    CREATE TABLE books_tags_link (book, tag); INSERT INTO books_tags_link VALUES (1, 1), (1, 2);
    CREATE TABLE comments (book, text); INSERT INTO comments VALUES (1, '<p>A <b>good</b> read.</p>');";

fn edit(desk: &Desk, statements: &str) {
    Connection::open(desk.home.join("metadata.db")).unwrap().execute_batch(statements).unwrap();
}

/// A desk whose home folder is a calibre library.
fn calibre() -> Desk {
    let desk = Desk::new();
    edit(&desk, TABLES);
    desk.write(
        "Author/Old (1)/old.epub",
        &story("Own title").author("Own Author").cover("art.png", "image/png", *b"own"),
    );
    fs::write(desk.home.join("Author/Old (1)/cover.jpg"), "calibre's").unwrap();
    desk
}

fn import_one(desk: &Desk) -> BookId {
    desk.import_home(Storage::Copy).imported[0].id
}

#[test]
fn calibres_record_beats_the_books_own_and_its_folder_is_never_written() {
    let desk = calibre();
    let before = tree(&desk.home);
    let report = desk.import_home(Storage::Copy);
    assert_eq!(report.to_string(), "1 added, 2 in calibre with no book file");
    let book = desk.library.book(report.imported[0].id).unwrap();
    assert_eq!(
        [&book.title, &book.sort_title, &book.sort_author],
        ["The Better Title", "Better Title, The", "Author, First"]
    );
    assert_eq!([book.authors, book.subjects], [["First Author", "Second, Jr"], ["Birds", "Sea"]]);
    assert_eq!(
        (book.series, book.published.unwrap()),
        (Some(Series { name: "Tides".into(), index: Some(2.0) }), "1851-10-18".into())
    );
    assert_eq!(desk.library.details(book.id).unwrap().description.unwrap(), "A good read.");
    assert_eq!(desk.library.cover(book.id).unwrap().unwrap(), b"calibre's");

    assert_eq!(desk.import_home(Storage::Copy).to_string(), "0 added, 1 already there, 2 in calibre with no book file");
    assert_eq!(
        desk.library.watched_folders().unwrap(),
        [WatchedFolder { path: desk.home.clone(), storage: Storage::Link }]
    );
    desk.library.remove(book.id).unwrap();
    desk.library.empty_trash().unwrap();
    assert_eq!((tree(&desk.home), desk.copies(), book.storage), (before, 0, Storage::Link));
}

#[test]
fn an_edit_in_calibre_follows_and_clears_cached_thumbnails() {
    let desk = calibre();
    let id = import_one(&desk);
    desk.library.cache(id, "thumbnail", b"old");
    edit(&desk, "UPDATE books SET title = 'Edited', pubdate = '0101-01-01'; DELETE FROM books_series_link");
    fs::remove_file(desk.home.join("Author/Old (1)/cover.jpg")).unwrap();
    assert!(desk.import_home(Storage::Link).to_string().starts_with("0 added, 1 updated"));
    let book = desk.library.book(id).unwrap();
    assert_eq!((book.title.as_str(), book.series, book.published), ("Edited", None, None));
    assert_eq!(
        (desk.library.cached(id, "thumbnail"), desk.library.cover(id).unwrap().unwrap()),
        (None, b"own".to_vec())
    );
}

#[test]
fn the_readers_correction_beats_a_later_edit_in_calibre() {
    let desk = calibre();
    let id = import_one(&desk);
    let book = desk.library.book(id).unwrap();
    desk.library.correct(id, &Correction { title: "Mine".into(), authors: book.authors, series: book.series }).unwrap();
    edit(&desk, "UPDATE books SET title = 'Edited'; UPDATE series SET name = 'Currents'");
    desk.import_home(Storage::Link);
    let book = desk.library.book(id).unwrap();
    assert_eq!([book.title, book.sort_author, book.series.unwrap().name], ["Mine", "Author, First", "Currents"]);
}

#[test]
fn a_book_renamed_and_rewritten_by_calibre_is_followed_by_its_id() {
    let desk = calibre();
    let id = import_one(&desk);
    desk.read(id);
    fs::remove_dir_all(desk.home.join("Author")).unwrap();
    desk.write("Other/New (1)/new.epub", &revised("Nothing alike"));
    edit(
        &desk,
        "UPDATE books SET title = 'Renamed', path = 'Other/New (1)' WHERE id = 1; UPDATE data SET name = 'new'",
    );
    desk.assert_read(id);
    assert_eq!(desk.titles(), ["Renamed"]);
}

#[test]
fn entries_with_the_same_bytes_are_one_book_until_one_changes() {
    let desk = calibre();
    edit(&desk, "INSERT INTO data VALUES (2, 'EPUB', 'twin')");
    let files = ["Author/Old (1)/old.epub", "Author/PDF (2)/twin.epub"].map(|name| desk.write(name, &story("Same")));
    let id = import_one(&desk);
    desk.read(id);
    assert_eq!(desk.titles().len(), 1);

    revised("Same").write(&files[0]);
    desk.import_home(Storage::Link);
    assert!(desk.import_home(Storage::Link).to_string().starts_with("0 added, 2 already there"));
    assert_eq!(desk.titles(), ["Only text", "The Better Title"]);
    desk.assert_read(id);
}

#[test]
fn calibre_does_not_undo_a_replacement() {
    let desk = calibre();
    let id = import_one(&desk);
    desk.library.replace(id, &desk.write("../mine.epub", &revised("Mine")), Storage::Copy).unwrap();
    desk.import_home(Storage::Link);
    assert_eq!(desk.titles(), ["Mine", "The Better Title"]);
}

#[test]
fn edits_still_in_calibres_log_are_read_without_touching_it() {
    let desk = calibre();
    let running = Connection::open(desk.home.join("metadata.db")).unwrap();
    running.execute_batch("PRAGMA journal_mode = WAL; UPDATE books SET title = 'Logged'").unwrap();
    let before = tree(&desk.home);
    import_one(&desk);
    assert_eq!((desk.titles(), tree(&desk.home)), (vec!["Logged".to_owned()], before));
}

#[test]
fn a_record_cannot_name_a_file_outside_its_library() {
    let desk = calibre();
    desk.write("../outside/old.epub", &story("Private"));
    edit(&desk, "UPDATE books SET path = '../outside'");
    assert_eq!(desk.import_home(Storage::Link).to_string(), "0 added, 3 in calibre with no book file");
}

#[test]
fn a_folder_whose_metadata_db_is_unreadable_is_reported_and_read_as_a_plain_folder() {
    let desk = calibre();
    fs::write(desk.home.join("metadata.db"), [7; 5000]).unwrap();
    let report = desk.import_home(Storage::Link);
    assert!(report.failures[0].to_string().contains("metadata.db: calibre's catalogue cannot be read"));
    assert_eq!(desk.titles(), ["Own title"]);
}

#[needs::calibre]
#[test]
fn a_library_made_by_calibredb_is_read_and_followed() {
    let desk = Desk::new();
    let folder = desk.home.join("calibre");
    let file = desk.write("a.epub", &story("Own title"));
    let calibredb = |arguments: &[&str]| {
        let mut command = Command::new("calibredb");
        command
            .env("CALIBRE_CONFIG_DIRECTORY", desk.home.join("settings"))
            .args(arguments)
            .arg("--with-library")
            .arg(&folder);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let details = ["-t", "First", "-a", "Given Family & Other Name", "-s", "Tides", "-S", "2", "-T", "Sea"];
    calibredb(&[&["add", file.to_str().unwrap()], &details[..]].concat());
    calibredb(&["add", "--empty"]);
    let before = tree(&folder);
    let report = import(&desk.library, &folder, Storage::Copy);
    assert_eq!((report.to_string(), tree(&folder)), ("1 added, 1 in calibre with no book file".to_owned(), before));
    let book = desk.library.book(report.imported[0].id).unwrap();
    assert_eq!((book.title.as_str(), book.series.unwrap().index, book.published), ("First", Some(2.0), None));
    assert_eq!(
        (book.authors, book.subjects),
        (vec!["Given Family".to_owned(), "Other Name".to_owned()], vec!["Sea".to_owned()])
    );

    desk.read(book.id);
    calibredb(&["set_metadata", "1", "-f", "title:Second", "-f", "authors:New Name"]);
    desk.assert_read(book.id);
    assert_eq!(desk.titles(), ["Second"]);
}

#[test]
fn a_book_with_no_epub_is_taken_in_the_best_format_that_it_has() {
    let desk = calibre();
    edit(&desk, "INSERT INTO data VALUES (2, 'PDF', 'paper'), (2, 'FB2', 'paper')");
    fs::create_dir_all(desk.home.join("Author/PDF (2)")).unwrap();
    fs::write(desk.home.join("Author/PDF (2)/paper.fb2"), crate::other_formats::fb2("Own title")).unwrap();
    let report = desk.import_home(Storage::Link);
    let formats: Vec<_> =
        report.imported.iter().map(|book| desk.library.details(book.id).unwrap().format.name()).collect();
    assert_eq!((formats, report.without_epub, report.failures.len()), (vec!["epub", "fb2"], 1, 0));
}
