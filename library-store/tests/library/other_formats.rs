//! Books that are not EPUBs, in the library.

use std::fs;
use std::path::PathBuf;

use octavo_library_store::{FileKind, Format, Storage};
use octavo_pdf::fixture::PdfFixture;

use crate::desk::*;
use crate::watching::Watch;

pub fn fb2(title: &str) -> String {
    let description = format!("<description><title-info><book-title>{title}</book-title></title-info></description>");
    format!("<FictionBook>{description}<body><section>{STORY}</section></body></FictionBook>")
}

fn pdf(title: &str) -> Vec<u8> {
    let mut pdf = PdfFixture::new(&format!("/Title ({title})"));
    pdf.text_page(&["A gull slept on the rail all night.", "By morning the harbour had gone quiet."], "");
    pdf.bytes()
}

fn put(desk: &Desk, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = desk.home.join(name);
    fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn a_copy_is_the_users_file_byte_for_byte_and_keeps_the_title_that_its_name_gave() {
    let desk = Desk::new();
    let text = octavo_publication::plain_text(STORY).into_bytes();
    for (name, bytes, format) in [("a_tale.txt", text, Format::Text), ("a_tale.epub", pdf("untitled"), Format::Pdf)] {
        let id = desk.library.import_file(&put(&desk, name, &bytes), Storage::Copy).unwrap().id;
        let details = desk.library.details(id).unwrap();
        assert_eq!((fs::read(details.file).unwrap(), details.format), (bytes, format));
        assert_eq!(
            [&desk.library.book(id).unwrap().title, &desk.library.publication(id).unwrap().metadata().title],
            ["A Tale"; 2]
        );
        desk.read(id);
        desk.assert_read(id);
        desk.library.finish_pending().unwrap();
        assert_eq!(desk.library.search("gull slept", Some(id)).unwrap()[0].hit.start, desk.at(id, "gull"));
    }
}

#[test]
fn marks_that_another_version_of_a_conversion_made_are_found_again_by_their_words() {
    let desk = Desk::new();
    let id = desk.library.import_file(&put(&desk, "a.fb2", fb2("Lantern")), Storage::Copy).unwrap().id;
    desk.read(id);
    // What is stored with a mark names the conversion as well as the bytes, so a new version is another edition.
    assert_eq!(number(&desk.catalogue(), "SELECT count(*) FROM marks JOIN books USING (hash)"), 0);
    let other_edition = "ab".repeat(32);
    let older = format!(
        "UPDATE marks SET hash = '{other_edition}', mark = json_set(mark, '$.start.offset', 3, '$.start.item', 0);
         UPDATE places SET hash = '{other_edition}', locator = json_set(locator, '$.offset', 5)"
    );
    desk.reopen_after(|catalogue| tamper(catalogue, &older)).assert_read(id);
}

#[test]
fn a_folder_gives_its_books_and_leaves_loose_text_unless_that_is_named() {
    let desk = Desk::new();
    put(&desk, "a.FB2", fb2("Fiction"));
    put(&desk, "b.pdf", pdf("Paper"));
    let loose = ["c.txt", "d.md", "e.html"].map(|name| put(&desk, name, format!("<html><p>The lamp of {name}.")));
    assert_eq!(
        (desk.import_home(Storage::Copy).to_string(), desk.titles()),
        ("2 added".into(), vec!["Fiction".into(), "Paper".into()])
    );
    for file in loose {
        assert_eq!(import(&desk.library, &file, Storage::Copy).to_string(), "1 added");
    }
}

#[test]
fn a_folder_that_was_watched_before_pdfs_could_be_read_waits_for_an_answer() {
    let desk = Desk::new();
    desk.library.watch_folder(&desk.home, Storage::Link).unwrap();
    assert_eq!(desk.library.folders_without_pdfs().unwrap(), []);
    let desk = desk.reopen_after(|catalogue| tamper(catalogue, "UPDATE watched_folders SET takes_pdfs = NULL"));
    put(&desk, "a.fb2", fb2("Fiction"));
    put(&desk, "b.pdf", pdf("Invoice"));
    put(&desk, "c.pdf", pdf("Paper"));
    let question =
        || desk.library.folders_without_pdfs().unwrap().pop().map(|folder| (folder.pdfs, folder.awaits_answer()));
    Watch::start(&desk).round();
    assert_eq!((desk.titles(), question()), (vec!["Fiction".to_owned()], Some((2, true))));

    desk.library.set_takes_pdfs(&desk.home, false).unwrap();
    Watch::start(&desk).round();
    assert_eq!((desk.titles().len(), question()), (1, Some((2, false))));

    desk.library.set_takes_pdfs(&desk.home, true).unwrap();
    Watch::start(&desk).round();
    assert_eq!((desk.titles().len(), question()), (3, None));
}

#[test]
fn a_download_in_any_format_is_left_until_it_is_complete() {
    for (name, whole) in [("a.pdf", pdf("Lantern")), ("a.fb2", fb2("Lantern").into_bytes())] {
        let desk = Desk::new();
        desk.library.watch_folder(&desk.home, Storage::Copy).unwrap();
        for (bytes, news) in [(&whole[..whole.len() - 25], name), (&whole[..], "New")] {
            put(&desk, name, bytes);
            assert_eq!(Watch::start(&desk).round(), [news]);
        }
    }
}

#[test]
fn a_file_is_known_by_its_content_for_a_book_notes_or_a_picture() {
    let desk = Desk::new();
    let marked = story("Lantern").files().set("META-INF/calibre_bookmarks.txt", "encoding=json+base64:W10=").bytes();
    let highlight = r#"{"type": "highlight", "highlighted_text": "gull"}"#;
    let bookmark = r#"{"type": "bookmark", "pos": "epubcfi(/2/2/4)"}"#;
    let files = [
        (FileKind::Notes, format!(r#"{{"type": "calibre_highlights", "highlights": [{highlight}]}}"#).into_bytes()),
        (
            FileKind::Notes,
            format!(r#" {{"type": "calibre_annotation_collection", "annotations": [{bookmark}]}}"#).into(),
        ),
        (FileKind::Notes, format!(r#"{{"type": "bookmarks", "entries": [{bookmark}]}}"#).into()),
        (FileKind::Notes, "encoding=json+base64:W10=".into()),
        (FileKind::BookWithNotes, marked),
        (FileKind::Book, story("Lantern").bytes()),
        (FileKind::Book, "[Illustration]\n\nThe lamp was lit.".into()),
        (FileKind::Book, "{Preface}\n\nThe lamp was lit.".into()),
        (FileKind::Picture, b"\x89PNG and so on".into()),
    ];
    for (kind, bytes) in files {
        for name in ["a", "a.txt", "a.epub"] {
            assert_eq!(FileKind::of(&put(&desk, name, &bytes)), kind, "{}", String::from_utf8_lossy(&bytes));
        }
    }
    assert_eq!(
        [FileKind::of(&put(&desk, "a.json", "{ cut")), FileKind::of(&desk.home)],
        [FileKind::Notes, FileKind::Book]
    );
}
