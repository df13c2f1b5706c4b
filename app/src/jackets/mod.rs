//! How books are bound and what is printed on them, for the shelf and the open book alike.

pub mod covers;
mod instance;
mod look;
pub mod materials;
mod paint;
mod spine_words;

pub use instance::{PAPER, Patch, Placing, instance};
pub use look::{CoverFacts, Look};
use octavo_library_store::Book;
pub use paint::{Jacket, JacketPainter, JacketSize};

use crate::ui::{Kit, Picture};

/// A book's cover, for a card or a dialog. `None` until it has been drawn.
pub fn cover_picture(kit: &Kit, book: &Book, height: f32) -> Option<Picture> {
    // A cover in cloth changes with the title.
    kit.picture(format!("cover {} {}", book.id, book.title), height, |services, height| {
        let painter = JacketPainter::new(services);
        let book = book.clone();
        move || painter.cover(&book, height).0
    })
}
