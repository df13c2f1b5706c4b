//! Which binding suits a book, and the reader's own choices.

use std::collections::HashMap;

use octavo_geometry::Style;
use octavo_library_store::{Book, BookId, Library, Result};

use super::CoverFacts;

const KEY: &str = "binding";
/// With the names by which they are stored, and by which their strings are found.
pub const ALL: [(Style, &str); 5] = [
    (Style::Cloth, "cloth"),
    (Style::Leather, "leather"),
    (Style::Paperback, "paperback"),
    (Style::Pamphlet, "pamphlet"),
    (Style::Board, "board"),
];

/// `chance` is from 0 to 1, and is the book's own.
pub fn suiting(book: &Book, cover: Option<CoverFacts>, chance: f32) -> Style {
    let is_about = |words: &[&str]| {
        book.subjects
            .iter()
            .map(|subject| subject.to_lowercase())
            .any(|subject| words.iter().any(|word| subject.contains(word)))
    };
    let is_squat = cover.is_some_and(|cover| cover.proportion < 1.12);
    match book.length {
        _ if book.builtin => Style::Cloth,
        ..60_000 if is_squat || is_about(&["picture book", "board book"]) => Style::Board,
        ..150_000 if is_about(&["comic", "manga", "graphic novel"]) => Style::Pamphlet,
        ..30_000 => Style::Pamphlet,
        ..100_000 if book.has_cover => Style::Paperback,
        ..500_000 if book.has_cover && chance > 0.7 => Style::Paperback,
        1_000_000.. if chance < 0.7 => Style::Leather,
        _ if chance < 0.3 => Style::Leather,
        _ => Style::Cloth,
    }
}

/// A name that this version does not know is passed over.
pub fn chosen(library: &Library) -> Result<HashMap<BookId, Style>> {
    let style = |name: &str| ALL.into_iter().find(|(_, other)| *other == name).map(|(style, _)| style);
    Ok(library.book_values(KEY)?.into_iter().filter_map(|(id, name)| Some((id, style(&name)?))).collect())
}

pub fn choose(library: &Library, id: BookId, style: Style) -> Result<()> {
    library.set_book_value(id, KEY, ALL.into_iter().find(|(other, _)| *other == style).map(|(_, name)| name))
}
