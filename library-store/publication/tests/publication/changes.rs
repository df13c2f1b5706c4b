//! Files that are cut short, rewritten, replaced or taken away while their book is open.

use std::fs::{self, File};
use std::path::PathBuf;

use octavo_publication::{ItemIndex, Publication, ReadError};
use tempfile::TempDir;

use crate::lantern::*;

fn on_disk(bytes: Vec<u8>) -> (TempDir, PathBuf, Publication) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.epub");
    fs::write(&path, bytes).unwrap();
    let book = Publication::open(&path).unwrap();
    (folder, path, book)
}

fn revised() -> Vec<u8> {
    files().replace("OPS/c1.xhtml", LINES[0], "The lamp had gone out long before.").bytes()
}

#[test]
fn a_file_cut_at_any_length_gives_whole_chapters_or_says_that_it_cannot() {
    let whole = files().bytes();
    let mut failures = 0;
    for length in (0..whole.len()).step_by(37) {
        let (_folder, path, book) = on_disk(whole.clone());
        File::options().write(true).open(&path).unwrap().set_len(length as u64).unwrap();
        for (item, line) in book.item_indices().zip(LINES) {
            let document = book.document(item);
            assert!(document.text().ends_with(line) || (document.text().is_empty() && book.read_failure().is_some()));
        }
        assert!(book.has_changed());
        failures += usize::from(book.read_failure().is_some());
    }
    assert!(failures > 10);
}

#[test]
fn a_file_rewritten_in_place_never_gives_the_new_text_or_part_of_it() {
    let (_folder, path, book) = on_disk(files().bytes());
    assert!(!book.has_changed());
    fs::write(&path, revised()).unwrap();
    assert_eq!(book.document(ItemIndex(0)).text(), "");
    assert_eq!(book.read_failure(), Some(&ReadError::Changed { name: "OPS/c1.xhtml".into() }));
    assert!(warnings(&book).contains("has changed since it was opened") && book.has_changed());
}

#[test]
fn a_file_that_is_replaced_or_deleted_goes_on_with_the_old_text() {
    let (folder, path, book) = on_disk(files().bytes());
    fs::write(folder.path().join("new"), revised()).unwrap();
    fs::rename(folder.path().join("new"), &path).unwrap();
    assert!(book.has_changed());
    fs::remove_file(&path).unwrap();
    assert_sound(&book);
    assert!(book.has_changed() && book.read_failure().is_none());
}

#[test]
fn the_contents_of_a_file_that_was_away_are_read_again() {
    let (_folder, path, book) = on_disk(files().bytes());
    fs::write(&path, "").unwrap();
    assert!(book.contents().is_empty() && book.read_failure().is_some());
    fs::write(&path, files().bytes()).unwrap();
    assert_whole(&book);
}

#[test]
fn the_books_own_damage_is_no_failed_read() {
    let mut zip = files().bytes();
    let (_, record) = records(&zip, NIGHT);
    zip[record + 16] ^= 1;
    let (_folder, _, book) = on_disk(zip);
    assert_whole(&book);
    assert!(warnings(&book).contains("is damaged") && book.read_failure().is_none());
}

#[test]
fn an_unpacked_book_notices_an_edited_missing_or_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let chapter = folder.path().join(NIGHT);
    let open = || {
        files().unpack(folder.path());
        Publication::open(folder.path()).unwrap()
    };
    let book = open();
    assert!(!book.has_changed());
    fs::write(&chapter, "<p>Another night.</p>").unwrap();
    assert_eq!(book.document(ItemIndex(1)).text(), "");
    assert!(matches!(book.read_failure(), Some(ReadError::Changed { .. })) && book.has_changed());

    let book = open();
    fs::remove_file(&chapter).unwrap();
    book.document(ItemIndex(1));
    assert!(matches!(book.read_failure(), Some(ReadError::Unavailable { .. })) && book.has_changed());

    let book = open();
    fs::write(folder.path().join("OPS/new.css"), "").unwrap();
    assert_sound(&book);
    assert!(book.read_failure().is_none() && book.has_changed());
}
