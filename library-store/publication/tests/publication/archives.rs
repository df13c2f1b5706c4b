//! Zips that are damaged or wrapped, folders, and files that are no EPUB at all.

use std::io::Write;

use memchr::memmem;
use octavo_publication::Publication;
use octavo_publication::fixture::{Files, Fixture};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::lantern::*;

fn without_directory(mut zip: Vec<u8>) -> Vec<u8> {
    zip.truncate(memmem::find(&zip, b"PK\x01\x02").unwrap());
    zip
}

fn under(folder: &str, files: Files) -> Files {
    Files(files.0.into_iter().map(|(path, bytes)| (format!("{folder}{path}"), bytes)).collect())
}

/// A zip from a writer that cannot seek, and so puts each file's sizes after its data.
fn streamed(method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new_stream(Vec::new());
    for (path, bytes) in files().0 {
        zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method)).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_sound_book_has_no_warnings() {
    assert_sound(&files().open());
}

#[test]
fn a_zip_without_its_directory_is_salvaged() {
    for zip in [files().bytes(), streamed(CompressionMethod::Deflated), streamed(CompressionMethod::Stored)] {
        let book = open(without_directory(zip));
        assert_whole(&book);
        assert_eq!(book.warnings(), [octavo_publication::Warning::DirectoryLost]);
    }
}

#[test]
fn bytes_before_and_after_a_zip_do_not_matter() {
    assert_sound(&open([files().bytes(), b"\n<html>Thank you</html>".to_vec()].concat()));
    assert_whole(&open([files().bytes(), vec![0; 200_000]].concat()));
    assert_whole(&open([b"HTTP/1.1 200 OK\r\n\r\n".to_vec(), files().bytes()].concat()));
}

#[test]
fn a_directory_with_wrong_positions_is_not_believed() {
    let mut zip = files().bytes();
    let (header, _) = records(&zip, NIGHT);
    zip.splice(header..header, [0; 7]);
    assert_whole(&open(zip));
}

#[test]
fn a_download_cut_short_keeps_the_chapters_that_arrived() {
    let long: String = (0..4000).map(|wave| format!("<p>Wave {wave} broke.</p>")).collect();
    let mut zip = fixture().chapter("Waves", &long).chapter("Lost", "<p>Never sent.</p>").bytes();
    let start = records(&zip, "OPS/c4.xhtml").0;
    let end = records(&zip, "OPS/c5.xhtml").0;
    zip.truncate((start + end) / 2);
    let book = open(zip);
    let text = text(&book);
    assert!(text.contains(LINES[2]) && text.contains("Wave 1000 broke") && !text.contains("Wave 3999"));
    assert!(warnings(&book).contains("\"OPS/c4.xhtml\" is damaged"));
    assert!(warnings(&book).contains("\"c5.xhtml\" is missing"));
}

#[test]
fn a_wrong_checksum_costs_a_warning_and_not_the_chapter() {
    let mut zip = files().bytes();
    let (_, record) = records(&zip, NIGHT);
    zip[record + 16] ^= 1;
    let book = open(zip);
    assert_whole(&book);
    assert!(warnings(&book).contains("\"OPS/c2.xhtml\" is damaged"));
}

#[test]
fn a_chapter_in_an_unknown_compression_is_left_out() {
    let mut zip = files().bytes();
    let (header, record) = records(&zip, NIGHT);
    zip[header + 8] = 12;
    zip[record + 10] = 12;
    let book = open(zip);
    assert_eq!(book.reading_order().len(), 2);
    assert!(warnings(&book).contains("compression method"));
}

#[test]
fn the_mimetype_and_container_files_are_optional() {
    assert_sound(&files().remove("mimetype").open());
    assert_sound(&files().set("mimetype", "application/zip\r\n").open());
    assert_sound(&files().remove("META-INF/container.xml").open());
}

#[test]
fn a_useless_container_is_passed_over() {
    for path in ["", "OPS/other.opf", "/", "../../book.opf"] {
        assert_sound(&files().replace("META-INF/container.xml", OPF, path).open());
    }
    assert_sound(&files().set("META-INF/container.xml", [0xff; 40]).open());
}

#[test]
fn the_container_chooses_among_packages() {
    let other = files().text(OPF).replace("Lantern", "Other");
    assert_sound(&files().set("a.opf", other).open());
}

#[test]
fn a_book_zipped_from_above_its_folder_opens() {
    assert_sound(&under("My Book/", files()).open());
    assert_sound(&under("./Books/My Book.epub/", files().remove("META-INF/container.xml")).open());
    assert_sound(&under("/", files()).open());
}

#[test]
fn the_finders_twin_files_are_ignored() {
    assert_sound(
        &files().remove("META-INF/container.xml").set("._book.opf", "junk").set("__MACOSX/OPS/._c1.xhtml", "").open(),
    );
}

#[test]
fn a_book_inside_another_zip_opens() {
    assert_sound(&Files::default().set("readme.txt", "Enjoy").set("shop/lantern.epub", files().bytes()).open());
}

#[test]
fn an_unpacked_folder_opens() {
    let folder = tempfile::tempdir().unwrap();
    files().unpack(folder.path());
    assert_sound(&Publication::open(folder.path()).unwrap());
}

#[cfg(unix)]
#[test]
fn an_unpacked_book_cannot_reach_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("book");
    let outside = folder.path().join("outside.xhtml");
    std::fs::write(&outside, "<p>Private</p>").unwrap();
    files().remove(NIGHT).replace(OPF, "c3.xhtml", "../../outside.xhtml").unpack(&root);
    std::os::unix::fs::symlink(&outside, root.join(NIGHT)).unwrap();
    let book = Publication::open(&root).unwrap();
    assert_eq!(text(&book), "Dusk The lamp was lit.");
    assert_eq!(book.resolve(first_href(&book), outside.to_str().unwrap()), None);
}

#[test]
fn what_is_no_epub_is_named_for_what_it_is() {
    assert!(refusal("").contains("empty"));
    assert!(refusal("%PDF-1.7\n1 0 obj").contains("PDF"));
    assert!(refusal("\u{feff}\n<!DOCTYPE HTML><title>Sign in</title>").contains("web page"));
    assert!(refusal([&[0; 60][..], b"BOOKMOBI"].concat()).contains("Kindle"));
    assert!(refusal("Just some words").contains("neither a zip archive nor a folder"));
    assert!(refusal(Files::default().set("word/document.xml", "<w/>").bytes()).contains("not an EPUB"));
    assert!(refusal(Fixture::new("Blank").bytes()).contains("no chapter"));
}

#[test]
fn a_zip_with_a_password_says_so() {
    let mut zip = files().bytes();
    let (header, record) = records(&zip, OPF);
    zip[header + 6] = 1;
    zip[record + 8] = 1;
    assert!(refusal(zip).contains("password"));
}

#[test]
fn a_missing_file_is_named_without_its_escape_codes() {
    let message = Publication::open("no\u{1b}[2J book.epub".as_ref()).unwrap_err().to_string();
    assert!(message.starts_with("no\u{fffd}[2J book.epub: "), "{message}");
}

#[test]
fn many_threads_read_one_book_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.epub");
    files().write(&path);
    let book = Publication::open(&path).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..100 {
                    assert_sound(&book);
                }
            });
        }
    });
}
