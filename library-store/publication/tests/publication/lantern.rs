//! The sound book that the odd ones are made from, and what it takes to have read it whole.

use octavo_publication::fixture::{Files, Fixture};
use octavo_publication::{Href, Publication};

pub const OPF: &str = "OPS/book.opf";
pub const NAV: &str = "OPS/nav.xhtml";
pub const NCX: &str = "OPS/toc.ncx";
pub const NIGHT: &str = "OPS/c2.xhtml";
pub const LINES: [&str; 3] = ["The lamp was lit.", "A gull slept on the rail.", "The harbour went quiet."];
pub const LABELS: [&str; 3] = ["Dusk", "Night", "Morning"];

pub fn fixture() -> Fixture {
    let add = |book: Fixture, (label, line)| book.chapter(label, &format!("<h1>{label}</h1> <p>{line}</p>"));
    LABELS.into_iter().zip(LINES).fold(Fixture::new("Lantern"), add)
}

pub fn files() -> Files {
    fixture().cover("art.png", "image/png", *b"picture").files()
}

pub fn text(book: &Publication) -> String {
    book.item_indices().map(|item| book.document(item).text().to_owned()).collect::<Vec<_>>().join("|")
}

pub fn labels(book: &Publication) -> Vec<&str> {
    book.contents().iter().map(|entry| entry.label.as_str()).collect()
}

pub fn warnings(book: &Publication) -> String {
    book.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

pub fn first_href(book: &Publication) -> &Href {
    &book.reading_order()[0].href
}

pub fn open(bytes: Vec<u8>) -> Publication {
    Publication::from_bytes("odd.epub", bytes).unwrap()
}

/// The cause in the message that refuses these bytes, which must name the file first.
#[track_caller]
pub fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    let message = Publication::from_bytes("odd.epub", bytes.into()).unwrap_err().to_string();
    message.strip_prefix("odd.epub: ").unwrap().to_owned()
}

#[track_caller]
pub fn assert_whole(book: &Publication) {
    assert_eq!(book.metadata().title, "Lantern");
    assert_eq!(text(book), "Dusk The lamp was lit.|Night A gull slept on the rail.|Morning The harbour went quiet.");
    assert_eq!(labels(book), LABELS);
    assert_eq!(book.contents().iter().map(|entry| entry.target.item.0).collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(book.read(book.cover().unwrap()).unwrap(), b"picture");
}

/// Whole, and with nothing to tell the reader.
#[track_caller]
pub fn assert_sound(book: &Publication) {
    assert_whole(book);
    assert_eq!(warnings(book), "");
}

/// Where a zip's local header and directory record for a file start.
pub fn records(zip: &[u8], name: &str) -> (usize, usize) {
    let mut names = memchr::memmem::find_iter(zip, name);
    (names.next().unwrap() - 30, names.last().unwrap() - 46)
}
